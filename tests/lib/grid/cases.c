/* Grids: what is promised beyond the cheapest path, files, bad input and failures. */
#include "support/testing.h"

#include <pthread.h>

static bough_grid *grid;
static bough_grid_finder *finder;

static void open_field(uint32_t side)
{
    bough_grid_options options = {.size = sizeof options, .width = side, .height = side};
    OK(bough_grid_create(&options, &grid, &error));
    OK(bough_grid_finder_create(grid, &finder, &error));
}

static void close_field(void)
{
    bough_grid_finder_destroy(finder);
    bough_grid_destroy(grid);
}

static bough_status find(bough_grid_query query, bough_grid_path *path)
{
    query.size = sizeof query;
    *path = (bough_grid_path){.size = sizeof *path};
    return bough_grid_find(finder, &query, path, &error);
}

START_TEST(an_unreachable_goal_is_answered_at_once)
{
    bough_grid_path path;
    bough_grid_query across = {.goal = {299, 200}, .flags = BOUGH_GRID_NO_JUMPS};
    open_field(300);
    OK(bough_grid_fill(grid, (bough_cell){250, 0}, (bough_cell){250, 299}, BOUGH_WALL, &error));
    OK(find(across, &path));
    ck_assert(path.ending == BOUGH_PATH_UNREACHABLE && path.expanded == 0);
    OK(bough_grid_set(grid, (bough_cell){250, 9}, 1, &error));
    OK(find(across, &path));
    ck_assert(path.ending == BOUGH_PATH_FOUND && path.cell_count > 299);
    ck_assert_uint_le(path.bytes, 16L * 300 * 300);
    OK(bough_grid_set(grid, (bough_cell){250, 9}, BOUGH_WALL, &error));
    OK(find(across, &path));
    ck_assert(path.ending == BOUGH_PATH_UNREACHABLE && path.expanded < 200);
    close_field();
}

START_TEST(open_ground_takes_one_jump_and_one_line)
{
    bough_grid_path path;
    open_field(512);
    for (int round = 0; round < 4200; round++) { /* more than there are stamps */
        OK(find((bough_grid_query){.goal = {500, 250}, .flags = round ? 0 : BOUGH_GRID_SMOOTH},
                &path));
        REQUIRE(path.expanded == 1 && path.cell_count == 501 &&
                    path.waypoint_count == (round ? 3 : 2),
                "round %d", round);
        REQUIRE(round || fabs(path.waypoint_cost - hypot(500, 250)) < 1e-9,
                "the line is not straight");
    }
    close_field();
}

START_TEST(a_change_during_a_pause_begins_the_search_again)
{
    bough_grid_path path;
    open_field(20);
    OK(find((bough_grid_query){.goal = {19, 0}, .flags = BOUGH_GRID_NO_JUMPS, .expansions = 10},
            &path));
    OK(bough_grid_set(grid, (bough_cell){3, 0}, BOUGH_WALL, &error));
    while (path.can_continue)
        OK(bough_grid_continue(finder, &path, &error));
    ck_assert_double_eq_tol(path.cost, 17 + 2 * sqrt(2), 1e-9);
    FAILS(bough_grid_continue(finder, &path, &error), BOUGH_ERROR_ARGUMENT, "no paused search");
    close_field();
}

START_TEST(bad_input_is_named)
{
    bough_grid_path path;
    bough_grid_options flat = {.size = sizeof flat, .width = 5};
    FAILS(bough_grid_create(&flat, &grid, &error), BOUGH_ERROR_LIMIT, "not 5 and 0");
    open_field(5);
    FAILS(find((bough_grid_query){.start = {-1, 2}}, &path), BOUGH_ERROR_ARGUMENT,
          "the start (-1, 2) is off the map of 5 by 5");
    FAILS(find((bough_grid_query){.goal = {0, 5}}, &path), BOUGH_ERROR_ARGUMENT, "the goal (0, 5)");
    FAILS(find((bough_grid_query){.goal_count = 2}, &path), BOUGH_ERROR_ARGUMENT, "goals");
    FAILS(find((bough_grid_query){.unit_size = 33}, &path), BOUGH_ERROR_ARGUMENT, "unit_size");
    const double costs[] = {0, -1, NAN, 1e10};
    for (int i = 0; i < COUNT_OF(costs); i++)
        FAILS(bough_grid_set(grid, (bough_cell){1, 2}, costs[i], &error), BOUGH_ERROR_ARGUMENT,
              "(1, 2) cannot cost");
    FAILS(bough_grid_set_terrain(grid, (bough_cell){1, 2}, 4, &error), BOUGH_ERROR_ARGUMENT,
          "not 4");
    close_field();
}

