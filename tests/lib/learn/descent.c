/* Self-play by descent finds its way in a game where random moves lead nowhere. */
#include "support/testing.h"

#include <bough/learn.h>

/* A race up a slope. A move of 0 climbs one step, and the others slide back by their number. The
 * counter of plies makes every position a new one. */
enum { TOP = 12, LAST_PLY = 120, MOVES = 6 };
typedef struct slope {
    uint8_t heights[2], plies;
} slope;

static int player(void *user, const void *state)
{
    return ((const slope *)state)->plies % 2;
}

static bough_score result(void *user, const void *state, int who)
{
    const slope *s = state;
    return (s->heights[who] == TOP) - (s->heights[!who] == TOP);
}

static int moves(void *user, const void *state, bough_move *out, int capacity)
{
    if (((const slope *)state)->plies == LAST_PLY || result(user, state, 0))
        return 0;
    for (int i = 0; i < MOVES && i < capacity; i++)
        out[i] = (bough_move)i;
    return MOVES;
}

static int play(void *user, void *state, bough_move move)
{
    slope *s = state;
    uint8_t *height = &s->heights[s->plies++ % 2];
    *height = (uint8_t)(move == 0 ? *height + 1U : *height > move ? *height - move : 0);
    return 0;
}

static const bough_game game = {.size = sizeof game,
                                .state_size = sizeof(slope),
                                .moves = moves,
                                .play = play,
                                .player = player,
                                .result = result};

START_TEST(a_long_race_is_learned_for_both_players)
{
    bough_learning options = {.size = sizeof options, .folder = "lessons", .nodes = 10000000};
    bough_network *n;
    OK(bough_learn(&game, &(slope){{0, 0}, 0}, &options, &error));
    OK(bough_network_from_file(&game, "lessons/latest.network", NULL, &n, &error));
    for (int leader = 0; leader < 2; leader++) {
        slope s = {{2, 2}, 30};
        bough_score score;
        s.heights[leader] = 8;
        OK(bough_network_evaluate(n, &game, &s, leader, &score, &error));
        ck_assert_int_gt(score, 100);
    }
    bough_network_destroy(n);
}

void add_tests(TCase *tests)
{
    work_in_scratch_folder(tests);
    tcase_add_test(tests, a_long_race_is_learned_for_both_players);
}
