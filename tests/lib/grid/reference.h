/* Random maps, and Dijkstra's algorithm on them. It knows the cells only by where their middles
 * lie. */
#ifndef TESTS_GRID_REFERENCE_H
#define TESTS_GRID_REFERENCE_H

#include "support/testing.h"

enum { LONGEST = 130, MOST_CELLS = 4900, MOST_GOALS = 12, MOST_OBSTACLES = 30 };

typedef struct world {
    uint32_t moves, unit;
    int width, height;
    uint64_t seed;
    bough_grid *grid;
    bough_grid_finder *finder;
    bough_obstacle obstacles[MOST_OBSTACLES];
    double pays[MOST_CELLS]; /* to enter each place */
} world;

typedef struct point {
    double x, y;
} point;

static inline int below(world *w, int bound)
{
    return (int)bough_random_below(&w->seed, (uint32_t)bound);
}

static inline bough_cell any_cell(world *w)
{
    int x = below(w, w->width);
    return (bough_cell){x, below(w, w->height)};
}

static inline point middle(const world *w, bough_cell c)
{
    bool hexagons = w->moves == BOUGH_GRID_HEXAGONAL;
    return (point){c.x + (hexagons && c.y % 2 ? 0.5 : 0), c.y * (hexagons ? sqrt(0.75) : 1)};
}

static inline double apart(point a, point b)
{
    return sqrt((a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y));
}

static inline double distance(const world *w, bough_cell a, bough_cell b)
{
    return apart(middle(w, a), middle(w, b));
}

static inline bool is_near(double a, double b)
{
    return a == b || fabs(a - b) <= 1e-8 * b;
}

static inline bool is_same(bough_cell a, bough_cell b)
{
    return a.x == b.x && a.y == b.y;
}

static inline bool covers(const world *w, bough_cell place, bough_cell c)
{
    int size = (int)w->unit;
    if (w->moves == BOUGH_GRID_HEXAGONAL)
        return distance(w, place, c) < (size - 1) / 2.0 + 0.01;
    return c.x >= place.x && c.y >= place.y && c.x < place.x + size && c.y < place.y + size;
}

static inline void find_prices(world *w, uint32_t terrain)
{
    for (int i = 0; i < w->width * w->height; i++) {
        bough_cell place = {i % w->width, i / w->width};
        w->pays[i] = 0;
        for (int k = 0; k < (w->unit > 1 ? 25 : 1); k++) {
            bough_cell c = {place.x + (k % 5 + 2) % 5 - 2, place.y + (k / 5 + 2) % 5 - 2};
            if (covers(w, place, c))
                w->pays[i] = fmax(w->pays[i], bough_grid_terrain(w->grid, c) == terrain
                                                  ? bough_grid_cost(w->grid, c)
                                                  : INFINITY);
        }
    }
}

/* `q` gives the obstacles, and the ends at which they do not count. */
static inline void add_obstacles(world *w, const bough_grid_query *q, bool has_start,
                                 bool has_goals)
{
    for (const bough_obstacle *o = q->obstacles; o < q->obstacles + q->obstacle_count; o++) {
        bool counts = !has_start || !covers(w, q->start, o->cell);
        for (uint32_t i = 0; has_goals && i < q->goal_count; i++)
            counts &= !covers(w, q->goals[i], o->cell);
        for (int i = 0; counts && i < w->width * w->height; i++)
            if (covers(w, (bough_cell){i % w->width, i / w->width}, o->cell))
                w->pays[i] = fmax(w->pays[i], o->cost);
    }
}

static inline double price(const world *w, bough_cell c)
{
    bool is_on_map = c.x >= 0 && c.y >= 0 && c.x < w->width && c.y < w->height;
    return is_on_map ? w->pays[c.y * w->width + c.x] : INFINITY;
}

static inline double step_cost(const world *w, bough_cell from, bough_cell to)
{
    double length = distance(w, from, to);
    int free = (price(w, (bough_cell){from.x, to.y}) < INFINITY) +
               (price(w, (bough_cell){to.x, from.y}) < INFINITY);
    bool is_step =
        length > 0 && (length < 1.01 || (length < 1.5 && w->moves <= BOUGH_GRID_EIGHT_SQUEEZING &&
                                         free >= 2 - (int)w->moves));
    return is_step && price(w, from) < INFINITY ? length * price(w, to) : INFINITY;
}

