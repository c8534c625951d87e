/* Small problems on which path libraries are known to go wrong, and the problem checker. */
#include "support/graph_problem.h"

#include <math.h>
#include <pthread.h>

/* Nodes are letters here. */
static void expect_route(const bough_path *path, uint32_t ending, const char *letters, double cost)
{
    char route[MAP_NODES] = "";
    for (uint32_t i = 0; i <= path->length; i++)
        route[i] = (char)((const int *)path->states)[i];
    ck_assert_str_eq(route, letters);
    ck_assert(path->ending == ending && path->cost == cost);
}

static void expect_search(map m, bough_query query, uint32_t ending, const char *letters,
                          double cost)
{
    m.goal['G'] = true;
    bough_pathfinder *finder = finder_of(map_problem(&m, false));
    bough_path path = find_from(finder, 'S', query);
    while (path.can_continue && ending != BOUGH_PATH_LIMIT)
        OK(bough_pathfinder_continue(finder, &path, &error));
    expect_route(&path, ending, letters, cost);
    bough_pathfinder_destroy(finder);
}

static map corridor(void)
{
    return (map){
        {{'S', 'a', 1}, {'a', 'S', 1}, {'a', 'b', 1}, {'b', 'a', 1}, {'b', 'c', 1}, {'c', 'G', 1}},
        6,
        .estimate = {['S'] = 4, ['a'] = 3, ['b'] = 2, ['c'] = 1}};
}

START_TEST(a_search_pauses_and_gives_the_nearest_path)
{
    map m = corridor();
    expect_search(m, (bough_query){.algorithm = (uint32_t)_i, .expansions = 1}, BOUGH_PATH_FOUND,
                  "SabcG", 4);
    m.edge_count = 4;
    expect_search(m, (bough_query){.algorithm = (uint32_t)_i}, BOUGH_PATH_UNREACHABLE, "Sab", 2);
}

START_TEST(an_inconsistent_estimate_reopens_states)
{
    map m = {
        {{'S', 'A', 5}, {'S', 'B', 1}, {'B', 'A', 2}, {'A', 'G', 6}}, 4, .estimate = {['B'] = 7}};
    expect_search(m, (bough_query){0}, BOUGH_PATH_FOUND, "SBAG", 9);
}

START_TEST(costs_are_neither_rounded_nor_overflowed)
{
    expect_search((map){{{'S', 'A', 0.6}, {'A', 'G', 0.6}, {'S', 'G', 1.1}}, 3}, (bough_query){0},
                  BOUGH_PATH_FOUND, "SG", 1.1);
    expect_search((map){{{'S', 'A', 3e9}, {'A', 'G', 3e9}, {'S', 'G', 4e9}}, 3}, (bough_query){0},
                  BOUGH_PATH_FOUND, "SG", 4e9);
}

START_TEST(a_weighted_estimate_may_overflow)
{
    map m = {
        {{'S', 'A', 8e307}, {'A', 'G', 8e307}}, 2, .estimate = {['S'] = 1.6e308, ['A'] = 8e307}};
    expect_search(m, (bough_query){.algorithm = _i ? BOUGH_IDA_STAR : 0, .weight = 3},
                  BOUGH_PATH_FOUND, "SAG", 1.6e308);
}

START_TEST(a_limit_that_cuts_nothing_off_costs_nothing)
{
    map m = {{{'S', 'A', 9}, {'S', 'B', 1}, {'B', 'A', 1}, {'A', 'C', 1}}, 4};
    bough_pathfinder *finder = finder_of(map_problem(&m, false));
    bough_path path =
        find_from(finder, 'S', (bough_query){.algorithm = BOUGH_DEPTH_FIRST, .max_cost = 1e9});
    ck_assert(path.ending == BOUGH_PATH_UNREACHABLE && path.expanded == 4);
    bough_pathfinder_destroy(finder);
}

START_TEST(a_bad_cost_is_named)
{
    map m = {{{'S', 'G', -2}}, 1};
    bough_pathfinder *finder = finder_of(map_problem(&m, false));
    bough_query query = {.size = sizeof query, .algorithm = (uint32_t)_i, .starts = &(int){'S'}};
    bough_path path = {.size = sizeof path};
    FAILS(bough_pathfinder_search(finder, &query, &path, &error), BOUGH_ERROR_CALLBACK, "cost -2");
    m.edges[0].cost = NAN;
    FAILS(bough_pathfinder_search(finder, &query, &path, &error), BOUGH_ERROR_CALLBACK, "nan");
    bough_pathfinder_destroy(finder);
}

START_TEST(several_starts_and_goals)
{
    map m = {
        {{'P', 'X', 4}, {'Q', 'X', 1}, {'X', 'G', 2}, {'P', 'H', 4}}, 4, .goal = {['H'] = true}};
    bough_query query = {.starts = (const int[]){'P', 'Q'}, .start_count = 2};
    expect_search(m, query, BOUGH_PATH_FOUND, "QXG", 3);
    query.algorithm = BOUGH_IDA_STAR;
    expect_search(m, query, BOUGH_PATH_FOUND, "QXG", 3);
}

