/* Matches and their statistics. */
#include "arena/elo.h"
#include "support/nim.h"

#include <bough/checkers.h>
#include <bough/chess.h>

#include <math.h>
#include <time.h>

static bough_match_result rate(match_totals t)
{
    bough_match_result r = {0};
    t.at_stake = 4;
    for (int h = 0; h <= 4; h++)
        t.distinct += t.rounds[h];
    bough_rate_match(&t, 0, 10, &r);
    return r;
}

START_TEST(the_statistics_agree_with_a_hand_calculation)
{
    /* The mean is 0.75, and the variance of a pair 0.03125 plus 0.001375 from the prior. */
    bough_match_result r = rate((match_totals){.rounds = {0, 0, 25, 50, 25}});
    ck_assert_double_eq_tol(r.elo, 190.85, 0.01);
    ck_assert_double_eq_tol(r.elo_low, 159.4, 0.1);
    ck_assert_double_eq_tol(r.elo_high, 225.4, 0.1);
    ck_assert_int_eq(rate((match_totals){.rounds = {0, 0, 50, 100, 50}}).sprt, BOUGH_SPRT_PASSED);
    ck_assert_int_eq(rate((match_totals){.rounds = {50, 100, 50, 0, 0}}).sprt, BOUGH_SPRT_FAILED);
    r = rate((match_totals){.rounds = {0, 0, 0, 0, 1}});
    ck_assert(r.sprt == BOUGH_SPRT_OPEN && r.elo_low < 0);
    /* As fishtest's pentanomial test gives. */
    ck_assert_double_eq_tol(rate((match_totals){.rounds = {0, 0, 0, 20, 0}}).llr, 0.57, 0.005);
}

/* Pairs of independent games, most of them drawn, at exactly the Elo of one hypothesis. */
START_TEST(the_sequential_test_errs_one_time_in_twenty)
{
    enum { TESTS = 300, ELO1 = 60 };
    double wins = _i ? 1 / (1 + pow(10, -ELO1 / 400.0)) - 0.35 : 0.15;
    uint64_t seed = 3;
    int wrong = 0;
    for (int test = 0; test < TESTS; test++) {
        match_totals t = {.at_stake = 4};
        bough_match_result r = {0};
        while (!r.sprt) {
            int half_points = 0;
            for (int game = 0; game < 2; game++) {
                double draw = bough_random_below(&seed, 1000000) / 1e6;
                half_points += (draw < wins) + (draw < wins + 0.7);
            }
            t.rounds[half_points]++;
            t.distinct++;
            bough_rate_match(&t, 0, ELO1, &r);
        }
        wrong += r.sprt == (_i ? BOUGH_SPRT_FAILED : BOUGH_SPRT_PASSED);
    }
    ck_assert_msg(wrong > TESTS / 100 && wrong < TESTS * 8 / 100, "%d wrong", wrong);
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
    ck_assert(r.sprt == BOUGH_SPRT_PASSED && r.wins + r.draws + r.losses < 300);
}

/* The deeper levels would take minutes under a sanitizer. */
#ifdef __SANITIZE_ADDRESS__
enum { TESTED_LEVELS = 5 };
#else
enum { TESTED_LEVELS = 7 };
#endif

START_TEST(each_low_level_beats_the_one_below)
{
    bough_match_result r =
        play_checkers((bough_search){.level = (uint32_t)_i},
                      (bough_search){.level = (uint32_t)_i - 1}, (bough_match){.games = 60});
    ck_assert_int_gt(r.wins, r.losses);
}

START_TEST(repeated_games_count_once)
{
    bough_checkers_position openings[2];
    OK(bough_checkers_start(BOUGH_CHECKERS_ENGLISH, &openings[0], &error));
    OK(bough_checkers_read_fen("W:W21-32:B1-10,12,15", BOUGH_CHECKERS_ENGLISH, &openings[1],
                               &error));
    bough_match_result r =
        play_checkers((bough_search){.nodes = 300}, (bough_search){.nodes = 330},
                      (bough_match){.games = 20, .openings = openings, .opening_count = 2});
    ck_assert(r.wins + r.draws + r.losses == 4 && r.repeated == 16 && r.elo_low < 0 &&
              r.elo_high > 0);
}

START_TEST(the_default_level_is_the_top_level)
{
    bough_game game = nim_game();
    bough_search plain = {.size = sizeof plain, .nodes = 40};
    bough_search top = {.size = sizeof top, .nodes = 40, .level = BOUGH_MAX_LEVEL};
    bough_match match = {.size = sizeof match,
                         .first = &plain,
                         .second = &top,
                         .first_engine = &small,
                         .second_engine = &small};
    bough_match_result r = {.size = sizeof r};
    OK(bough_play_match(&game, &(nim){60, 0}, &match, &r, &error));
    ck_assert(r.wins == 50 && r.losses == 50);
}

static int dawdle(void *user, const bough_record *record, uint64_t seed, bough_move *move)
{
    bough_move moves[BOUGH_CHESS_MAX_MOVES];
    bough_chess_moves(bough_record_state(record), moves);
    *move = moves[0];
    return nanosleep(&(struct timespec){.tv_nsec = 3000000}, NULL);
}

START_TEST(time_that_runs_out_against_a_bare_king_draws)
{
    bough_chess_position start;
    bough_search hurried = {.size = sizeof hurried, .clock_ms = 1};
    bough_match match = {.size = sizeof match,
                         .games = 2,
                         .first = &hurried,
                         .first_chooser = dawdle,
                         .second_chooser = dawdle,
                         .openings = &start,
                         .opening_count = 1};
    bough_match_result r = {.size = sizeof r};
    OK(bough_chess_read_fen("4k3/8/8/8/8/8/8/Q3K3 w", 0, &start, &error));
    OK(bough_play_match(bough_chess_game(), NULL, &match, &r, &error));
    ck_assert(r.time_losses == 2 && r.draws == 1 && r.losses == 1);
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
    tcase_add_loop_test(tests, the_sequential_test_errs_one_time_in_twenty, 0, 2);
    tcase_add_test(tests, repeated_games_count_once);
    tcase_add_test(tests, the_default_level_is_the_top_level);
    tcase_add_test(tests, time_that_runs_out_against_a_bare_king_draws);
    tcase_add_test(tests, paired_openings_make_equals_equal);
    tcase_add_test(tests, a_decided_test_ends_the_match);
    tcase_add_loop_test(tests, each_low_level_beats_the_one_below, 2, TESTED_LEVELS + 1);
    tcase_add_test(tests, any_allocation_may_fail);
}