static bough_status read_map(const char *text, const bough_allocator *allocator)
{
    bough_reader *reader = reader_of(text);
    bough_grid_options options = {.size = sizeof options, .allocator = allocator};
    bough_status status = bough_grid_read(reader, &options, &grid, &error);
    bough_reader_destroy(reader);
    return status;
}

static const char shore[] = "type octile\r\nheight 3\r\nwidth 4\r\nmap\r\n.SG.\r\n.WW.\r\nT@WO\r\n";

START_TEST(swamp_is_ground_and_water_is_not)
{
    bough_grid_path path;
    OK(read_map(shore, NULL));
    OK(bough_grid_finder_create(grid, &finder, &error));
    OK(find((bough_grid_query){.start = {0, 1}, .goal = {3, 1}}, &path));
    ck_assert(path.cost == 5);
    OK(find((bough_grid_query){.start = {1, 1}, .goal = {2, 2}}, &path));
    ck_assert(path.cost == 2);
    OK(find((bough_grid_query){.start = {1, 1}, .goal = {0, 1}}, &path));
    ck_assert_uint_eq(path.ending, BOUGH_PATH_UNREACHABLE);
    close_field();
    FAILS(read_map("height 2\nwidth 3\nmap\n...\n..\n", NULL), BOUGH_ERROR_INPUT,
          "line 5: row 2 of 2 has 2 cells, but the width is 3");
    FAILS(read_map("height 1\nwidth 3\nmap\n...\n.@.\n", NULL), BOUGH_ERROR_INPUT,
          "line 5: the map has more rows than its height of 1");
    FAILS(read_map("height 2\nwidth 99999\nmap\n", NULL), BOUGH_ERROR_INPUT, "from 1 to 16384");
}

START_TEST(a_scenario_knows_how_exact_it_is)
{
    bough_scenario s = {.size = sizeof s};
    bough_reader *reader =
        reader_of("version 1.0\n7 my map.map 8 6 1 2 3 4 2.83\n0\tm\t8\t6\t0\t0\t1\t1\t1.41421\n0 "
                  "m 8 6 0 0 1 1 1.414\n1 2 3\n");
    OK(bough_grid_read_scenario(reader, &s, &error));
    ck_assert(s.map_size.y == 6 && s.start.y == 2 && s.goal.x == 3 && s.length == 2.83 &&
              s.tolerance > 0.005);
    OK(bough_grid_read_scenario(reader, &s, &error));
    ck_assert(s.tolerance < 0.001);
    OK(bough_grid_read_scenario(reader, &s, &error));
    ck_assert(s.length + s.tolerance > 1.41422 && s.tolerance < 0.002);
    FAILS(bough_grid_read_scenario(reader, &s, &error), BOUGH_ERROR_INPUT, "line 5");
    bough_reader_destroy(reader);
}

static bough_status use_everything(const bough_allocator *allocator)
{
    bough_grid *large = NULL;
    bough_grid_query query = {.size = sizeof query,
                              .flags = BOUGH_GRID_SMOOTH,
                              .goal = {38, 18},
                              .unit_size = 2,
                              .max_cost = 99};
    bough_grid_path path = {.size = sizeof path};
    finder = NULL;
    bough_status status = read_map(shore, allocator);
    if (!status && !(status = bough_grid_scale(grid, (bough_cell){40, 30}, &large, &error)) &&
        !(status = bough_grid_finder_create(large, &finder, &error)) &&
        !(status = bough_grid_find(finder, &query, &path, &error))) {
        ck_assert_uint_eq(path.waypoint_count, 3);
        if (!(status = bough_grid_flow(finder, &query, &path, &error)))
            status = bough_grid_range(finder, &query, &path, &error);
    }
    close_field();
    bough_grid_destroy(large);
    return status;
}