static inline void dijkstra(const world *w, const bough_cell *ends, uint32_t count, bool towards,
                            double *costs)
{
    int open[8 * MOST_CELLS + MOST_GOALS];
    int waiting = 0;
    for (int i = 0; i < w->width * w->height; i++)
        costs[i] = INFINITY;
    for (uint32_t i = 0; i < count; i++)
        if (price(w, ends[i]) < INFINITY)
            costs[open[waiting++] = ends[i].y * w->width + ends[i].x] = 0;
    while (waiting > 0) {
        int least = 0;
        for (int i = 1; i < waiting; i++)
            least = costs[open[i]] < costs[open[least]] ? i : least;
        int at = open[least];
        bough_cell c = {at % w->width, at / w->width};
        open[least] = open[--waiting];
        for (int way = 0; way < 9; way++) {
            bough_cell next = {c.x + way % 3 - 1, c.y + way / 3 - 1};
            double cost = costs[at] + (towards ? step_cost(w, next, c) : step_cost(w, c, next));
            int index = next.y * w->width + next.x;
            if (cost < INFINITY && costs[index] == INFINITY)
                open[waiting++] = index;
            if (cost < INFINITY)
                costs[index] = fmin(costs[index], cost);
        }
    }
}

static inline void change_cells(world *w, int count, int kind)
{
    static const double costs[] = {BOUGH_WALL, 2, BOUGH_WALL, 0.7, 5, 2.25};
    while (count-- > 0) {
        bough_cell c = any_cell(w);
        bough_cell end = {c.x + below(w, 3) * (c.x + 2 < w->width), c.y};
        OK(bough_grid_fill(w->grid, c, end,
                           costs[below(w, kind == 0 || (kind == 3 && count < 3) ? 6 : 2)], &error));
        if (kind == 1)
            OK(bough_grid_set_terrain(w->grid, any_cell(w), (uint32_t)below(w, 2), &error));
    }
}

/* Some are long and thin, so that a jump needs several words. */
static inline world random_world(uint32_t moves, uint64_t seed)
{
    world w = {.moves = moves, .seed = seed};
    int side = seed % 7 ? 24 : 70;
    int across = 1 + below(&w, seed % 3 ? side : LONGEST);
    int down = 1 + below(&w, seed % 3 ? side : 12);
    w.width = seed % 2 ? across : down;
    w.height = seed % 2 ? down : across;
    bough_grid_options options = {sizeof options, moves, (uint32_t)w.width, (uint32_t)w.height};
    OK(bough_grid_create(&options, &w.grid, &error));
    OK(bough_grid_finder_create(w.grid, &w.finder, &error));
    OK(bough_grid_fill(w.grid, (bough_cell){w.width - 1, w.height - 1}, (bough_cell){0, 0}, 2,
                       &error));
    change_cells(&w, across * down * below(&w, 10) * below(&w, 10) / 120, (int)(seed / 6 % 4));
    return w;
}

static inline bough_grid_query random_query(world *w, bough_cell goals[MOST_GOALS])
{
    bough_grid_query q = {.size = sizeof q, .goals = goals};
    w->unit = below(w, 4) ? 1 : w->moves == BOUGH_GRID_HEXAGONAL ? 3 : 2 + (uint32_t)below(w, 2);
    q.unit_size = w->unit;
    q.start = any_cell(w);
    q.goal_count = below(w, 3) ? 1 : 1 + (uint32_t)below(w, MOST_GOALS);
    q.expansions = (uint64_t)below(w, 3) * 5;
    for (uint32_t i = 0; i < q.goal_count; i++)
        goals[i] = any_cell(w);
    q.obstacles = w->obstacles;
    q.obstacle_count = below(w, 3) ? 0 : (uint64_t)below(w, MOST_OBSTACLES);
    for (uint32_t i = 0; i < q.obstacle_count; i++) {
        w->obstacles[i].cell = i % 8 ? any_cell(w) : i ? *goals : q.start;
        w->obstacles[i].cost = below(w, 2) ? BOUGH_WALL : 1 + below(w, 6);
    }
    return q;
}

