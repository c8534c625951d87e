/* Grids: what is promised beyond the cheapest path, files, bad input and failures. */
#include "support/testing.h"

#include <pthread.h>

static bough_grid *grid;
static bough_grid_finder *finder;

static void open_map(uint32_t width, uint32_t height, uint32_t moves)
{
    bough_grid_options options = {sizeof options, moves, width, height};
    OK(bough_grid_create(&options, &grid, &error));
    OK(bough_grid_finder_create(grid, &finder, &error));
}

static void open_field(uint32_t side)
{
    open_map(side, side, BOUGH_GRID_EIGHT);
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
    ck_assert(path.ending == BOUGH_PATH_UNREACHABLE && path.expanded < 1000);
    OK(find(across, &path));
    ck_assert(path.ending == BOUGH_PATH_UNREACHABLE && path.expanded == 0);
    OK(bough_grid_set(grid, (bough_cell){250, 9}, 1, &error));
    OK(find(across, &path));
    ck_assert(path.ending == BOUGH_PATH_FOUND && path.cell_count > 299);
    ck_assert_uint_le(path.bytes, 20L * 300 * 300);
    OK(bough_grid_set(grid, (bough_cell){250, 9}, BOUGH_WALL, &error));
    OK(find(across, &path));
    ck_assert(path.ending == BOUGH_PATH_UNREACHABLE && path.expanded < 1000);
    close_field();
}

