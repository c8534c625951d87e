/* The rules of the six variants, and their evaluation. */
#include "helpers.h"

/* Published counts, by Aart Bik, Ed Gilbert and Rein Halbersma. */
static const struct {
    int variant;
    uint32_t depth;
    const char *fen;
    uint64_t leaves;
} counts[] = {
    {ENGLISH, 8, NULL, 845931},
    {INTERNATIONAL, 7, NULL, 1049442},
    {RUSSIAN, 8, NULL, 929899},
    {BRAZILIAN, 8, NULL, 907830},
    {POOL, 8, NULL, 929896},
    {ITALIAN, 8, NULL, 828783},
    {INTERNATIONAL, 6, "W:W6-10:B41-45", 936311},
};

START_TEST(perft_matches_on_every_cpu_path)
{
    bough_checkers_position p = at(counts[_i].variant, counts[_i].fen);
    uint64_t nodes[2];
    for (int portable = 0; portable < 2; portable++) {
        setenv("BOUGH_CPU", portable ? "baseline" : "", 1);
        const bough_game *game = bough_checkers_game(counts[_i].variant);
        uint64_t leaves;
        OK(bough_perft(game, &p, counts[_i].depth, NULL, &leaves, &error));
        ck_assert_uint_eq(leaves, counts[_i].leaves);
        nodes[portable] = search_state(game, &p, (bough_search){.depth = 9}).nodes;
    }
    ck_assert_uint_eq(nodes[0], nodes[1]);
}

START_TEST(the_callbacks_keep_their_contracts)
{
    bough_checkers_position p = at(_i, NULL);
    OK(bough_check_game(bough_checkers_game(_i), &p, NULL, &error));
}

static const struct {
    int variant, count;
    const char *fen, *move, *after;
} captures[] = {
    {ENGLISH, 2, "B:W6,7,14,15:B2", "2x9x18", "W:W7,15:B18"},
    {INTERNATIONAL, 1, "W:W48:B32,33,42,43", "48x48", "B:W48:B"},
    {ENGLISH, 1, "B:W14,15,22,23:BK10", "10x10", "W:W:BK10"},
    {RUSSIAN, 3, "W:Wc1:Bb2,d2,b4,d4,f4", "c1:e3:g5", "B:Wg5:Bb2,b4,d4"},
    {RUSSIAN, 3, "W:Wc1:Bb2,d2,b4,d4,f4", "c1:a3:c5:e3:g5", "B:Wg5:Bd2"},
    {ENGLISH, 1, "B:W26,27:B22", "22x31", "W:W27:BK31"},
    {RUSSIAN, 2, "W:Wb6:Bc7,f6", "b6:h4", "B:WKh4:B"},
    {BRAZILIAN, 1, "W:Wb6:Bc7,e7", "b6xf6", "B:Wf6:B"},
    {POOL, 1, "W:W9:B6,11", "9x2", "B:WK2:B11"},
    {INTERNATIONAL, 8, "W:WK46:B41", "46x5", "B:WK5:B"},
    {ITALIAN, 1, "W:W30:BK27", "30-26", "B:W26:BK27"},
};

START_TEST(captures_follow_each_variant)
{
    bough_checkers_position p = at(captures[_i].variant, captures[_i].fen);
    bough_move moves[BOUGH_CHECKERS_MAX_MOVES];
    ck_assert_int_eq(bough_checkers_moves(&p, moves), captures[_i].count);
    play(&p, captures[_i].move);
    ck_assert_str_eq(fen_of(&p), captures[_i].after);
}

START_TEST(a_side_without_a_move_has_lost)
{
    bough_checkers_position p = at(ENGLISH, _i ? "W:W29:B22,25" : "W:W:BK7");
    bough_line best = search_state(bough_checkers_game(ENGLISH), &p, (bough_search){.depth = 1});
    ck_assert(best.length == 0 && best.verdict == BOUGH_LOSS);
}

START_TEST(a_man_resets_the_count)
{
    bough_checkers_position p = at(ENGLISH, "B:WK32,21:BK1,4:H79");
    play(&p, _i ? "4-8" : "1-6");
    ck_assert_int_eq(bough_checkers_game(ENGLISH)->over(NULL, &p),
                     _i ? BOUGH_GOES_ON : BOUGH_DRAW_CLAIMABLE);
}

/* The kings shuffle. */
static const struct {
    int variant, plies;
    const char *fen, *shuffle[4];
} draws[] = {
    {ITALIAN, 80, "W:WK29:BK4", {"29-25", "4-8", "25-29", "8-4"}},
    {INTERNATIONAL, 50, "W:WK47,K48:BK3,K4", {"47-42", "4-10", "42-47", "10-4"}},
    {INTERNATIONAL, 32, "W:WK47,49,50:BK4", {"47-42", "4-10", "42-47", "10-4"}},
    {INTERNATIONAL, 10, "W:WK47,50:BK4", {"47-42", "4-10", "42-47", "10-4"}},
    {RUSSIAN, 30, "W:WKc1,a3:BKf8,h6", {"c1-d2", "f8-e7", "d2-c1", "e7-f8"}},
    {RUSSIAN, 10, "W:WKc1,a3:BKd8", {"c1-d2", "d8-c7", "d2-c1", "c7-d8"}},
    {BRAZILIAN, 10, "W:WKc1,a3,g1:BKh8", {"c1-d2", "h8-g7", "d2-c1", "g7-h8"}},
    {POOL, 26, "W:WK30,K31,K32:BK2", {"30-26", "2-6", "26-30", "6-2"}},
};