static inline bough_grid_path finish(world *w, __typeof__(bough_grid_find) *call,
                                     const bough_grid_query *q)
{
    bough_grid_path path = {.size = sizeof path};
    OK(call(w->finder, q, &path, &error));
    while (path.can_continue)
        OK(bough_grid_continue(w->finder, &path, &error));
    return path;
}

/* The cheapest of the cells that a point lies in, or on the edge of. */
static inline double price_at(const world *w, point p)
{
    double nearest = INFINITY;
    double cheapest = INFINITY;
    int row = (int)lround(p.y / middle(w, (bough_cell){0, 1}).y);
    for (int k = 0; k < 9; k++) {
        bough_cell c = {(int)lround(p.x) + k % 3 - 1, row + k / 3 - 1};
        double away = apart(p, middle(w, c));
        cheapest = away < nearest - 1e-9   ? price(w, c)
                   : away < nearest + 1e-9 ? fmin(cheapest, price(w, c))
                                           : cheapest;
        nearest = fmin(nearest, away);
    }
    return cheapest;
}

static inline double sampled_cost(const world *w, const bough_cell *points, uint32_t count)
{
    double cost = 0;
    for (uint32_t i = 1; i < count; i++) {
        point a = middle(w, points[i - 1]);
        point b = middle(w, points[i]);
        int samples = 16 * (int)ceil(apart(a, b));
        for (int k = 0; k < samples; k++) {
            double t = (k + 0.5) / samples;
            cost += price_at(w, (point){a.x + t * (b.x - a.x), a.y + t * (b.y - a.y)}) *
                    apart(a, b) / samples;
        }
    }
    return cost;
}

static inline void expect_walkable(const world *w, const bough_grid_query *q,
                                   const bough_grid_path *p)
{
    double cost = 0;
    for (uint32_t i = 1; i < p->cell_count; i++)
        cost += step_cost(w, p->cells[i - 1], p->cells[i]);
    REQUIRE(is_same(p->cells[0], q->start) && is_near(cost, p->cost), "the path cannot be walked");
    REQUIRE(is_same(p->waypoints[0], q->start) &&
                is_same(p->waypoints[p->waypoint_count - 1], p->cells[p->cell_count - 1]),
            "the waypoints have other ends");
    double along = sampled_cost(w, p->waypoints, p->waypoint_count);
    REQUIRE(along <= 1.1 * p->waypoint_cost &&
                p->waypoint_cost <= sampled_cost(w, p->cells, p->cell_count) * (1 + 1e-8),
            "the waypoints cost %g, not %g", along, p->waypoint_cost);
}

static inline double to_nearest_goal(const world *w, const bough_grid_query *q, bough_cell c)
{
    double nearest = INFINITY;
    for (uint32_t i = 0; i < q->goal_count; i++)
        nearest = fmin(nearest, distance(w, c, q->goals[i]));
    return nearest;
}

static inline uint32_t check_field(const world *w, const double *costs, double limit, bool towards)
{
    uint32_t within = 0;
    for (int i = 0; i < w->width * w->height; i++) {
        bough_cell c = {i % w->width, i / w->width};
        bough_cell next;
        double cost = bough_grid_look_up(w->finder, c, &next);
        REQUIRE(is_near(cost, costs[i] <= limit ? costs[i] : INFINITY), "%g, not %g", cost,
                costs[i]);
        double step = towards ? step_cost(w, c, next) : step_cost(w, next, c);
        REQUIRE(cost > 0 && cost < INFINITY
                    ? is_near(bough_grid_look_up(w->finder, next, NULL) + step, cost)
                    : is_same(next, c),
                "the way leads astray");
        within += cost < INFINITY;
    }
    return within;
}

static inline uint64_t map_count(void)
{
    const char *asked = getenv("MAPS");
    return asked ? strtoull(asked, NULL, 10) : 150;
}

#endif
