/* Nim with one pile: take 1 to 3 stones, and whoever takes the last one wins. */
#ifndef TESTS_NIM_H
#define TESTS_NIM_H

#include "support/testing.h"

typedef struct nim {
    int stones, turn;
} nim;

static inline int nim_moves(void *user, const void *state, bough_move *out, int capacity)
{
    int count = ((const nim *)state)->stones < 3 ? ((const nim *)state)->stones : 3;
    for (int i = 0; i < count && i < capacity; i++)
        out[i] = (bough_move)i + 1;
    return count;
}

static inline int nim_play(void *user, void *state, bough_move move)
{
    ((nim *)state)->stones -= (int)move;
    ((nim *)state)->turn ^= 1;
    return 0;
}

static inline int nim_player(void *user, const void *state)
{
    return ((const nim *)state)->turn;
}

static inline bough_score nim_result(void *user, const void *state, int player)
{
    return player == nim_player(user, state) ? -1 : 1;
}

static inline uint64_t nim_key(void *user, const void *state)
{
    return 2 * (uint64_t)((const nim *)state)->stones + (uint64_t)nim_player(user, state);
}

static inline bough_game nim_game(void)
{
    return (bough_game){.size = sizeof(bough_game),
                        .state_size = sizeof(nim),
                        .moves = nim_moves,
                        .play = nim_play,
                        .player = nim_player,
                        .result = nim_result,
                        .key = nim_key,
                        .max_moves = 3};
}

static inline void nim_planes(void *user, const void *state, int player, uint64_t *out)
{
    out[0] = (uint64_t)1 << ((const nim *)state)->stones;
}

/* For piles below 64. */
static inline bough_game learning_nim(void)
{
    bough_game game = nim_game();
    game.name = "nim";
    game.planes = nim_planes;
    game.plane_count = 1;
    return game;
}

#endif
