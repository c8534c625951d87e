/* A game whose description has been checked, and checked calls to its callbacks. */
#ifndef LIB_GAME_GAME_H
#define LIB_GAME_GAME_H

#include "base/common.h"

#include <bough/game.h>

enum { MAX_PLANES = 32, MAX_FEATURES = 1 << 16, MOVE_TEXT_SIZE = 128, DEFAULT_SCALE = 100 };

/* Copies the caller's description, refuses a faulty one and fills in the defaults. */
bough_status bough_game_adopt(bough_game *ours, const bough_game *theirs, bough_error *error);

/* The error for a callback that returned `value`, which its contract does not allow. */
bough_status bough_game_bad_return(const char *callback, int value, bough_error *error);

/* The error for a count of moves that is negative or above the capacity. */
bough_status bough_game_bad_count(const bough_game *game, const char *callback, int count,
                                  bough_error *error);

/* The errors for an answer of `player` that is nobody, and for outcomes or moves that all weigh
 * nothing. */
bough_status bough_game_bad_player(const bough_game *game, int player, bough_error *error);
bough_status bough_game_bad_weights(bough_error *error);
bough_status bough_game_bad_priors(bough_error *error);

/* The error for an information set whose states have different moves. */
bough_status bough_game_bad_secrets(const bough_game *game, int player, bough_error *error);

/* `out` has room for `max_moves`. */
bough_status bough_game_list_moves(const bough_game *game, const void *state, bough_move *out,
                                   int *count, bough_error *error);

/* Makes `after` the state that `move` leads to from `before`. */
bough_status bough_game_play_copy(const bough_game *game, const void *before, bough_move move,
                                  void *after, bough_error *error);

bough_status bough_game_mover(const bough_game *game, const void *state, int *player,
                              bough_error *error);

/* As bough_game_list_moves, but there are none wherever the game is over. */
bough_status bough_game_open_moves(const bough_game *game, const void *state, bough_move *out,
                                   int *count, bough_error *error);

/* What a finished game is worth to a player: the margin if that counts, and otherwise its sign. */
bough_status bough_game_reward(const bough_game *game, const void *state, int player,
                               double *reward, bough_error *error);

/* One of the legal moves at random; where chance moves, by its weights, for which there is room. */
bough_status bough_game_draw_move(const bough_game *game, const void *state,
                                  const bough_move *moves, int count, uint32_t *weights,
                                  uint64_t *seed, bough_move *move, bough_error *error);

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

/* The lead that wins three games in four. Networks and playouts bring one to a game that has none.
 */
static inline bough_score learned_scale(const bough_game *game)
{
    return game->scale ? game->scale : DEFAULT_SCALE;
}

static inline bool counts_margin(const bough_game *game)
{
    return game->flags & BOUGH_MARGIN_COUNTS;
}

static inline double reward_of_result(const bough_game *game, bough_score result)
{
    return counts_margin(game) ? result : (result > 0) - (result < 0);
}

static inline bool has_chance(const bough_game *game)
{
    return game->flags & BOUGH_HAS_CHANCE;
}

/* Whether a state holds something that its mover must not see. */
static inline bool has_secrets(const bough_game *game)
{
    return game->redeal || game->secret_plies;
}

/* Two players, no luck and no secrets: what alpha-beta was made for. */
static inline bool is_classic(const bough_game *game)
{
    return game->players == 2 && !has_chance(game) && !has_secrets(game);
}

/* A game that gives all of these has been fitted to alpha-beta, and gets the margins
 * that were tuned for such games. */
static inline bool is_tuned_for(const bough_game *game)
{
    return game->scale && game->forced && game->hints;
}

/* One game may come with other callbacks, for another CPU or another evaluation. */
static inline bool is_same_game(const bough_game *a, const bough_game *b)
{
    bool named_apart = a->name && b->name && strcmp(a->name, b->name) != 0;
    return a->state_size == b->state_size && (a->moves == b->moves || !named_apart);
}

static inline bool is_player(const bough_game *game, int player)
{
    return (uint32_t)player < game->players || (player == BOUGH_CHANCE && has_chance(game));
}

/* Writes the weight of each outcome of chance, and returns their sum. */
static inline uint64_t weigh_outcomes(const bough_game *game, const void *state,
                                      const bough_move *outcomes, int count, uint32_t *weights)
{
    uint64_t total = 0;
    for (int i = 0; i < count; i++)
        weights[i] = !game->chances;
    if (game->chances)
        game->chances(game->user, state, outcomes, count, weights);
    for (int i = 0; i < count; i++)
        total += weights[i];
    return total;
}

/* The index of the outcome that 32 random bits select. */
static inline int outcome_at(const uint32_t *weights, uint64_t total, uint32_t random)
{
    uint64_t point = (total >> 32) * random + ((total & UINT32_MAX) * random >> 32);
    int i = 0;
    for (; point >= weights[i]; i++)
        point -= weights[i];
    return i;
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

/* Copies a state between two aligned slots. Small states are copied in pieces, which is faster than
 * a call to memcpy, and lets the game read its fields straight back. */
static inline void copy_state(void *to, const void *from, size_t stride)
{
    if (UNLIKELY(stride > 256)) {
        memcpy(to, from, stride);
        return;
    }
    UNROLLED
    for (size_t at = 0; at < 256; at += STATE_ALIGNMENT) {
        if (at == stride)
            return;
        memcpy((char *)to + at, (const char *)from + at, STATE_ALIGNMENT);
    }
}

#endif
