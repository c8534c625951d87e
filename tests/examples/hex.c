/* Monte Carlo search, and the default's choice of it, on the Hex tutorial. */
#define main tutorial_main
#include "../../examples/tutorial/hex.c" /* NOLINT(bugprone-suspicious-include) */
#undef main

#include "support/testing.h"

static const board empty;
static bough_line best = {.size = sizeof best};

static bough_engine *engine_of(uint64_t table_bytes, const bough_allocator *allocator)
{
    bough_engine_options options = {
        .size = sizeof options, .table_bytes = table_bytes, .allocator = allocator};
    bough_engine *engine;
    OK(bough_engine_create(&hex, &options, &engine, &error));
    return engine;
}

static void think(bough_engine *engine, bough_record *record, bough_search search)
{
    search.size = sizeof search;
    OK(bough_engine_search(engine, record, &search, &best, &error));
    for (uint32_t i = 0; i < best.length; i++)
        OK(bough_record_play(record, best.moves[i], &error));
    for (uint32_t i = 0; i < best.length; i++)
        OK(bough_record_undo(record, &error));
}

static double score_of(bough_search first, bough_search second, uint32_t games)
{
    static const bough_engine_options small = {.size = sizeof small, .table_bytes = 1 << 20};
    first.size = second.size = sizeof first;
    bough_match match = {.size = sizeof match,
                         .games = games,
                         .first = &first,
                         .second = &second,
                         .first_engine = &small,
                         .second_engine = &small};
    bough_match_result r = {.size = sizeof r};
    OK(bough_play_match(&hex, &empty, &match, &r, &error));
    return r.score;
}

START_TEST(the_default_beats_alpha_beta_alone)
{
    OK(bough_check_game(&hex, &empty,
                        &(bough_game_check){.size = sizeof(bough_game_check), .games = 5}, &error));
    ck_assert(score_of((bough_search){.nodes = 8000},
                       (bough_search){.nodes = 8000, .flags = BOUGH_NO_MONTE_CARLO}, 12) > 0.9);
}

START_TEST(levels_weaken_it)
{
    ck_assert(score_of((bough_search){.algorithm = (uint32_t)_i * BOUGH_MONTE_CARLO, .level = 5},
                       (bough_search){.algorithm = (uint32_t)_i * BOUGH_MONTE_CARLO, .level = 2},
                       8) > 0.8);
}

START_TEST(lines_report_visits_and_what_to_expect)
{
    static const bough_move allowed[] = {0, 40, 80};
    bough_record *record = record_of(&hex, &empty);
    bough_engine *engine = engine_of(1 << 20, NULL);
    think(engine, record,
          (bough_search){.algorithm = (uint32_t)_i * BOUGH_MONTE_CARLO,
                         .nodes = 200000,
                         .lines = 5,
                         .root_moves = allowed,
                         .root_move_count = 3});
    ck_assert(best.move == 40 && best.nodes == 200000 && best.visits > 1000 && best.length > 1);
    ck_assert(best.expected > -1 && best.expected < 1 && !best.proven);
    bough_line corner = {.size = sizeof corner};
    ck_assert(bough_engine_line(engine, 2, &corner) && !bough_engine_line(engine, 3, &corner));
    ck_assert(corner.move % 80 == 0 && corner.visits < best.visits && corner.expected < 0);
    bough_engine_destroy(engine);
    bough_record_destroy(record);
}

START_TEST(the_tree_is_kept_until_it_is_cleared)
{
    bough_record *record = record_of(&hex, &empty);
    bough_engine *engine = engine_of(8 << 20, NULL);
    think(engine, record, (bough_search){.nodes = 200000});
    bough_line first = best;
    OK(bough_record_play(record, best.move, &error));
    think(engine, record, (bough_search){.nodes = 200});
    ck_assert_int_gt(best.visits, 200 / 20); /* a playout takes far more than 20 nodes */
    OK(bough_record_undo(record, &error) || bough_engine_clear(engine, &error));
    think(engine, record, (bough_search){.nodes = 200000});
    ck_assert(best.move == first.move && best.visits == first.visits &&
              best.expected == first.expected);
    OK(bough_engine_clear(engine, &error));
    think(engine, record, (bough_search){.nodes = 200000, .seed = 1});
    ck_assert(best.expected != first.expected);
    bough_engine_destroy(engine);
    bough_record_destroy(record);
}

START_TEST(any_table_serves_a_search_of_any_length)
{
    ledger l;
    bough_record *record = record_of(&hex, &empty);
    bough_engine *engine = engine_of((uint64_t)1024 << 4 * _i, open_ledger(&l, 0));
    think(engine, record, (bough_search){.nodes = 10});
    long calls = l.calls;
    think(engine, record, (bough_search){.nodes = 1000000});
    ck_assert(l.calls == calls && best.visits > 500 && (_i < 2 || best.length > 1));
    bough_engine_destroy(engine);
    bough_record_destroy(record);
}

START_TEST(a_depth_counts_the_provers_plies)
{
    for (uint32_t depth = 1; depth <= 3; depth++) {
        best = search_state(&hex, &empty, (bough_search){.depth = depth});
        ck_assert(best.depth == depth && best.visits > 0);
    }
    ck_assert_int_eq(
        search_state(&hex, &empty, (bough_search){.algorithm = BOUGH_MONTE_CARLO, .depth = 4})
            .depth,
        4);
}

void add_tests(TCase *tests)
{
    tcase_add_test(tests, the_default_beats_alpha_beta_alone);
    tcase_add_loop_test(tests, levels_weaken_it, 0, 2);
    tcase_add_loop_test(tests, lines_report_visits_and_what_to_expect, 0, 2);
    tcase_add_test(tests, the_tree_is_kept_until_it_is_cleared);
    tcase_add_loop_test(tests, any_table_serves_a_search_of_any_length, 0, 3);
    tcase_add_test(tests, a_depth_counts_the_provers_plies);
}
