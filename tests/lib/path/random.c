/* The path searches against brute force, on random graphs. */
#include "support/graph_problem.h"

#include <math.h>

enum { NODES = 14 };

/* Bellman and Ford's relaxation: the cost, or the number of steps, from each node to a goal. */
static void relax(const map *m, bool count_steps, double to_goal[MAP_NODES])
{
    for (int i = 0; i < MAP_NODES; i++)
        to_goal[i] = m->goal[i] ? 0 : INFINITY;
    for (int round = 0; round < NODES; round++)
        for (const edge *e = m->edges; e < m->edges + m->edge_count; e++)
            to_goal[e->from] = fmin(to_goal[e->from], (count_steps ? 1 : e->cost) + to_goal[e->to]);
}

/* Costs are whole, or in eighths, and may be 0. The estimate is admissible but not consistent. */
static map random_map(uint64_t seed)
{
    double unit = seed % 3 ? 1 : 0.125;
    map m = {.edge_count = 10 + (int)bough_random_below(&seed, 25)};
    for (edge *e = m.edges; e < m.edges + m.edge_count; e++) {
        e->from = (int)bough_random_below(&seed, NODES);
        e->to = (int)bough_random_below(&seed, NODES);
        e->cost = unit * bough_random_below(&seed, 20);
    }
    m.goal[NODES - 1] = m.goal[bough_random_below(&seed, NODES)] = true;
    relax(&m, false, m.estimate);
    for (int i = 0; i < NODES; i++)
        m.estimate[i] = floor(fmin(m.estimate[i], 50) * bough_random_below(&seed, 5) / 4);
    return m;
}

static void expect_walkable(const map *m, const bough_path *path)
{
    const int *states = path->states;
    double cost = 0;
    for (uint32_t i = 0; i < path->length; i++) {
        const edge *e = &m->edges[path->steps[i].action];
        REQUIRE(e->from == states[i] && e->to == states[i + 1], "the path takes no such edge");
        cost += e->cost;
    }
    REQUIRE(states[0] == 0 && cost == path->cost, "the path has the wrong start or cost");
    REQUIRE(path->ending != BOUGH_PATH_FOUND || m->goal[states[path->length]],
            "the path ends at no goal");
}

START_TEST(each_algorithm_keeps_its_promise)
{
    uint32_t algorithm = (uint32_t)_i;
    bool cheapest =
        algorithm == BOUGH_A_STAR || algorithm == BOUGH_UNIFORM_COST || algorithm == BOUGH_IDA_STAR;
    bool shortest = algorithm == BOUGH_BREADTH_FIRST || algorithm == BOUGH_ITERATIVE_DEEPENING;
    for (uint64_t seed = 0; seed < 2000; seed++) {
        map m = random_map(seed);
        double truth[MAP_NODES];
        relax(&m, shortest, truth);
        bough_pathfinder *finder = finder_of(map_problem(&m, seed % 2));
        bough_path path = find_from(finder, 0, (bough_query){.algorithm = algorithm});
        expect_walkable(&m, &path);
        bool found = path.ending == BOUGH_PATH_FOUND;
        REQUIRE(path.ending == (truth[0] < INFINITY ? BOUGH_PATH_FOUND : BOUGH_PATH_UNREACHABLE),
                "seed %d", (int)seed);
        REQUIRE(!found || ((!cheapest || path.cost == truth[0]) &&
                           (!shortest || path.length == truth[0])),
                "seed %d", (int)seed);

        bough_path paused =
            find_from(finder, 0, (bough_query){.algorithm = algorithm, .expansions = 1});
        for (; paused.can_continue; expect_walkable(&m, &paused))
            OK(bough_pathfinder_continue(finder, &paused, &error));
        REQUIRE(paused.ending == path.ending && paused.cost == path.cost &&
                    paused.expanded == path.expanded,
                "seed %d: pauses changed the search", (int)seed);
        bough_pathfinder_destroy(finder);
    }
}

START_TEST(limits_hide_only_what_is_past_them)
{
    for (uint64_t seed = 0; seed < 2000; seed++) {
        map m = random_map(seed);
        double cost[MAP_NODES], steps[MAP_NODES];
        relax(&m, false, cost);
        relax(&m, true, steps);
        bough_pathfinder *finder = finder_of(map_problem(&m, seed % 2));
        bough_path path =
            find_from(finder, 0, (bough_query){.algorithm = BOUGH_DEPTH_FIRST, .max_depth = 3});
        REQUIRE((path.ending == BOUGH_PATH_FOUND) == (steps[0] <= 3) && path.length <= 3, "seed %d",
                (int)seed);
        const uint32_t complete[] = {BOUGH_DEPTH_FIRST, BOUGH_A_STAR, BOUGH_IDA_STAR,
                                     BOUGH_ITERATIVE_DEEPENING};
        path = find_from(finder, 0,
                         (bough_query){.algorithm = complete[seed / 2 % 4], .max_cost = 12});
        REQUIRE((path.ending == BOUGH_PATH_FOUND) == (cost[0] <= 12) && path.cost <= 12, "seed %d",
                (int)seed);
        REQUIRE(path.ending != BOUGH_PATH_UNREACHABLE || cost[0] == INFINITY,
                "a limit was taken for no path");
        path = find_from(finder, 0, (bough_query){.weight = 2});
        REQUIRE(path.ending != BOUGH_PATH_FOUND || path.cost <= 2 * cost[0], "seed %d", (int)seed);
        bough_pathfinder_destroy(finder);
    }
}

typedef struct order {
    int nodes[MAP_NODES];
    int count;
} order;

static int note_expansion(void *user, const void *state, double cost)
{
    order *o = user;
    o->nodes[o->count++] = *(const int *)state;
    return 0;
}

/* A star of 100 leaves. In some, one fraction forces the queue to change its form half-way. */
START_TEST(the_order_is_priority_estimate_tie_break_and_age)
{
    for (uint64_t round = 0, seed = 0; round < 300; round++) {
        map m = {.edge_count = 100};
        bool ties = round % 3 == 0;
        for (int leaf = 1; leaf <= 100; leaf++) {
            m.edges[leaf - 1] = (edge){
                0, leaf, bough_random_below(&seed, 4) + (round % 3 == 1 && leaf == 50 ? 0.5 : 0)};
            m.estimate[leaf] = bough_random_below(&seed, 3);
            m.tie_break[leaf] = ties ? (double)bough_random_below(&seed, 3) - 1 : 0;
        }
        bough_problem problem = map_problem(&m, false);
        problem.max_successors = 100;
        problem.tie_break = ties ? map_tie_break : NULL;
        bough_pathfinder *finder = finder_of(problem);
        order o = {0};
        find_from(finder, 0, (bough_query){.on_expand = note_expansion, .user = &o});
        double last = -1;
        for (int i = 1; i <= 100; i++) {
            int n = o.nodes[i];
            double key = 1e7 * (m.edges[n - 1].cost + m.estimate[n]) + 1e4 * m.estimate[n] +
                         1e3 * (m.tie_break[n] + 1) + n;
            REQUIRE(o.count == 101 && key > last, "round %d: leaf %d came too late", (int)round, n);
            last = key;
        }
        bough_pathfinder_destroy(finder);
    }
}

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, each_algorithm_keeps_its_promise, 0, BOUGH_IDA_STAR + 1);
    tcase_add_test(tests, limits_hide_only_what_is_past_them);
    tcase_add_test(tests, the_order_is_priority_estimate_tie_break_and_age);
}
