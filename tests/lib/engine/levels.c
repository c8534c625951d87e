/* Levels and ratings, and what else an engine tells a player. */
#include "support/nim.h"
#include "support/testing.h"
#include "support/won_endings.h"

static const char lasker[] = "rn3rk1/pbppq1pp/1p2pb2/4N2Q/3PN3/3B4/PPP2PPP/R3K2R w KQ - 7 11";

static bough_chess_position position_of(const char *fen)
{
    bough_chess_position p;
    OK(bough_chess_read_fen(fen, BOUGH_CHESS_STANDARD, &p, &error));
    return p;
}

START_TEST(a_low_level_finishes_a_won_ending)
{
    for (uint32_t level = 3; level <= 4; level++)
        ck_assert_msg(level_wins_ending(level, _i, level), "level %u", level);
}

/* In Nim, unlike chess, the engine at full strength first studies the game. */
START_TEST(a_level_is_its_rating)
{
    bough_chess_position p = position_of(lasker);
    bough_game untuned = nim_game();
    nim pile = {11, 0};
    const bough_game *game = _i ? &untuned : bough_chess_game();
    const void *state = _i ? (const void *)&pile : &p;
    ck_assert_uint_eq(bough_level_elo(6), 1760); /* as doc/benchmarks.md measures it */
    ck_assert(bough_level_elo(0) == 0 && bough_level_elo(BOUGH_MAX_LEVEL + 1) == 0);
    for (uint32_t level = 1; level <= BOUGH_MAX_LEVEL; level++) {
        bough_search by_level = {.level = level, .nodes = 2000, .seed = 7};
        bough_search by_elo = {.elo = bough_level_elo(level), .nodes = 2000, .seed = 7};
        bough_line a = search_state(game, state, by_level);
        bough_line b = search_state(game, state, by_elo);
        ck_assert(a.move == b.move && a.score == b.score && a.nodes == b.nodes);
        ck_assert_uint_gt(bough_level_elo(level), bough_level_elo(level - 1));
    }
}

START_TEST(a_rating_between_two_levels_plays_between_them)
{
    bough_checkers_position start;
    bough_engine_options small = {.size = sizeof small, .table_bytes = 64 << 10};
    uint32_t half_way = (bough_level_elo(2) + bough_level_elo(3)) / 2;
    bough_search between = {.size = sizeof between, .elo = half_way};
    bough_search level = {.size = sizeof level, .level = 2 + (uint32_t)_i};
    bough_match match = {.size = sizeof match,
                         .games = 200,
                         .first = &between,
                         .second = &level,
                         .first_engine = &small,
                         .second_engine = &small};
    bough_match_result r = {.size = sizeof r};
    between.nodes = level.nodes = 1000;
    OK(bough_checkers_start(BOUGH_CHECKERS_ENGLISH, &start, &error));
    OK(bough_play_match(bough_checkers_game(BOUGH_CHECKERS_ENGLISH), &start, &match, &r, &error));
    ck_assert(_i ? r.elo_high < 0 : r.elo_low > 0);
}

START_TEST(a_search_fills_the_table_and_refuses_a_rating_off_the_scale)
{
    bough_chess_position p = position_of(lasker);
    bough_record *record = record_of(bough_chess_game(), &p);
    bough_engine_options options = {.size = sizeof options, .table_bytes = 16 << 10};
    bough_search search = {.size = sizeof search, .nodes = 20000};
    bough_engine *engine;
    OK(bough_engine_create(bough_chess_game(), &options, &engine, &error));
    ck_assert_uint_eq(bough_engine_table_use(engine), 0);
    OK(bough_engine_search(engine, record, &search, NULL, &error));
    ck_assert_uint_gt(bough_engine_table_use(engine), 900);
    OK(bough_engine_clear(engine, &error));
    ck_assert_uint_eq(bough_engine_table_use(engine), 0);
    search.elo = BOUGH_MIN_ELO - 1;
    FAILS(bough_engine_search(engine, record, &search, NULL, &error), BOUGH_ERROR_ARGUMENT,
          "rating");
    bough_engine_destroy(engine);
    bough_record_destroy(record);
}

START_TEST(proof_numbers_find_a_long_mate_in_few_nodes)
{
    bough_chess_position p = position_of(lasker);
    const bough_game *chess = bough_chess_game();
    bough_line win = search_state(
        chess, &p, (bough_search){.algorithm = BOUGH_PROOF_NUMBER, .depth = 13, .nodes = 20000});
    ck_assert(win.proven && win.verdict == BOUGH_WIN && win.distance == 13 && win.length == 13);
    bough_record *record = record_of(chess, &p);
    bough_outcome outcome = {.size = sizeof outcome};
    for (uint32_t i = 0; i < win.length; i++)
        OK(bough_record_play(record, win.moves[i], &error));
    OK(bough_record_outcome(record, &outcome, &error));
    ck_assert(outcome.ending == BOUGH_ENDING_NO_MOVES && outcome.winner == BOUGH_CHESS_WHITE);
    bough_record_destroy(record);
}

START_TEST(a_network_scores_a_position_as_a_search_does)
{
    const bough_game *chess = bough_chess_game();
    bough_chess_position p = position_of(lasker);
    bough_network *network;
    bough_score score;
    bough_line best =
        search_state(chess, &p, (bough_search){.algorithm = BOUGH_MINIMAX, .depth = 1});
    chess->play(chess->user, &p, best.move);
    OK(bough_network_from_memory(chess, chess->network, chess->network_size, NULL, &network,
                                 &error));
    OK(bough_network_evaluate(network, chess, &p, BOUGH_CHESS_WHITE, &score, &error));
    ck_assert_int_eq(score, best.score);
    FAILS(bough_network_evaluate(network, chess, &p, 2, &score, &error), BOUGH_ERROR_ARGUMENT,
          "no such player");
    bough_network_destroy(network);
}

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_low_level_finishes_a_won_ending, 0, WON_ENDINGS);
    tcase_add_loop_test(tests, a_level_is_its_rating, 0, 2);
    tcase_add_loop_test(tests, a_rating_between_two_levels_plays_between_them, 0, 2);
    tcase_add_test(tests, a_search_fills_the_table_and_refuses_a_rating_off_the_scale);
    tcase_add_test(tests, proof_numbers_find_a_long_mate_in_few_nodes);
    tcase_add_test(tests, a_network_scores_a_position_as_a_search_does);
}