START_TEST(open_ground_takes_few_jumps_and_one_line)
{
    bough_grid_path path;
    open_field(512);
    for (int round = 0; round < 20; round++) {
        OK(find((bough_grid_query){.goal = {500, 250}, .flags = round ? 0 : BOUGH_GRID_SMOOTH},
                &path));
        REQUIRE((round < 10 || path.expanded < 12) && path.cell_count == 501 &&
                    (round ? round < 10 || path.waypoint_count == 3 : path.waypoint_count == 2),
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

/* Repairs a field, and searches so much that landmarks are made. */
static bough_status use_while_changing(bough_grid *map)
{
    bough_obstacle unit = {{5, 5}, BOUGH_WALL};
    bough_grid_query query = {sizeof query,      BOUGH_GRID_NEAREST,  {0, 19},           {39, 29},
                              .expansions = 200, .obstacle_count = 1, .obstacles = &unit};
    bough_grid_path path = {.size = sizeof path};
    bough_status status = BOUGH_OK;
    for (int round = 0; round < 40 && !status; round++) {
        status = (round ? bough_grid_find : bough_grid_flow)(finder, &query, &path, &error);
        OK(bough_grid_set(map, (bough_cell){round, round % 9}, 3, &error));
        query.goal = (bough_cell){39 - round % 2, round % 2 ? 19 : 29};
        while (!status && path.can_continue)
            status = bough_grid_continue(finder, &path, &error);
    }
    return status;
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
        status = status ? status : use_while_changing(large);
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

START_TEST(of_equally_near_cells_the_cheapest_is_taken)
{
    static const char *const rows[] = {"S#...", ".#.#.", ".#.#X", "....."};
    bough_grid_path path;
    open_map(5, 4, BOUGH_GRID_FOUR);
    for (int i = 0; i < 20; i++)
        if (strchr("#X", rows[i / 5][i % 5]))
            OK(bough_grid_set(grid, (bough_cell){i % 5, i / 5}, BOUGH_WALL, &error));
    OK(find((bough_grid_query){.goal = {4, 2}, .flags = BOUGH_GRID_NEAREST}, &path));
    ck_assert(path.cost == 7 && path.cells[7].x == 4 && path.cells[7].y == 3);
    close_field();
}

static int frames_with_door(bough_cell door, bough_grid_path *path)
{
    int frames = 1;
    OK(find((bough_grid_query){.goal = {99, 198}, .expansions = 5}, path));
    for (; path->can_continue; frames++) {
        ck_assert(frames < 5000 && path->cell_count > 0);
        OK(bough_grid_set(grid, door, frames % 2 && door.x ? BOUGH_WALL : 1, &error));
        OK(bough_grid_continue(finder, path, &error));
    }
    ck_assert_uint_eq(path->ending, BOUGH_PATH_FOUND);
    return frames;
}

START_TEST(a_swinging_door_does_not_keep_a_search_from_ending)
{
    uint64_t seed = 3;
    bough_grid_path path;
    open_field(200);
    for (int i = 0; i < 1500; i++)
        OK(bough_grid_set(grid, (bough_cell){3 + (int)bough_random_below(&seed, 95), i % 195},
                          BOUGH_WALL, &error));
    OK(bough_grid_fill(grid, (bough_cell){100, 0}, (bough_cell){100, 198}, BOUGH_WALL, &error));
    frames_with_door((bough_cell){0, 0}, &path);
    int undisturbed = frames_with_door((bough_cell){0, 0}, &path);
    ck_assert_int_eq(frames_with_door((bough_cell){199, 5}, &path), undisturbed);
    ck_assert(!path.is_outdated);
    ck_assert_int_gt(undisturbed, 3);
    ck_assert_int_le(frames_with_door((bough_cell){2, 2}, &path), 2 * undisturbed);
    close_field();
}

START_TEST(a_flow_field_is_repaired_and_not_made_again)
{
    bough_grid_query query = {.size = sizeof query, .expansions = 5000};
    bough_grid_path field = {.size = sizeof field};
    bough_cell corner = {99, 99}, wall = {60, 70}, next;
    open_field(100);
    OK(bough_grid_set(grid, wall, BOUGH_WALL, &error));
    OK(bough_grid_flow(finder, &query, &field, &error));
    ck_assert(bough_grid_is_pending(finder, corner) && !bough_grid_is_pending(finder, wall));
    while (field.can_continue)
        OK(bough_grid_continue(finder, &field, &error));
    uint64_t made_with = field.expanded;
    OK(bough_grid_set(grid, (bough_cell){98, 98}, BOUGH_WALL, &error));
    ck_assert(bough_grid_look_up(finder, corner, &next) == BOUGH_WALL && next.x == 99 &&
              next.y == 99);
    ck_assert(bough_grid_is_pending(finder, corner));
    OK(bough_grid_continue(finder, &field, &error));
    ck_assert(field.ending == BOUGH_PATH_FOUND && field.expanded < made_with + 10);
    ck_assert_double_eq_tol(bough_grid_look_up(finder, corner, NULL), 97 * sqrt(2) + 4, 1e-9);
    close_field();
}

START_TEST(units_stand_in_each_others_way)
{
    bough_obstacle units[] = {{{0, 1}, BOUGH_WALL}, {{2, 1}, BOUGH_WALL}, {{4, 1}, BOUGH_WALL}};
    bough_grid_query chase = {sizeof chase, .start = {0, 1}, .goal = {4, 1}, .obstacle_count = 3,
                              .obstacles = units};
    bough_grid_path path;
    uint32_t open;
    open_map(5, 3, BOUGH_GRID_FOUR);
    OK(find(chase, &path));
    ck_assert(path.ending == BOUGH_PATH_FOUND && path.cost == 6);
    units[1].cell = path.cells[3];
    OK(bough_grid_check_path(grid, &chase, path.cells, path.cell_count, &open, &error));
    ck_assert_uint_eq(open, 3);
    FAILS(bough_grid_check_path(grid, NULL, path.waypoints, path.waypoint_count, &open, &error),
          BOUGH_ERROR_ARGUMENT, "not its waypoints");
    units[1].cell.x = 5;
    FAILS(find(chase, &path), BOUGH_ERROR_ARGUMENT, "the obstacle (5, ");
    close_field();
}

/* So many searches that landmarks are made. Then doors open, and roads are laid. */
START_TEST(landmarks_follow_changes)
{
    uint64_t seed = (uint64_t)_i, guided = 0, plain = 0;
    open_map(80, 80, (uint32_t)_i);
    for (int x = 8; x < 80; x += 8)
        OK(bough_grid_fill(grid, (bough_cell){x, x % 16 / 2}, (bough_cell){x, 75 + x % 16 / 2},
                           BOUGH_WALL, &error));
    for (int round = 0; round < 2100; round++) {
        bough_cell c[3];
        bough_grid_path path, by_steps;
        for (int i = 0; i < 6; i++)
            *(i % 2 ? &c[i / 2].y : &c[i / 2].x) = (int)bough_random_below(&seed, 80);
        if (round < 1500 ? c[2].x % 8 : round % 4 == 0)
            OK(bough_grid_set(grid, c[2],
                              round < 1500 ? 3
                              : round % 8  ? 0.25
                                           : BOUGH_WALL,
                              &error));
        if (round < 1500)
            continue;
        bough_grid_query q = {.start = c[0],
                              .goal = c[1],
                              .unit_size = round % 9 || _i == BOUGH_GRID_HEXAGONAL ? 1 : 2};
        OK(find(q, &path));
        q.flags = BOUGH_GRID_NO_JUMPS;
        OK(find(q, &by_steps));
        ck_assert_double_eq_tol(path.cost, by_steps.cost, 1e-8);
        guided += path.expanded;
        plain += by_steps.expanded;
    }
    ck_assert_uint_lt(3 * guided, 2 * plain);
    close_field();
}

START_TEST(a_smooth_path_goes_around_mud)
{
    bough_grid_path path;
    open_field(60);
    OK(bough_grid_fill(grid, (bough_cell){28, 20}, (bough_cell){32, 40}, 9, &error));
    OK(find((bough_grid_query){.start = {0, 30}, .goal = {59, 30}, .flags = BOUGH_GRID_SMOOTH},
            &path));
    ck_assert(path.waypoint_count > 2 && path.waypoint_cost < path.cost - 3);
    close_field();
}

/* The road lies where the search has not been, and where its old estimate would never send it. */
START_TEST(a_road_that_is_built_during_a_pause_is_taken)
{
    bough_grid_path path, cheapest;
    bough_grid_query query = {
        .start = {10, 20}, .goal = {190, 20}, .flags = BOUGH_GRID_NO_JUMPS, .expansions = 20};
    open_field(200);
    OK(find(query, &path));
    OK(bough_grid_fill(grid, (bough_cell){0, 70}, (bough_cell){199, 70}, 0.01, &error));
    while (path.can_continue)
        OK(bough_grid_continue(finder, &path, &error));
    query.expansions = 0;
    OK(find(query, &cheapest));
    ck_assert(cheapest.cost < 110 && fabs(path.cost - cheapest.cost) < 1e-6);
    close_field();
}

void add_tests(TCase *tests)
{
    tcase_add_test(tests, of_equally_near_cells_the_cheapest_is_taken);
    tcase_add_test(tests, a_swinging_door_does_not_keep_a_search_from_ending);
    tcase_add_test(tests, a_flow_field_is_repaired_and_not_made_again);
    tcase_add_test(tests, units_stand_in_each_others_way);
    tcase_add_loop_test(tests, landmarks_follow_changes, 0, BOUGH_GRID_HEXAGONAL + 1);
    tcase_add_test(tests, the_caller_may_pause_or_abort_at_an_expansion);
    tcase_add_test(tests, each_expansion_is_told_with_its_cost);
    tcase_add_test(tests, an_unreachable_goal_is_answered_at_once);
    tcase_add_test(tests, open_ground_takes_few_jumps_and_one_line);
    tcase_add_test(tests, a_change_during_a_pause_begins_the_search_again);
    tcase_add_test(tests, bad_input_is_named);
    tcase_add_test(tests, swamp_is_ground_and_water_is_not);
    tcase_add_test(tests, a_scenario_knows_how_exact_it_is);
    tcase_add_test(tests, any_allocation_may_fail);
    tcase_add_test(tests, threads_share_a_grid);
    tcase_add_test(tests, a_smooth_path_goes_around_mud);
    tcase_add_test(tests, a_road_that_is_built_during_a_pause_is_taken);
}
