/* Hidden cards, on the trick-taking tutorial. */
#define main tutorial_main
#include "../../examples/tutorial/tricks.c" /* NOLINT(bugprone-suspicious-include) */
#undef main

#include "support/testing.h"

static bough_line think(bough_engine *engine, const table *t, uint32_t level)
{
    bough_record *record = record_of(&game, t);
    bough_search search = {.size = sizeof search, .nodes = 3000, .level = level};
    bough_line best = {.size = sizeof best};
    OK(bough_engine_search(engine, record, &search, &best, &error));
    bough_record_destroy(record);
    return best;
}

/* One engine has played every seat, and so has seen all the cards. The other has seen none. */
START_TEST(states_that_look_alike_give_the_same_search)
{
    bough_engine_options small = {.size = sizeof small,
                                  .table_bytes = (uint64_t)8192 << 4 * (_i % 2)};
    bough_engine *engines[2];
    OK(bough_engine_create(&game, &small, &engines[0], &error) ||
       bough_engine_create(&game, &small, &engines[1], &error));
    int differences = 0;
    for (table t = deal((uint64_t)_i); moves(NULL, &t, NULL, 0) > 0;) {
        table twin = t;
        redeal(NULL, &twin, t.turn, 99);
        differences += memcmp(&t, &twin, sizeof t) != 0;
        OK(bough_engine_clear(engines[1], &error));
        bough_line real = think(engines[0], &t, (uint32_t)_i);
        bough_line other = think(engines[1], &twin, (uint32_t)_i);
        ck_assert(real.move == other.move && real.visits == other.visits &&
                  real.nodes == other.nodes && real.expected == other.expected &&
                  real.length == 1 && !real.proven);
        play(NULL, &t, real.move);
    }
    ck_assert_int_gt(differences, 20);
    bough_engine_destroy(engines[0]);
    bough_engine_destroy(engines[1]);
}

static int redeal_the_viewer_too(void *user, void *state, int viewer, uint64_t seed)
{
    return redeal(user, state, -1, seed);
}

static int redeal_without_the_seed(void *user, void *state, int viewer, uint64_t seed)
{
    static uint64_t own;
    return redeal(user, state, viewer, own++);
}

static int fail_to_redeal(void *user, void *state, int viewer, uint64_t seed)
{
    return -3;
}

START_TEST(a_wrong_redeal_is_named)
{
    bough_game wrong = game;
    table t = deal(1);
    OK(bough_check_game(&game, &t, NULL, &error));
    wrong.redeal = redeal_the_viewer_too;
    FAILS(bough_check_game(&wrong, &t, NULL, &error), BOUGH_ERROR_CALLBACK,
          "changed what player 0 can do");
    wrong.redeal = redeal_without_the_seed;
    FAILS(bough_check_game(&wrong, &t, NULL, &error), BOUGH_ERROR_CALLBACK, "from one seed");
    wrong.redeal = fail_to_redeal;
    FAILS(bough_best_move(&wrong, &t, 1, &(bough_move){0}, &error), BOUGH_ERROR_CALLBACK,
          "redeal() returned -3");
}

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, states_that_look_alike_give_the_same_search, 0, 4);
    tcase_add_test(tests, a_wrong_redeal_is_named);
}