START_TEST(everything_within_a_cost_is_listed)
{
    map m = {
        {{'S', 'A', 0}, {'A', 'S', 0}, {'A', 'B', 2}, {'S', 'C', 4}, {'B', 'C', 1}, {'C', 'D', 1}},
        6};
    bough_pathfinder *finder = finder_of(map_problem(&m, _i));
    bough_query query = {
        .algorithm = BOUGH_UNIFORM_COST, .flags = BOUGH_LIST_REACHABLE, .max_cost = 3};
    ck_assert_int_eq(find_from(finder, 'S', query).reachable, 4);
    for (int rank = 0; rank < 4; rank++) {
        double cost;
        ck_assert_int_eq(*(const int *)bough_pathfinder_reachable(finder, (uint64_t)rank, &cost),
                         "SABC"[rank]);
        ck_assert(cost == "0023"[rank] - '0');
    }
    query.max_cost = 0;
    query.flags |= BOUGH_COST_LIMITED;
    ck_assert_int_eq(find_from(finder, 'S', query).reachable, 2);
    bough_pathfinder_destroy(finder);
}

/* Counting upwards to a target; with `fork`, an endless tree. */
typedef struct counting {
    int target;
    bool fork;
} counting;

static int count_on(void *user, const void *state, const void *parent, void *states,
                    bough_step *steps, int capacity)
{
    bool fork = ((const counting *)user)->fork;
    for (int i = 0; i <= fork; i++) {
        ((unsigned *)states)[i] =
            *(const unsigned *)state * (fork ? 2654435761U : 1) + 1 + (unsigned)i;
        steps[i] = (bough_step){0, 1};
    }
    return 1 + fork;
}

static int is_target(void *user, const void *state)
{
    return *(const int *)state == ((const counting *)user)->target;
}

static double steps_left(void *user, const void *state)
{
    const counting *c = user;
    return c->fork ? 0 : c->target - *(const int *)state;
}

static counting *counting_to(int target, bool fork)
{
    static counting c;
    c = (counting){target, fork};
    return &c;
}

static bough_status counter(counting *c, const bough_allocator *allocator, uint64_t limit,
                            bough_pathfinder **finder)
{
    bough_problem problem = {.size = sizeof problem,
                             .state_size = sizeof(int),
                             .user = c,
                             .successors = count_on,
                             .is_goal = is_target,
                             .estimate = steps_left,
                             .max_successors = 2};
    bough_pathfinder_options options = {
        .size = sizeof options, .allocator = allocator, .memory_limit = limit};
    return bough_pathfinder_create(&problem, &options, finder, &error);
}

START_TEST(a_limit_gives_the_path_so_far)
{
    bough_pathfinder *finder;
    OK(counter(counting_to(100, false), NULL, 0, &finder));
    bough_path path = find_from(finder, 0, (bough_query){.expansions = 3});
    ck_assert(path.ending == BOUGH_PATH_LIMIT && path.length == 3 &&
              ((const int *)path.states)[3] == 3);
    path = find_from(finder, 0, (bough_query){.states = 10});
    ck_assert(path.ending == BOUGH_PATH_LIMIT && path.stored == 10 && !path.can_continue);
    bough_pathfinder_destroy(finder);
    OK(counter(counting_to(-1, true), NULL, 0, &finder));
    ck_assert(find_from(finder, 0, (bough_query){.milliseconds = 2}).can_continue);
    bough_pathfinder_destroy(finder);
}

START_TEST(a_second_query_allocates_nothing)
{
    ledger l;
    bough_pathfinder *finder;
    OK(counter(counting_to(700, false), open_ledger(&l, 0), 0, &finder));
    find_from(finder, 0, (bough_query){.algorithm = (uint32_t)_i});
    long calls = l.calls;
    ck_assert(find_from(finder, 0, (bough_query){.algorithm = (uint32_t)_i}).cost == 700 &&
              l.calls == calls);
    bough_pathfinder_destroy(finder);
}

START_TEST(running_out_of_memory_is_not_the_lack_of_a_path)
{
    ledger l;
    counting c = {-1, true};
    bough_pathfinder *finder;
    OK(counter(&c, open_ledger(&l, 0), 100000, &finder));
    bough_path path = find_from(finder, 0, (bough_query){.algorithm = (uint32_t)_i});
    ck_assert(path.ending == BOUGH_PATH_OUT_OF_MEMORY && path.states && l.peak <= 100000);
    c = (counting){50, false};
    ck_assert(find_from(finder, 0, (bough_query){.algorithm = BOUGH_IDA_STAR}).cost == 50);
    bough_pathfinder_destroy(finder);
}

static bough_status count_with_every_algorithm(const bough_allocator *allocator)
{
    bough_pathfinder *finder;
    bough_status status = counter(&(counting){300, false}, allocator, 0, &finder);
    for (uint32_t algorithm = 0; algorithm <= BOUGH_IDA_STAR && !status; algorithm++) {
        bough_path path = find_from(finder, 0, (bough_query){.algorithm = algorithm});
        if (path.ending == BOUGH_PATH_OUT_OF_MEMORY)
            path = find_from(finder, 0, (bough_query){.algorithm = algorithm});
        REQUIRE(path.ending == BOUGH_PATH_FOUND && path.cost == 300,
                "the pathfinder did not recover");
    }
    bough_pathfinder_destroy(finder);
    return status;
}

