/* Queries that are spread over frames, on maps that change in between. */
#include "lib/grid/reference.h"

enum { MOST_FRAMES = 20000 };

/* In how many of the first frames cells change. */
static int stormy_frames(world *w)
{
    return (const int[]){1, 1, 5, 30, MOST_FRAMES}[below(w, 5)];
}

static void stir(world *w)
{
    change_cells(w, 1 + below(w, 2), 0);
    OK(bough_grid_set(w->grid, any_cell(w), 2, &error));
    OK(bough_grid_set(w->grid, any_cell(w), 2, &error));
}

static void expect_open_count(world *w, const bough_grid_query *q, const bough_cell *cells,
                              uint32_t count)
{
    bough_grid_query ends = *q;
    uint32_t told, open = 0;
    ends.goals = &cells[count - 1];
    ends.goal_count = 1;
    find_prices(w, bough_grid_terrain(w->grid, *cells));
    add_obstacles(w, &ends, true, true);
    while (open < count &&
           (open ? step_cost(w, cells[open - 1], cells[open]) : price(w, *cells)) < INFINITY)
        open++;
    OK(bough_grid_check_path(w->grid, q, cells, count, &told, &error));
    REQUIRE(told == open, "%u cells are open, not %u", open, told);
}

static void check_sliced_path(world *w, uint64_t seed)
{
    bough_cell goals[MOST_GOALS];
    double costs[MOST_CELLS], best = INFINITY;
    bough_grid_query q = random_query(w, goals);
    bough_grid_path path = {.size = sizeof path};
    int storm = stormy_frames(w);
    q.expansions = 1 + (uint64_t)below(w, 12);
    q.flags = (uint32_t)below(w, 4);
    OK(bough_grid_find(w->finder, &q, &path, &error));
    for (int frame = 0;; frame++) {
        if (frame <= storm) {
            find_prices(w, bough_grid_terrain(w->grid, q.start));
            add_obstacles(w, &q, true, true);
        }
        if (path.cell_count)
            expect_walkable(w, &q, &path);
        if (!path.can_continue)
            break;
        REQUIRE(frame < MOST_FRAMES, "map %d: the search does not end", (int)seed);
        if (frame < storm)
            stir(w);
        OK(bough_grid_continue(w->finder, &path, &error));
    }
    dijkstra(w, &q.start, 1, false, costs);
    for (uint32_t i = 0; i < q.goal_count; i++)
        best = fmin(best, costs[goals[i].y * w->width + goals[i].x]);
    REQUIRE(storm > 1 || !path.is_outdated, "map %d: one change has outdated it", (int)seed);
    REQUIRE(path.is_outdated ||
                is_near(path.ending == BOUGH_PATH_FOUND ? path.cost : INFINITY, best),
            "map %d: ending %u for %g, not %g", (int)seed, path.ending, path.cost, best);
    REQUIRE(path.ending != BOUGH_PATH_FOUND ||
                to_nearest_goal(w, &q, path.cells[path.cell_count - 1]) == 0,
            "map %d: the path ends elsewhere", (int)seed);
    stir(w);
    if (path.cell_count)
        expect_open_count(w, &q, path.cells, path.cell_count);
}

static void expect_open_steps(world *w)
{
    for (int i = 0; i < 20; i++) {
        bough_cell c = any_cell(w), next;
        bough_grid_look_up(w->finder, c, &next);
        REQUIRE(is_same(c, next) || step_cost(w, c, next) < INFINITY,
                "the field leads into a wall");
    }
}

static void check_repaired_flow(world *w, uint64_t seed)
{
    bough_cell goals[MOST_GOALS];
    double costs[MOST_CELLS];
    bough_grid_query q = random_query(w, goals);
    bough_grid_path field = {.size = sizeof field};
    uint32_t terrain = bough_grid_terrain(w->grid, *goals);
    if (bough_grid_cost(w->grid, *goals) == BOUGH_WALL)
        return;
    q.expansions *= 8;
    q.max_cost = below(w, 2) * 20.00123;
    OK(bough_grid_flow(w->finder, &q, &field, &error));
    for (int round = 0; round < 3; round++) {
        int storm = stormy_frames(w), frame = 0;
        do {
            REQUIRE(frame < MOST_FRAMES, "map %d: the field is never whole", (int)seed);
            if (frame++ < storm)
                stir(w);
            OK(bough_grid_continue(w->finder, &field, &error));
            if (frame < 8 || !field.can_continue) {
                find_prices(w, terrain);
                add_obstacles(w, &q, false, true);
                expect_open_steps(w);
            }
        } while (field.can_continue);
        while (field.can_continue || field.is_outdated)
            OK(bough_grid_continue(w->finder, &field, &error));
        dijkstra(w, goals, q.goal_count, true, costs);
        check_field(w, costs, q.max_cost > 0 ? q.max_cost : INFINITY, true);
    }
}

START_TEST(sliced_queries_end_and_are_true)
{
    for (uint64_t seed = 0; seed < map_count(); seed++) {
        world w = random_world((uint32_t)_i, seed);
        for (int round = 0; round < (seed % 7 ? 3 : 10); round++)
            check_sliced_path(&w, seed);
        check_repaired_flow(&w, seed);
        bough_grid_finder_destroy(w.finder);
        bough_grid_destroy(w.grid);
    }
}

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, sliced_queries_end_and_are_true, 0, BOUGH_GRID_HEXAGONAL + 1);
}
