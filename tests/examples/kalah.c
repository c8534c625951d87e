/* The Kalah tutorial's game, whose callbacks are taken straight from its file. */
#define main kalah_main
#include "../../examples/tutorial/kalah.c" /* NOLINT(bugprone-suspicious-include) */
#undef main

#include "support/testing.h"

START_TEST(three_pits_of_two_seeds)
{
    board b = start(3, 2);
    bough_line best = search_state(&kalah, &b, (bough_search){.algorithm = (uint32_t)_i});
    ck_assert(best.score == 4 && best.move == 1 && best.proven);
    for (bough_move pit = 0; pit < 3; pit++) {
        bough_search one_pit = {
            .algorithm = (uint32_t)_i, .root_moves = &pit, .root_move_count = 1};
        ck_assert_int_eq(search_state(&kalah, &b, one_pit).score, ((const int[]){-8, 4, 0})[pit]);
    }
}

START_TEST(the_callbacks_keep_their_contracts)
{
    board b = start(6, 4);
    OK(bough_check_game(&kalah, &b, NULL, &error));
}

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, three_pits_of_two_seeds, 0, 4);
    tcase_add_test(tests, the_callbacks_keep_their_contracts);
}