START_TEST(any_allocation_may_fail)
{
    fail_each_allocation(count_with_every_algorithm);
}

static void *count_to_a_million(void *algorithm)
{
    bough_pathfinder *finder;
    OK(counter(counting_to(1000000, false), NULL, 0, &finder));
    bool arrived =
        find_from(finder, 0, (bough_query){.algorithm = *(uint32_t *)algorithm}).cost == 1000000;
    bough_pathfinder_destroy(finder);
    return arrived ? algorithm : NULL;
}

START_TEST(depth_needs_no_stack)
{
    uint32_t algorithm = _i ? BOUGH_IDA_STAR : BOUGH_DEPTH_FIRST;
    pthread_attr_t small_stack;
    pthread_t thread;
    void *arrived;
    pthread_attr_init(&small_stack);
    pthread_attr_setstacksize(&small_stack, 64 << 10);
    pthread_create(&thread, &small_stack, count_to_a_million, &algorithm);
    pthread_join(thread, &arrived);
    ck_assert_ptr_nonnull(arrived);
}

START_TEST(a_number_is_its_own_index)
{
    map m = corridor();
    m.goal['G'] = true;
    bough_problem problem = map_problem(&m, false);
    bough_pathfinder *hashed = finder_of(problem);
    problem.index_count = MAP_NODES;
    bough_pathfinder *numbered = finder_of(problem);
    problem.index_count = 'a';
    bough_pathfinder *too_few = finder_of(problem);
    bough_query query = {.size = sizeof query, .starts = &(int){'S'}};
    bough_path path = find_from(hashed, 'S', query);
    ck_assert(path.ending == BOUGH_PATH_FOUND && find_from(numbered, 'S', query).cost == path.cost);
    FAILS(bough_pathfinder_search(too_few, &query, &path, &error), BOUGH_ERROR_CALLBACK,
          "index_count of 97");
    bough_pathfinder_destroy(hashed);
    bough_pathfinder_destroy(numbered);
    bough_pathfinder_destroy(too_few);
}

static uint32_t index_by_case(void *user, const void *state)
{
    return *(const int *)state >= 'a';
}

static void expect_fault(bough_problem problem, const char *words)
{
    FAILS(bough_check_problem(&problem, (const int[]){'S', 0}, NULL, &error), BOUGH_ERROR_CALLBACK,
          words);
}

START_TEST(the_checker_names_each_fault_and_the_way_there)
{
    map m = corridor();
    m.goal['G'] = true;
    bough_problem problem = map_problem(&m, true);
    OK(bough_check_problem(&problem, &(int){'S'}, NULL, &error));
    problem.index = index_by_case;
    expect_fault(problem, "index() returned 1 for two different states; after the actions 0 2");
    problem.index_count = 1;
    expect_fault(problem, "not below the index_count");
    problem = map_problem(&m, false);
    problem.state_size = 2 * sizeof(int);
    expect_fault(problem, "stray byte at offset 4");
    m.estimate['G'] = 1;
    expect_fault(map_problem(&m, false), "it is 1 at a goal; after the actions 0 2 4 5");
    m.estimate['c'] = 3;
    expect_fault(map_problem(&m, false), "overestimates: it is 3");
    m.estimate['b'] = 1;
    expect_fault(map_problem(&m, false), "inconsistent");
    m.edges[0].cost = INFINITY;
    expect_fault(map_problem(&m, false), "cost inf");
}

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_search_pauses_and_gives_the_nearest_path, 0, BOUGH_IDA_STAR + 1);
    tcase_add_test(tests, an_inconsistent_estimate_reopens_states);
    tcase_add_test(tests, costs_are_neither_rounded_nor_overflowed);
    tcase_add_loop_test(tests, a_weighted_estimate_may_overflow, 0, 2);
    tcase_add_test(tests, a_limit_that_cuts_nothing_off_costs_nothing);
    tcase_add_loop_test(tests, a_bad_cost_is_named, 0, BOUGH_IDA_STAR + 1);
    tcase_add_test(tests, several_starts_and_goals);
    tcase_add_loop_test(tests, everything_within_a_cost_is_listed, 0, 2);
    tcase_add_test(tests, a_limit_gives_the_path_so_far);
    tcase_add_loop_test(tests, a_second_query_allocates_nothing, 0, BOUGH_IDA_STAR + 1);
    tcase_add_loop_test(tests, running_out_of_memory_is_not_the_lack_of_a_path, 0,
                        BOUGH_BREADTH_FIRST + 1);
    tcase_add_test(tests, any_allocation_may_fail);
    tcase_add_loop_test(tests, depth_needs_no_stack, 0, 2);
    tcase_add_test(tests, a_number_is_its_own_index);
    tcase_add_test(tests, the_checker_names_each_fault_and_the_way_there);
}
