/* What must hold in every kind of game: wide ones, lone ones, and those with luck. */
#include "support/ladder.h"
#include "support/nim.h"

#include <time.h>

static int redeal_and_fail(void *user, void *state, int viewer, uint64_t seed)
{
    memset(state, 1, sizeof(ladder));
    return -1;
}

START_TEST(a_failed_deal_leaves_the_record_as_it_was)
{
    bough_game game;
    make_ladder(&game, WITH_CARDS);
    game.redeal = redeal_and_fail;
    bough_record *record = record_of(&game, &(ladder){0});
    OK(bough_record_play(record, 2, &error));
    FAILS(bough_record_deal(record, 1, &error), BOUGH_ERROR_CALLBACK, "redeal()");
    ck_assert_uint_eq(bough_record_plies(record), 1);
    ck_assert_mem_eq(bough_record_state_at(record, 0), &(ladder){0}, sizeof(ladder));
    bough_record_destroy(record);
}

static int shuffle_as_it_lies(void *user, void *state, int viewer, uint64_t seed)
{
    ((ladder *)state)->cards[!viewer] ^= (uint8_t)bough_random_below(&seed, 2);
    return 0;
}

START_TEST(the_checker_finds_a_deal_that_depends_on_the_hidden_cards)
{
    bough_game game;
    make_ladder(&game, WITH_CARDS);
    OK(bough_check_game(&game, &(ladder){0}, NULL, &error));
    game.redeal = shuffle_as_it_lies;
    FAILS(bough_check_game(&game, &(ladder){0}, NULL, &error), BOUGH_ERROR_CALLBACK, "sort them");
}

static int many_moves(void *user, const void *state, bough_move *out, int capacity)
{
    for (int i = 0; i < capacity; i++)
        out[i] = 1 + (bough_move)i;
    return ((const nim *)state)->stones > 0 ? capacity : 0;
}

START_TEST(a_move_that_was_simulated_has_a_depth)
{
    bough_game game = nim_game();
    game.moves = many_moves;
    game.max_moves = 2000;
    bough_line best = search_state(&game, &(nim){30000, 0}, (bough_search){.nodes = 3000});
    ck_assert(best.visits > 0 && best.depth > 0);
}

START_TEST(a_rating_is_a_limit_in_a_match)
{
    bough_game game = nim_game();
    bough_search weak = {.size = sizeof weak, .elo = 700};
    bough_match match = {.size = sizeof match, .games = 4, .first = &weak, .second = &weak};
    OK(bough_play_match(&game, &(nim){30, 0}, &match, NULL, &error));
}

static int dawdle(void *user, const bough_record *record, uint64_t seed, bough_move *move)
{
    *move = 2;
    return nanosleep(&(struct timespec){.tv_nsec = 2000000}, NULL);
}

static int fail_to_say(void *user, const void *state, int player)
{
    return -1;
}

START_TEST(time_runs_out_for_a_lone_player_too)
{
    bough_game game;
    bough_search hurried = {.size = sizeof hurried, .clock_ms = 1};
    bough_match_result result = {.size = sizeof result};
    bough_match match = {.size = sizeof match,
                         .games = 2,
                         .first = &hurried,
                         .first_chooser = dawdle,
                         .second_chooser = dawdle};
    make_ladder(&game, ALONE);
    OK(bough_play_match(&game, &(ladder){0}, &match, &result, &error));
    ck_assert(result.time_losses == 1 && result.first_result == -1);
    make_ladder(&game, PLAIN);
    game.can_win = fail_to_say;
    FAILS(bough_play_match(&game, &(ladder){0}, &match, NULL, &error), BOUGH_ERROR_CALLBACK,
          "can_win()");
}

typedef struct tally {
    int windows, unspecified, events;
} tally;

static void count_bounds(void *user, const bough_trace_event *event)
{
    tally *t = user;
    if (event->kind != BOUGH_TRACE_LEAVE || event->ply < 2)
        return;
    t->events++;
    t->windows += event->alpha > -BOUGH_UNBOUNDED || event->beta < BOUGH_UNBOUNDED;
    t->unspecified += event->bound == BOUGH_UNSPECIFIED;
}

static tally trace_of(int kind, uint32_t algorithm)
{
    bough_game game;
    tally t = {0};
    make_ladder(&game, kind);
    game.evaluate = ladder_result;
    search_state(&game, &(ladder){0},
                 (bough_search){.algorithm = algorithm,
                                .depth = 5,
                                .nodes = 3000,
                                .user = &t,
                                .on_trace = count_bounds});
    ck_assert_int_gt(t.events, 0);
    return t;
}

START_TEST(a_trace_claims_only_the_windows_that_a_search_keeps)
{
    tally t = trace_of(PLAIN, BOUGH_SELECTIVE);
    ck_assert(2 * t.windows > t.events && t.unspecified == 0);
    const tally others[] = {trace_of(PLAIN, BOUGH_MONTE_CARLO), trace_of(PLAIN, BOUGH_PROOF_NUMBER),
                            trace_of(WITH_COINS, BOUGH_ALPHABETA)};
    for (int i = 0; i < COUNT_OF(others); i++)
        ck_assert(others[i].windows == 0 && others[i].unspecified == others[i].events);
}

void add_tests(TCase *tests)
{
    tcase_add_test(tests, a_failed_deal_leaves_the_record_as_it_was);
    tcase_add_test(tests, the_checker_finds_a_deal_that_depends_on_the_hidden_cards);
    tcase_add_test(tests, a_move_that_was_simulated_has_a_depth);
    tcase_add_test(tests, a_rating_is_a_limit_in_a_match);
    tcase_add_test(tests, time_runs_out_for_a_lone_player_too);
    tcase_add_test(tests, a_trace_claims_only_the_windows_that_a_search_keeps);
}