START_TEST(each_draw_comes_at_its_move)
{
    bough_checkers_position p = at(draws[_i].variant, draws[_i].fen);
    for (int ply = 0; ply < draws[_i].plies; ply++) {
        ck_assert_msg(!bough_checkers_draw_rule(&p), "drawn after %d plies", ply);
        play(&p, draws[_i].shuffle[ply % 4]);
    }
    ck_assert_ptr_nonnull(bough_checkers_draw_rule(&p));
}

/* Men move in between, so the count of king moves cannot be what draws. */
START_TEST(russian_endings_count_past_the_moves_of_men)
{
    static const char *const shuffle[] = {"c1-d2", "d8-c7", "d2-c1", "c7-d8"};
    bough_checkers_position p = at(RUSSIAN, "W:WKc1,a1:BKd8,h8");
    for (int ply = 0, shuffled = 0; ply < 60; ply++) {
        ck_assert_ptr_null(bough_checkers_draw_rule(&p));
        const char *men[] = {"a1-b2", "h8-g7", "b2-a3", "g7-f6"};
        bool man_moves = ply == 16 || ply == 17 || ply == 38 || ply == 39;
        play(&p, man_moves ? men[ply % 2 + 2 * (ply > 20)] : shuffle[shuffled++ % 4]);
    }
    ck_assert_str_eq(bough_checkers_draw_rule(&p), "30 moves without a capture or a crowning");
}

static void check_evaluation(const bough_checkers_position *p)
{
    int variant = bough_checkers_variant(p);
    int squares = variant == INTERNATIONAL ? 50 : 32;
    char fen[400] = {"BW"[bough_checkers_player(p)], ':', 'W'};
    for (int square = 1, owner; square <= squares; square++) {
        int piece = bough_checkers_piece_at(p, square, &owner);
        if (piece)
            sprintf(fen + strlen(fen), ":%c%s%d", "BW"[owner],
                    piece == BOUGH_CHECKERS_KING ? "K" : "", squares + 1 - square);
    }
    bough_checkers_position turned = at(variant, fen);
    bough_score total = 0;
    bough_score term;
    for (uint32_t i = 0; bough_checkers_term(p, i, &term); i++)
        total += term;
    REQUIRE(total == bough_checkers_game(variant)->evaluate(NULL, &turned, BOUGH_CHECKERS_BLACK),
            "%s", fen_of(p));
}

START_TEST(the_evaluation_is_symmetric_and_the_sum_of_its_terms)
{
    wander(_i, 40, check_evaluation);
}

START_TEST(the_four_terms_count_what_they_say)
{
    /* White: two in the centre, of which 18 heads a triangle; one on the back row; 21 on an edge.
     */
    bough_checkers_position p = at(ENGLISH, "W:W15,18,21,22,23,30:B6");
    bough_checkers_position one = at(ENGLISH, "W:W14,31:B6");
    for (uint32_t i = 0; i < 4; i++) {
        bough_score score, unit;
        bough_checkers_term(&p, i, &score);
        bough_checkers_term(&one, i, &unit);
        ck_assert(unit > 0 && score == unit * ((const int[]){5, 2, 1, 3})[i]);
    }
}

static bough_score refuse_pending_captures(void *user, const void *state, int player)
{
    const bough_game *game = bough_checkers_game(bough_checkers_variant(state));
    REQUIRE(!game->forced(user, state), "%s was evaluated", fen_of(state));
    return game->evaluate(user, state, player);
}

START_TEST(selective_never_stops_at_a_pending_capture)
{
    bough_game game = *bough_checkers_game(_i);
    bough_checkers_position p = at(_i, NULL);
    game.evaluate = refuse_pending_captures;
    ck_assert_int_eq(search_state(&game, &p, (bough_search){.depth = 9}).depth, 9);
}

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, perft_matches_on_every_cpu_path, 0, COUNT_OF(counts));
    tcase_add_loop_test(tests, the_callbacks_keep_their_contracts, 0, VARIANTS);
    tcase_add_loop_test(tests, captures_follow_each_variant, 0, COUNT_OF(captures));
    tcase_add_loop_test(tests, a_side_without_a_move_has_lost, 0, 2);
    tcase_add_loop_test(tests, a_man_resets_the_count, 0, 2);
    tcase_add_loop_test(tests, each_draw_comes_at_its_move, 0, COUNT_OF(draws));
    tcase_add_test(tests, russian_endings_count_past_the_moves_of_men);
    tcase_add_loop_test(tests, the_evaluation_is_symmetric_and_the_sum_of_its_terms, 0, VARIANTS);
    tcase_add_test(tests, the_four_terms_count_what_they_say);
    tcase_add_loop_test(tests, selective_never_stops_at_a_pending_capture, 0, VARIANTS);
}
