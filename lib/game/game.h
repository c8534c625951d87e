/* A game whose description has been checked, and checked calls to its callbacks. */
#ifndef LIB_GAME_GAME_H
#define LIB_GAME_GAME_H

#include "base/common.h"

#include <bough/game.h>

enum { MAX_PLANES = 32, MOVE_TEXT_SIZE = 128 };

/* Copies the caller's description, refuses a faulty one and fills in the defaults. */
bough_status bough_game_adopt(bough_game *ours, const bough_game *theirs, bough_error *error);

/* The error for a callback that returned `value`, which its contract does not allow. */
bough_status bough_game_bad_return(const char *callback, int value, bough_error *error);

/* The error for a count of moves that is negative or above the capacity. */
bough_status bough_game_bad_count(const bough_game *game, const char *callback, int count,
                                  bough_error *error);

/* `out` has room for `max_moves`. */
bough_status bough_game_list_moves(const bough_game *game, const void *state, bough_move *out,
                                   int *count, bough_error *error);

/* Makes `after` the state that `move` leads to from `before`. */
bough_status bough_game_play_copy(const bough_game *game, const void *before, bough_move move,
                                  void *after, bough_error *error);

bough_status bough_game_mover(const bough_game *game, const void *state, int *player,
                              bough_error *error);

/* The move in the game's notation, or as a number if it has none. `move` is legal in `state`. */
void bough_game_move_text(const bough_game *game, const void *state, bough_move move,
                          char text[MOVE_TEXT_SIZE]);

/* The distance between states in an array that keeps each aligned. */
static inline size_t state_stride(const bough_game *game)
{
    return round_up(game->state_size, STATE_ALIGNMENT);
}

static inline uint64_t state_key(const bough_game *game, const void *state)
{
    return game->key ? game->key(game->user, state) : hash_bytes(state, game->state_size);
}

static inline bool is_score(bough_score score)
{
    return score >= -BOUGH_SCORE_MAX && score <= BOUGH_SCORE_MAX;
}

static inline int find_move(const bough_move *moves, int count, bough_move move)
{
    for (int i = 0; i < count; i++)
        if (moves[i] == move)
            return i;
    return -1;
}

/* Copies a state between two aligned slots. For the small states of most games a loop that the
 * compiler can see beats a call to memcpy. */
static inline void copy_state(void *to, const void *from, size_t stride)
{
    if (stride > 64) {
        memcpy(to, from, stride);
        return;
    }
    memcpy(to, from, 16);
    if (stride > 16)
        memcpy((char *)to + 16, (const char *)from + 16, 16);
    if (stride > 32)
        memcpy((char *)to + 32, (const char *)from + 32, 16);
    if (stride > 48)
        memcpy((char *)to + 48, (const char *)from + 48, 16);
}

#endif
