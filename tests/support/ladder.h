/* A ladder, in every kind of game. In turn each player climbs 0, 1 or 2 rungs, and the highest
 * wins. A coin, or a card that only its owner sees, may add one more. */
#ifndef TESTS_LADDER_H
#define TESTS_LADDER_H

#include "support/testing.h"

enum { ROUNDS = 5, MOST_CLIMBERS = 3 };

typedef struct ladder {
    uint8_t rungs[MOST_CLIMBERS], cards[MOST_CLIMBERS];
    uint8_t plies, tosses;
    uint8_t is_mirrored; /* then the moves count down */
} ladder;

static inline int climbers(const void *user)
{
    return (int)((const bough_game *)user)->players;
}

static inline int ladder_player(void *user, const void *state)
{
    const ladder *l = state;
    return l->tosses ? BOUGH_CHANCE : l->plies % climbers(user);
}

static inline int ladder_moves(void *user, const void *state, bough_move *out, int capacity)
{
    const ladder *l = state;
    int count = l->tosses ? 2 : 3 * (l->plies < ROUNDS * climbers(user));
    for (int i = 0; i < count && i < capacity; i++)
        out[i] = (bough_move)i;
    return count;
}

static inline int ladder_play(void *user, void *state, bough_move move)
{
    ladder *l = state;
    l->rungs[l->plies % climbers(user)] +=
        (uint8_t)(l->is_mirrored && !l->tosses ? 2 - move : move);
    l->tosses = !l->tosses && ((const bough_game *)user)->flags & BOUGH_HAS_CHANCE;
    l->plies += !l->tosses;
    return 0;
}

static inline bough_score ladder_result(void *user, const void *state, int player)
{
    const ladder *l = state;
    int rival = 0;
    for (int other = 0; other < climbers(user); other++)
        if (other != player && l->rungs[other] + l->cards[other] > rival)
            rival = l->rungs[other] + l->cards[other];
    return l->rungs[player] + l->cards[player] - rival;
}

static inline int ladder_redeal(void *user, void *state, int viewer, uint64_t seed)
{
    for (int other = 0; other < MOST_CLIMBERS; other++)
        if (other != viewer)
            ((ladder *)state)->cards[other] = (uint8_t)bough_random_below(&seed, 2);
    return 0;
}

/* One feature comes once for each rung. */
static inline int ladder_features(void *user, const void *state, int player, uint16_t *out,
                                  int capacity)
{
    const ladder *l = state;
    int count = 0;
    for (int seat = 0; seat < climbers(user); seat++)
        for (int rung = l->rungs[(player + seat) % climbers(user)]; rung > 0; rung--)
            out[count++] = (uint16_t)seat;
    out[count++] = MOST_CLIMBERS + l->plies;
    return count;
}

static inline void ladder_mirror(void *user, int symmetry, void *state, bough_move *moves,
                                 int count)
{
    ((ladder *)state)->is_mirrored ^= 1;
    for (int i = 0; i < count; i++)
        moves[i] = 2 - moves[i];
}

enum {
    PLAIN,
    WITH_COINS,
    FOR_THREE,
    WITH_CARDS,
    FOR_MARGINS,
    ALONE,
    WITH_FEATURES,
    MIRRORED,
    LADDERS
};

static inline void make_ladder(bough_game *game, int kind)
{
    *game = (bough_game){.size = sizeof *game,
                         .state_size = sizeof(ladder),
                         .user = game,
                         .moves = ladder_moves,
                         .play = ladder_play,
                         .player = ladder_player,
                         .result = ladder_result,
                         .max_moves = 3,
                         .players = 2 + (kind == FOR_THREE) - (kind == ALONE),
                         .redeal = kind == WITH_CARDS ? ladder_redeal : NULL};
    if (kind == WITH_COINS || kind == ALONE)
        game->flags |= BOUGH_HAS_CHANCE;
    if (kind == FOR_MARGINS || kind == ALONE)
        game->flags |= BOUGH_MARGIN_COUNTS;
    if (kind == WITH_FEATURES) {
        game->features = ladder_features;
        game->feature_count = MOST_CLIMBERS * (1 + ROUNDS) + 1;
    }
    if (kind == MIRRORED) {
        game->mirror = ladder_mirror;
        game->symmetries = 1;
    }
}

#endif
