/* Every kind of grid and query against Dijkstra's algorithm, on maps that change between queries.
 */
#include "lib/grid/reference.h"

/* Between places, a body covers what it would at each of those around it. */
static void expect_body_clear(const world *w, const bough_grid_path *p)
{
    for (uint32_t i = 1; i < p->waypoint_count; i++)
        for (int k = 0; k < 4 * 256; k++) {
            bough_cell a = p->waypoints[i - 1], b = p->waypoints[i];
            double along = (k >> 2) / 256.0, x = a.x + along * (b.x - a.x),
                   y = a.y + along * (b.y - a.y);
            bough_cell place = {(int)(k & 1 ? ceil(x) : floor(x)),
                                (int)(k & 2 ? ceil(y) : floor(y))};
            REQUIRE(price(w, place) < INFINITY, "the body cuts a corner at (%g, %g)", x, y);
        }
}

static void check_path(world *w, bough_grid_query *q, const double *costs)
{
    double best = INFINITY;
    double nearest = INFINITY, cheapest_near = INFINITY;
    for (uint32_t i = 0; i < q->goal_count; i++)
        best = fmin(best, costs[q->goals[i].y * w->width + q->goals[i].x]);
    for (int i = 0; i < w->width * w->height; i++)
        if (costs[i] < INFINITY)
            nearest =
                fmin(nearest, to_nearest_goal(w, q, (bough_cell){i % w->width, i / w->width}));
    for (int i = 0; i < w->width * w->height && nearest > 0; i++)
        if (is_near(to_nearest_goal(w, q, (bough_cell){i % w->width, i / w->width}), nearest))
            cheapest_near = fmin(cheapest_near, costs[i]);
    q->flags = (uint32_t)below(w, 4) + (below(w, 5) ? 0 : BOUGH_GRID_NO_JUMPS);
    bough_grid_path path = finish(w, bough_grid_find, q);
    REQUIRE(path.ending == (best < INFINITY ? BOUGH_PATH_FOUND : BOUGH_PATH_UNREACHABLE),
            "ending %u", path.ending);
    REQUIRE((path.cell_count > 0) ==
                (q->flags & BOUGH_GRID_NEAREST ? nearest < INFINITY : best < INFINITY),
            "%u cells", path.cell_count);
    if (path.cell_count == 0)
        return;
    bough_cell end = path.cells[path.cell_count - 1];
    expect_walkable(w, q, &path);
    if (w->unit > 1 && w->moves == BOUGH_GRID_EIGHT)
        expect_body_clear(w, &path);
    REQUIRE(is_near(to_nearest_goal(w, q, end), nearest), "the path ends too far off");
    REQUIRE(is_near(path.cost, best < INFINITY ? best : cheapest_near), "the path costs %g, not %g",
            path.cost, best);
    q->max_cost = best < INFINITY ? best - 0.01 * below(w, 2) : 0;
    REQUIRE(q->max_cost <= 0 || finish(w, bough_grid_find, q).ending ==
                                    (q->max_cost < best ? BOUGH_PATH_LIMIT : BOUGH_PATH_FOUND),
            "the limit is not kept");
}

static void check_all_queries(world *w)
{
    bough_cell goals[MOST_GOALS];
    double costs[MOST_CELLS] = {0};
    bough_grid_query q = random_query(w, goals);
    find_prices(w, bough_grid_terrain(w->grid, q.start));
    add_obstacles(w, &q, true, true);
    dijkstra(w, &q.start, 1, false, costs);
    check_path(w, &q, costs);

    find_prices(w, bough_grid_terrain(w->grid, q.start));
    add_obstacles(w, &q, true, false);
    dijkstra(w, &q.start, 1, false, costs);
    q.max_cost = below(w, 30) * 1.00123;
    bough_grid_path range = finish(w, bough_grid_range, &q);
    REQUIRE(range.cell_count == check_field(w, costs, q.max_cost, false), "the list is not whole");
    for (uint32_t i = 1; i < range.cell_count; i++)
        REQUIRE(bough_grid_look_up(w->finder, range.cells[i - 1], NULL) <=
                    bough_grid_look_up(w->finder, range.cells[i], NULL),
                "the list is not in order");

    if (bough_grid_cost(w->grid, *goals) == BOUGH_WALL)
        return;
    q.max_cost = 0;
    find_prices(w, bough_grid_terrain(w->grid, *goals));
    add_obstacles(w, &q, false, true);
    dijkstra(w, goals, q.goal_count, true, costs);
    finish(w, bough_grid_flow, &q);
    check_field(w, costs, INFINITY, true);
}

START_TEST(every_query_agrees_with_dijkstra)
{
    for (uint64_t seed = 0; seed < map_count(); seed++) {
        world w = random_world((uint32_t)_i, seed);
        for (int round = 0; round < (seed % 7 ? 6 : 20); round++) {
            check_all_queries(&w);
            change_cells(&w, below(&w, 3), 2 * below(&w, 2));
        }
        bough_grid_finder_destroy(w.finder);
        bough_grid_destroy(w.grid);
    }
}

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, every_query_agrees_with_dijkstra, 0, BOUGH_GRID_HEXAGONAL + 1);
}
