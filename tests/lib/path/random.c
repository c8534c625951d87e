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

/* Larger graphs, so that the two ends take turns. */
START_TEST(both_ends_meet_on_a_cheapest_path)
{
    for (uint64_t round = 0, seed = 0; round < 1500; round++) {
        map m = {.edge_count = MAP_EDGES};
        int goals[] = {1 + (int)bough_random_below(&seed, 99), (int)bough_random_below(&seed, 100)};
        for (edge *e = m.edges; e < m.edges + m.edge_count; e++)
            *e = (edge){(int)bough_random_below(&seed, 100), (int)bough_random_below(&seed, 100),
                        bough_random_below(&seed, 20) / (round % 2 ? 2.0 : 1.0)};
        m.goal[goals[0]] = m.goal[goals[1]] = true;
        bough_pathfinder *finder = finder_of(map_problem(&m, round / 2 % 2));
        bough_query query = {.algorithm = BOUGH_UNIFORM_COST, .max_cost = round % 5 ? 0 : 20};
        bough_path one = find_from(finder, 0, query);
        query = (bough_query){.algorithm = BOUGH_BIDIRECTIONAL,
                              .max_cost = query.max_cost,
                              .goals = goals,
                              .goal_count = 2,
                              .expansions = round % 3};
        bough_path two = find_from(finder, 0, query);
        for (expect_walkable(&m, &two); two.can_continue; expect_walkable(&m, &two))
            OK(bough_pathfinder_continue(finder, &two, &error));
        bool found = one.ending == BOUGH_PATH_FOUND;
        REQUIRE(found == (two.ending == BOUGH_PATH_FOUND) && (!found || one.cost == two.cost),
                "round %d", (int)round);
        bough_pathfinder_destroy(finder);
    }
}

START_TEST(a_flood_knows_each_cost_and_parent)
{
    for (uint64_t seed = 0; seed < 300; seed++) {
        map m = random_map(seed);
        bough_pathfinder *finder = finder_of(map_problem(&m, seed % 2));
        ck_assert(!bough_pathfinder_look_up(finder, &(int){0}, NULL, NULL));
        find_from(finder, 0,
                  (bough_query){.algorithm = BOUGH_UNIFORM_COST,
                                .flags = BOUGH_LIST_REACHABLE,
                                .max_cost = 25});
        for (int node = 0; node < NODES; node++) {
            double to_node[MAP_NODES], cost, before = 0;
            const void *parent;
            memset(m.goal, 0, sizeof m.goal);
            m.goal[node] = true;
            relax(&m, false, to_node);
            int is_known = bough_pathfinder_look_up(finder, &node, &cost, &parent);
            REQUIRE(is_known == (to_node[0] <= 25), "seed %d", (int)seed);
            REQUIRE(!is_known || (cost == to_node[0] && !parent == !node), "seed %d", (int)seed);
            REQUIRE(!is_known || !parent ||
                        (bough_pathfinder_look_up(finder, parent, &before, NULL) &&
                         before + to_node[*(const int *)parent] == cost),
                    "seed %d", (int)seed);
        }
        bough_pathfinder_destroy(finder);
    }
}

enum { SIDE = 512 };

typedef struct field {
    double diagonal;
    int goal[2];
} field;

static int field_successors(void *user, const void *state, const void *parent, void *states,
                            bough_step *steps, int capacity)
{
    int count = 0;
    for (int way = 0; way < 9; way++) {
        int *next = (int *)states + 2 * (ptrdiff_t)count;
        next[0] = ((const int *)state)[0] + way % 3 - 1;
        next[1] = ((const int *)state)[1] + way / 3 - 1;
        steps[count] = (bough_step){(uint64_t)way, way % 2 ? 1 : ((const field *)user)->diagonal};
        count += way != 4 && (unsigned)next[0] < SIDE && (unsigned)next[1] < SIDE;
    }
    return count;
}

static double field_estimate(void *user, const void *state)
{
    const field *f = user;
    int dx = abs(((const int *)state)[0] - f->goal[0]);
    int dy = abs(((const int *)state)[1] - f->goal[1]);
    return fmax(dx, dy) + (f->diagonal - 1) * fmin(dx, dy);
}

static int field_is_goal(void *user, const void *state)
{
    return field_estimate(user, state) == 0;
}

START_TEST(rounding_does_not_break_ties)
{
    field f = {_i ? 1.4 : sqrt(2), {500, 250}};
    bough_pathfinder *finder = finder_of((bough_problem){
        sizeof(bough_problem), sizeof f.goal, &f, field_successors, field_is_goal, field_estimate});
    for (uint64_t round = 0, seed = 0; round < 100; round++) {
        bough_path path = find_from(finder, 0, (bough_query){.starts = (int[]){0, 0}});
        ck_assert_double_eq_tol(path.cost, field_estimate(&f, (int[]){0, 0}), 1e-9);
        ck_assert(path.expanded == path.length && path.reopened == 0);
        for (int i = 0; i < 2; i++)
            f.goal[i] = (int)bough_random_below(&seed, SIDE);
    }
    bough_pathfinder_destroy(finder);
}

START_TEST(large_whole_costs_stay_exact)
{
    map m = {{{0, 1, 1e15 + 1}, {0, 2, 1}, {2, 1, 1e15 - 1}}, 3, {[1] = true}};
    bough_pathfinder *finder = finder_of(map_problem(&m, false));
    ck_assert(find_from(finder, 0, (bough_query){0}).cost == 1e15);
    bough_pathfinder_destroy(finder);
}

START_TEST(a_change_during_a_pause_is_named)
{
    map m = {{{0, 1, 1}, {1, 2, 1}, {2, 3, 1}}, 3, {[3] = true}};
    bough_pathfinder *finder = finder_of(map_problem(&m, false));
    bough_path path = find_from(finder, 0, (bough_query){.expansions = 2});
    m.edges[0].to = 9;
    FAILS(bough_pathfinder_continue(finder, &path, &error), BOUGH_ERROR_CALLBACK,
          "changed while the search was paused");
    bough_pathfinder_destroy(finder);
}

START_TEST(missing_predecessors_are_named)
{
    map m = {{{0, 1, 1}}, 1};
    bough_problem problem = map_problem(&m, false);
    problem.predecessors = map_successors;
    FAILS(bough_check_problem(&problem, &(int){0}, NULL, &error), BOUGH_ERROR_CALLBACK, "way back");
    problem.predecessors = NULL;
    bough_pathfinder *finder = finder_of(problem);
    bough_query query = {sizeof query, BOUGH_BIDIRECTIONAL, &(int){0}, .goals = &(int){1}};
    FAILS(bough_pathfinder_search(finder, &query, &(bough_path){sizeof(bough_path)}, &error),
          BOUGH_ERROR_ARGUMENT, "predecessors");
    bough_pathfinder_destroy(finder);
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
    tcase_add_test(tests, both_ends_meet_on_a_cheapest_path);
    tcase_add_test(tests, a_flood_knows_each_cost_and_parent);
    tcase_add_loop_test(tests, rounding_does_not_break_ties, 0, 2);
    tcase_add_test(tests, large_whole_costs_stay_exact);
    tcase_add_test(tests, a_change_during_a_pause_is_named);
    tcase_add_test(tests, missing_predecessors_are_named);
    tcase_add_test(tests, the_order_is_priority_estimate_tie_break_and_age);
}