START_TEST(any_allocation_may_fail)
{
    fail_each_allocation(use_everything);
}

static void *query_all_sizes(void *total)
{
    bough_grid_finder *own;
    bough_grid_path path = {.size = sizeof path};
    bough_grid_finder_create(grid, &own, NULL);
    for (uint32_t i = 0; i < 60; i++) {
        bough_grid_query query = {.size = sizeof query,
                                  .flags = BOUGH_GRID_NEAREST,
                                  .goal = {90, (int)i},
                                  .unit_size = 1 + i % 6};
        *(double *)total += bough_grid_find(own, &query, &path, NULL) ? NAN : path.cost;
    }
    bough_grid_finder_destroy(own);
    return NULL;
}

START_TEST(threads_share_a_grid)
{
    pthread_t threads[3];
    open_field(100);
    for (int gap = 1; gap < 5; gap++) {
        double totals[COUNT_OF(threads) + 1] = {0};
        OK(bough_grid_fill(grid, (bough_cell){15 * gap, 0}, (bough_cell){15 * gap, 93 + gap},
                           BOUGH_WALL, &error));
        for (int i = 0; i < COUNT_OF(threads); i++)
            ck_assert_int_eq(pthread_create(&threads[i], NULL, query_all_sizes, &totals[i + 1]), 0);
        query_all_sizes(totals);
        for (int i = 0; i < COUNT_OF(threads); i++)
            ck_assert(pthread_join(threads[i], NULL) == 0 && totals[i + 1] == totals[0]);
    }
    close_field();
}

static int count_expansion(void *user, bough_cell cell, double cost)
{
    ck_assert_double_eq_tol(cost, 5 * cell.x, 1e-6);
    ++*(uint64_t *)user;
    return 0;
}

START_TEST(each_expansion_is_told_with_its_cost)
{
    open_field(20);
    OK(bough_grid_fill(grid, (bough_cell){0, 0}, (bough_cell){19, 19}, 5, &error));
    for (uint32_t flags = 0; flags <= BOUGH_GRID_NO_JUMPS; flags += BOUGH_GRID_NO_JUMPS) {
        bough_grid_path path;
        uint64_t told = 0;
        bough_grid_query along = {
            .flags = flags, .goal = {19, 0}, .on_expand = count_expansion, .user = &told};
        OK(find(along, &path));
        ck_assert(told == path.expanded && told == (flags ? 19 : 1));
    }
    close_field();
}

static int give_answer(void *user, bough_cell cell, double cost)
{
    return *(int *)user;
}

START_TEST(the_caller_may_pause_or_abort_at_an_expansion)
{
    int answer = 1;
    bough_grid_path path;
    open_field(20);
    OK(find((bough_grid_query){.flags = BOUGH_GRID_NO_JUMPS,
                               .goal = {19, 0},
                               .on_expand = give_answer,
                               .user = &answer},
            &path));
    OK(bough_grid_continue(finder, &path, &error));
    ck_assert(path.can_continue && path.expanded == 2);
    answer = -3;
    FAILS(bough_grid_continue(finder, &path, &error), BOUGH_ERROR_CALLBACK, "on_expand()");
    OK(find((bough_grid_query){.goal = {19, 0}}, &path));
    ck_assert_double_eq(path.cost, 19);
    close_field();
}

void add_tests(TCase *tests)
{
    tcase_add_test(tests, the_caller_may_pause_or_abort_at_an_expansion);
    tcase_add_test(tests, each_expansion_is_told_with_its_cost);
    tcase_add_test(tests, an_unreachable_goal_is_answered_at_once);
    tcase_add_test(tests, open_ground_takes_one_jump_and_one_line);
    tcase_add_test(tests, a_change_during_a_pause_begins_the_search_again);
    tcase_add_test(tests, bad_input_is_named);
    tcase_add_test(tests, swamp_is_ground_and_water_is_not);
    tcase_add_test(tests, a_scenario_knows_how_exact_it_is);
    tcase_add_test(tests, any_allocation_may_fail);
    tcase_add_test(tests, threads_share_a_grid);
}
