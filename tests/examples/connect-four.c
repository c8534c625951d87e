/* The Connect Four tutorial's game, whose callbacks are taken straight from its file. */
#define main connect_four_main
#include "../../examples/tutorial/connect-four.c" /* NOLINT(bugprone-suspicious-include) */
#undef main

#include "support/testing.h"

static bough_line search_after(const char *columns, bough_game game, bough_search search)
{
    board b = empty_board;
    for (; *columns; columns++)
        play(NULL, &b, (bough_move)(*columns - '1'));
    return search_state(&game, &b, search);
}

/* In these, `_i` is the tutorial's step. */
START_TEST(a_lost_game_is_lost_as_late_as_possible)
{
    for (uint32_t algorithm = BOUGH_SELECTIVE; algorithm <= BOUGH_ALPHABETA; algorithm++)
        for (uint32_t depth = 2; depth <= 6; depth++)
            ck_assert_int_eq(search_after("443374737", game_at_step(_i),
                                          (bough_search){.algorithm = algorithm, .depth = depth})
                                     .move +
                                 1,
                             7);
}

START_TEST(a_win_is_taken_and_the_seed_chooses_which)
{
    unsigned seen = 0;
    for (uint64_t seed = 0; seed < 24; seed++) {
        bough_search search = {
            .algorithm = (uint32_t)seed % 4, .depth = 1 + (uint32_t)seed / 4, .seed = seed};
        bough_move move = search_after("445566", game_at_step(_i), search).move;
        ck_assert_int_eq(move, search_after("445566", game_at_step(_i), search).move);
        seen |= 2U << move;
    }
    ck_assert_int_eq(seen, 1 << 3 | 1 << 7);
}

START_TEST(a_proven_draw_ends_the_deepening)
{
    for (uint32_t algorithm = 0; algorithm <= BOUGH_SOLVE; algorithm++) {
        bough_line best = search_after("23163416124767223154467471272416755633", game_at_step(_i),
                                       (bough_search){.algorithm = algorithm});
        ck_assert(best.verdict == BOUGH_DRAW && best.proven && best.depth <= 5);
    }
}

START_TEST(the_callbacks_keep_their_contracts)
{
    bough_game game = game_at_step(_i);
    OK(bough_check_game(&game, &empty_board, NULL, &error));
}

START_TEST(the_solver_agrees_with_alphabeta_on_the_bare_rules)
{
    bough_game bare = game_at_step(1);
    bough_game helped = game_to_solve();
    bare.flags = BOUGH_MARGIN_COUNTS;
    for (uint64_t seed = 0, solved = 0; solved < 100;) {
        board b = empty_board;
        bough_move columns[COLUMNS];
        for (int open; b.stones < 28 && (open = moves(NULL, &b, columns, COLUMNS));)
            play(NULL, &b, columns[bough_random_below(&seed, (uint32_t)open)]);
        if (b.lost)
            continue;
        ck_assert_int_eq(
            search_state(&helped, &b, (bough_search){.algorithm = BOUGH_SOLVE}).score,
            search_state(&bare, &b, (bough_search){.algorithm = BOUGH_ALPHABETA}).score);
        solved++;
    }
}

static int has_threat_pending(void *user, const void *state)
{
    const board *b = state;
    return ((b->my_threats | b->their_threats) & playable(b)) != 0;
}

/* Here every move is legal in a forced position, and most of them lead to another. */
START_TEST(forced_positions_do_not_explode)
{
    bough_game game = game_at_step(3);
    game.forced = has_threat_pending;
    ck_assert_int_eq(
        search_after("443374737", game, (bough_search){.depth = 2, .nodes = 20000}).depth, 2);
}

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_lost_game_is_lost_as_late_as_possible, 1, STEPS + 1);
    tcase_add_loop_test(tests, a_win_is_taken_and_the_seed_chooses_which, 1, STEPS + 1);
    tcase_add_loop_test(tests, a_proven_draw_ends_the_deepening, 1, STEPS + 1);
    tcase_add_loop_test(tests, the_callbacks_keep_their_contracts, 1, STEPS + 1);
    tcase_add_test(tests, forced_positions_do_not_explode);
    tcase_add_test(tests, the_solver_agrees_with_alphabeta_on_the_bare_rules);
}
