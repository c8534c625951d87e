/* A game whose turns are chains of rolls, against its exact values. */
#include "support/testing.h"

/* In each turn the player throws dice one by one, and may stop at any time and keep their sum. A
 * one ends the turn with nothing. */
typedef struct greed {
    uint16_t score;
    uint8_t stake, turns_left, is_rolling;
} greed;

enum { STOP, GO_ON, BEST_STAKE = 20 /* at which a roll risks as much as it gains */ };

static int player(void *user, const void *state)
{
    return ((const greed *)state)->is_rolling ? BOUGH_CHANCE : 0;
}

static int moves(void *user, const void *state, bough_move *out, int capacity)
{
    const greed *g = state;
    int count = g->is_rolling ? 6 : 2 * (g->turns_left > 0);
    for (int i = 0; i < count && i < capacity; i++)
        out[i] = (bough_move)i;
    return count;
}

static int play(void *user, void *state, bough_move move)
{
    greed *g = state;
    if (move == STOP || g->stake > 200)
        *g = (greed){g->score + (g->is_rolling ? 0 : g->stake), 0, g->turns_left - 1};
    else
        *g = (greed){g->score, g->stake + (g->is_rolling ? move + 1 : 0), g->turns_left,
                     !g->is_rolling};
    return 0;
}

static bough_score result(void *user, const void *state, int who)
{
    return ((const greed *)state)->score;
}

static const bough_game game = {.size = sizeof game,
                                .state_size = sizeof(greed),
                                .players = 1,
                                .flags = BOUGH_HAS_CHANCE,
                                .moves = moves,
                                .play = play,
                                .player = player,
                                .result = result};

/* Monte Carlo search alone errs at a third of these stakes. */
START_TEST(a_long_game_does_not_hide_when_to_stop)
{
    int wrong = 0;
    for (int stake = 2; stake <= 38; stake++) {
        bough_search search = {.nodes = 60000, .seed = (uint64_t)stake};
        bough_line best = search_state(&game, &(greed){0, (uint8_t)stake, 25}, search);
        wrong += abs(stake - BEST_STAKE) > 3 && best.move != (stake < BEST_STAKE ? GO_ON : STOP);
    }
    ck_assert_int_le(wrong, 4);
}

START_TEST(steps_end_as_the_whole_search_does)
{
    bough_record *record = record_of(&game, &(greed){0, 12, 25});
    bough_search search = {.size = sizeof search, .nodes = 100000, .seed = 1};
    bough_line lines[2] = {{.size = sizeof *lines}, {.size = sizeof *lines}};
    bough_engine *engine;
    bough_status status;
    OK(bough_engine_create(&game, NULL, &engine, &error));
    OK(bough_engine_search(engine, record, &search, lines, &error));
    OK(bough_engine_clear(engine, &error));
    OK(bough_engine_begin(engine, record, &search, &error));
    while (!(status = bough_engine_step(engine, 0, &lines[1], &error)))
        ;
    ck_assert(status == BOUGH_END && lines[0].nodes == lines[1].nodes &&
              lines[0].expected == lines[1].expected && lines[0].depth > 2);
    bough_engine_destroy(engine);
    bough_record_destroy(record);
}

void add_tests(TCase *tests)
{
    tcase_add_test(tests, a_long_game_does_not_hide_when_to_stop);
    tcase_add_test(tests, steps_end_as_the_whole_search_does);
}
