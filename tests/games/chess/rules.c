/* The rules of chess. */
#include "helpers.h"

/* Published counts, from the Chess Programming Wiki. */
static const struct {
    const char *fen;
    uint32_t depth;
    uint64_t leaves;
} counts[] = {
    {START, 5, 4865609},
    {KIWIPETE, 4, 4085603},
    {"8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - - 0 1", 6, 11030083},
    {"r3k2r/Pppp1ppp/1b3nbN/nP6/BBP1P3/q4N2/Pp1P2PP/R2Q1RK1 w kq - 0 1", 4, 422333},
    {"rnbq1k1r/pp1Pbppp/2p5/8/2B5/8/PPP1NnPP/RNBQK2R w KQ - 1 8", 4, 2103487},
    {"bqnb1rkr/pp3ppp/3ppn2/2p5/5P2/P2P4/NPP1P1PP/BQ1BNRKR w HFhf - 2 9", 4, 326672},
    {"2nnrbkr/p1qppppp/8/1ppb4/6PP/3PP3/PPP2P2/BQNNRBKR w HEhe - 1 9", 4, 667366},
    {"R6R/3Q4/1Q4Q1/4Q3/2Q4Q/Q4Q2/pp1Q4/kBNN1KB1 w - - 0 1", 1, 218},
    {"8/8/8/K2pP2r/8/8/8/7k w - d6 0 2", 1, 6},
};

START_TEST(perft_matches_on_every_cpu_path)
{
    bough_chess_position p = at(counts[_i].fen);
    for (int portable = 0; portable < 2; portable++) {
        uint64_t leaves;
        setenv("BOUGH_CPU", portable ? "baseline" : "", 1);
        OK(bough_perft(bough_chess_game(), &p, counts[_i].depth, NULL, &leaves, &error));
        ck_assert_uint_eq(leaves, counts[_i].leaves);
    }
}

START_TEST(both_cpu_paths_search_alike)
{
    bough_chess_position p = at(KIWIPETE);
    bough_line fast = search_state(bough_chess_game(), &p, (bough_search){.depth = 9});
    setenv("BOUGH_CPU", "baseline", 1);
    bough_line portable = search_state(bough_chess_game(), &p, (bough_search){.depth = 9});
    ck_assert(fast.nodes == portable.nodes && fast.score == portable.score);
}

START_TEST(the_callbacks_keep_their_contracts)
{
    bough_chess_position p = at(counts[_i].fen);
    bough_game_check options = {.size = sizeof options, .games = 6};
    OK(bough_check_game(bough_chess_game(), &p, &options, &error));
}

static const char dance[] = "d7d5 g1f3 g8h8 f3g1 h8g8 g1f3 g8h8 f3g1 h8g8";

static const struct {
    const char *fen, *moves;
    uint32_t ending;
    int winner;
} endings[] = {
    {"7k/8/6K1/8/8/8/8/R7 w - - 99 120", "a1a8", BOUGH_ENDING_NO_MOVES, 0},
    {"7k/8/6K1/8/8/8/8/R7 w - - 99 120", "a1a2", BOUGH_ENDING_CLAIM, -1},
    {"7k/8/6K1/8/8/8/8/R7 w - - 50 120", "a1a2", BOUGH_ENDING_NONE, -1},
    {"4r1k1/3p4/8/4P3/8/8/8/4K1N1 b - - 0 1", dance, BOUGH_ENDING_REPETITION, -1},
    {"r5k1/3p4/8/4P3/8/8/8/4K1N1 b - - 0 1", dance, BOUGH_ENDING_NONE, -1},
    {"7k/8/6K1/8/8/8/8/5Q2 w - -", "Qf7", BOUGH_ENDING_NO_MOVES, -1},
    {"7k/8/8/8/8/8/8/KN6 w - -", "", BOUGH_ENDING_RULE, -1},
    {"5b1k/8/8/8/8/8/8/K1B5 w - -", "", BOUGH_ENDING_RULE, -1},
    {"4b2k/8/8/8/8/8/8/K1B5 w - -", "", BOUGH_ENDING_NONE, -1},
    {"6nk/8/8/8/8/8/8/KN6 w - -", "", BOUGH_ENDING_NONE, -1},
};

