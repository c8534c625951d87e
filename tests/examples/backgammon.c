/* The backgammon tutorial's rules. tests/bench compares them with gnubg's. */
#define main tutorial_main
#include "../../examples/tutorial/backgammon.c" /* NOLINT(bugprone-suspicious-include) */
#undef main

#include "support/testing.h"

static uint64_t leaves_of(board b, uint32_t depth)
{
    uint64_t leaves;
    OK(bough_perft(&backgammon, &b, depth, NULL, &leaves, &error));
    return leaves;
}

START_TEST(the_start_has_the_published_counts_of_plays)
{
    static const int counts[][2] = {{11, 42}, {22, 75}, {65, 7}};
    ck_assert_uint_eq(leaves_of(start, 2), 447);
    for (int i = 0; i < COUNT_OF(counts); i++) {
        board rolled = start;
        play(NULL, &rolled, (bough_move)counts[i][0]);
        ck_assert_uint_eq(leaves_of(rolled, 1), counts[i][1]);
    }
    OK(bough_check_game(&backgammon, &start, &(bough_game_check){sizeof(bough_game_check), 10},
                        &error));
}

START_TEST(of_two_dice_that_exclude_each_other_the_higher_is_played)
{
    board b = {.at = {{[OFF] = 14, [24] = 1}, {[OFF] = 13, [BAR - 13] = 2}}, .dice = {6, 5}};
    bough_move move;
    ck_assert_uint_eq(leaves_of(b, 1), 1);
    OK(read_move(&b, "24/18", &move, &error));
    FAILS(read_move(&b, "24/19", &move, &error), BOUGH_ERROR_ILLEGAL_MOVE, "no legal play");
}

void add_tests(TCase *tests)
{
    tcase_add_test(tests, the_start_has_the_published_counts_of_plays);
    tcase_add_test(tests, of_two_dice_that_exclude_each_other_the_higher_is_played);
}
