/* Matches and their statistics. */
#include "arena/elo.h"
#include "support/nim.h"

#include <bough/checkers.h>

START_TEST(the_statistics_agree_with_a_hand_calculation)
{
    /* The mean is 0.75, and the variance of a pair 0.03125 plus 0.001375 from the prior. */
    bough_match_result r = {0};
    bough_rate_match((const uint32_t[]){0, 0, 25, 50, 25}, 0, 10, &r);
    ck_assert_double_eq_tol(r.elo, 190.85, 0.01);
    ck_assert_double_eq_tol(r.elo_low, 159.4, 0.1);
    ck_assert_double_eq_tol(r.elo_high, 225.4, 0.1);
    ck_assert_double_eq_tol(r.llr, 10.71, 0.01);
    ck_assert_int_eq(r.sprt, BOUGH_SPRT_PASSED);
    bough_rate_match((const uint32_t[]){25, 50, 25, 0, 0}, 0, 10, &r);
    ck_assert_int_eq(r.sprt, BOUGH_SPRT_FAILED);
    bough_rate_match((const uint32_t[]){0, 0, 0, 0, 1}, 0, 10, &r);
    ck_assert(r.sprt == BOUGH_SPRT_OPEN && r.elo_low < 0);
}

static const bough_engine_options small = {.size = sizeof small, .table_bytes = 64 << 10};

static bough_match_result play_checkers(bough_search first, bough_search second, bough_match match)
{
    bough_checkers_position start;
    bough_match_result result = {.size = sizeof result};
    first.size = second.size = sizeof first;
    match.size = sizeof match;
    match.first = &first;
    match.second = &second;
    match.first_engine = match.second_engine = &small;
    OK(bough_checkers_start(BOUGH_CHECKERS_ENGLISH, &start, &error));
    OK(bough_play_match(bough_checkers_game(BOUGH_CHECKERS_ENGLISH), &start, &match, &result,
                        &error));
    return result;
}

START_TEST(paired_openings_make_equals_equal)
{
    bough_match_result r = play_checkers((bough_search){.depth = 2}, (bough_search){.depth = 2},
                                         (bough_match){.games = 39});
    ck_assert(r.wins == r.losses && r.wins > 0 && r.wins + r.draws + r.losses == 40);
}

START_TEST(a_decided_test_ends_the_match)
{
    bough_match_result r = play_checkers((bough_search){.depth = 5}, (bough_search){.level = 1},
                                         (bough_match){.games = 1000, .stop_at_sprt = 1});
    ck_assert(r.sprt == BOUGH_SPRT_PASSED && r.wins + r.draws + r.losses < 100);
}

START_TEST(each_low_level_beats_the_one_below)
{
    bough_match_result r =
        play_checkers((bough_search){.level = (uint32_t)_i},
                      (bough_search){.level = (uint32_t)_i - 1}, (bough_match){.games = 60});
    ck_assert_int_gt(r.wins, r.losses);
}

static bough_status play_nim(const bough_allocator *allocator)
{
    bough_game game = nim_game();
    bough_search search = {.size = sizeof search, .depth = 2};
    bough_match match = {.size = sizeof match,
                         .games = 2,
                         .first = &search,
                         .second = &search,
                         .first_engine = &small,
                         .second_engine = &small,
                         .allocator = allocator};
    return bough_play_match(&game, &(nim){60, 0}, &match, NULL, &error);
}

START_TEST(any_allocation_may_fail)
{
    fail_each_allocation(play_nim);
}

void add_tests(TCase *tests)
{
    tcase_add_test(tests, the_statistics_agree_with_a_hand_calculation);
    tcase_add_test(tests, paired_openings_make_equals_equal);
    tcase_add_test(tests, a_decided_test_ends_the_match);
    tcase_add_loop_test(tests, each_low_level_beats_the_one_below, 2, 8);
    tcase_add_test(tests, any_allocation_may_fail);
}