START_TEST(games_end_by_the_rules)
{
    bough_record *record = after(endings[_i].fen, endings[_i].moves);
    bough_outcome outcome = {.size = sizeof outcome};
    OK(bough_record_outcome(record, &outcome, &error));
    ck_assert(outcome.ending == endings[_i].ending && outcome.winner == endings[_i].winner);
    bough_record_destroy(record);
}

static void expect_mate_in(bough_engine *engine, const bough_record *record, uint32_t algorithm,
                           int plies, bough_line *best)
{
    bough_search search = {
        .size = sizeof search, .algorithm = algorithm, .depth = algorithm ? 6 : 16};
    OK(bough_engine_search(engine, record, &search, best, &error));
    ck_assert_int_eq(best->verdict == BOUGH_LOSS ? -(int)best->distance : (int)best->distance,
                     plies);
    ck_assert(plies || best->score == 0);
}

START_TEST(a_kept_table_counts_mates_and_the_clock_rightly)
{
    uint32_t algorithm = ((const uint32_t[]){BOUGH_SELECTIVE, BOUGH_ALPHABETA, BOUGH_SOLVE})[_i];
    bough_record *record = after("6k1/8/8/5K2/8/8/8/R7 w - - 0 1", "");
    bough_engine *engine;
    bough_line best = {.size = sizeof best};
    OK(bough_engine_create(bough_chess_game(), NULL, &engine, &error));
    for (int plies = 5; plies > 0; plies--) {
        expect_mate_in(engine, record, algorithm, plies % 2 ? plies : -plies, &best);
        OK(bough_record_play(record, best.move, &error));
    }
    for (int round = 0; round < 4; round++) {
        bough_chess_position p =
            at(round % 2 ? "6k1/8/8/5K2/8/8/8/R7 w - - 95 90" : "6k1/8/8/5K2/8/8/8/R7 w - - 96 90");
        bough_record_restart(record, &p);
        expect_mate_in(engine, record, algorithm, round % 2 ? 5 : 0, &best);
    }
    bough_engine_destroy(engine);
    bough_record_destroy(record);
}

START_TEST(a_piece_says_what_it_attacks)
{
    bough_chess_position p = at(KIWIPETE);
    ck_assert_uint_eq(bough_chess_attacks(&p, 36), 1ULL << 51 | 1ULL << 53 | 1ULL << 46);
    ck_assert_uint_eq(bough_chess_attacks(&p, 25), 1ULL << 18);
    ck_assert_uint_eq(bough_chess_attacks(&p, 64), 0);
}

START_TEST(chess960_has_960_starts)
{
    static char ranks[BOUGH_CHESS_960_STARTS][9];
    for (int i = 0; i < BOUGH_CHESS_960_STARTS; i++) {
        bough_chess_position p;
        bough_chess_start_960((uint32_t)i, &p);
        REQUIRE(strstr(fen_of(&p), " w KQkq "), "start %d cannot castle", i);
        memcpy(ranks[i], fen_of(&p), 8);
        REQUIRE((strchr(ranks[i], 'b') - strrchr(ranks[i], 'b')) % 2, "%s has one colour of bishop",
                ranks[i]);
        for (int k = 0; k < i; k++)
            REQUIRE(strcmp(ranks[k], ranks[i]) != 0, "%s comes twice", ranks[i]);
    }
    ck_assert_str_eq(ranks[518], "rnbqkbnr");
    ck_assert_str_eq(ranks[959], "rkrnnqbb");
}

void add_tests(TCase *tests)
{
    tcase_add_test(tests, chess960_has_960_starts);
    tcase_add_loop_test(tests, perft_matches_on_every_cpu_path, 0, COUNT_OF(counts));
    tcase_add_test(tests, both_cpu_paths_search_alike);
    tcase_add_loop_test(tests, the_callbacks_keep_their_contracts, 0, COUNT_OF(counts));
    tcase_add_loop_test(tests, games_end_by_the_rules, 0, COUNT_OF(endings));
    tcase_add_loop_test(tests, a_kept_table_counts_mates_and_the_clock_rightly, 0, 3);
    tcase_add_test(tests, a_piece_says_what_it_attacks);
}
