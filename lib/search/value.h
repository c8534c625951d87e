/* Values inside a search. From the top: wins that the search saw, soonest first; wins known from
 * `bounds`; then the game's own scores. Losses mirror them. */
#ifndef LIB_SEARCH_VALUE_H
#define LIB_SEARCH_VALUE_H

#include "game/expected.h"
#include "game/game.h"

typedef int32_t value;

enum {
    KNOWN_WIN = 2 * BOUGH_SCORE_MAX,
    WIN = 4 * BOUGH_SCORE_MAX, /* less the plies from the root to the end */
    SLOWEST_WIN = WIN - 4 * BOUGH_MAX_DEPTH,
    INFINITE = WIN + 1,
    NO_VALUE = -WIN - 2
};

static inline bool is_win(value v)
{
    return v > BOUGH_SCORE_MAX;
}

static inline bool is_loss(value v)
{
    return v < -BOUGH_SCORE_MAX;
}

static inline bool is_decisive(value v)
{
    return is_win(v) || is_loss(v);
}

/* The value of a game that ends with this result, so many plies from the root. */
static inline value value_of_result(const bough_game *game, bough_score result, int ply)
{
    if (counts_margin(game) || result == 0)
        return result;
    return result > 0 ? WIN - ply : ply - WIN;
}

/* A guess that the game is all but won. It leaves room above for ranking such guesses. */
static inline value likely_win(const bough_game *game)
{
    return min_int(10 * learned_scale(game), BOUGH_SCORE_MAX - 2000);
}

/* The score to show for an expected result. */
static inline bough_score score_of_reward(const bough_game *game, double reward)
{
    if (counts_margin(game))
        return clamp_int((int)lround(reward), -BOUGH_SCORE_MAX, BOUGH_SCORE_MAX);
    return clamp_int((int)lround(learned_scale(game) * lead_of_expected(reward)),
                     1 - BOUGH_SCORE_MAX, BOUGH_SCORE_MAX - 1);
}

/* The table counts a win's plies from its position, and a search from the root. */
static inline value value_to_table(value v, int ply)
{
    if (v > SLOWEST_WIN)
        return min_int(v + ply, INFINITE);
    return v < -SLOWEST_WIN ? max_int(v - ply, -INFINITE) : v;
}

static inline value value_from_table(value v, int ply)
{
    if (v > SLOWEST_WIN)
        return max_int(v - ply, SLOWEST_WIN + 1);
    return v < -SLOWEST_WIN ? min_int(v + ply, -SLOWEST_WIN - 1) : v;
}

#endif
