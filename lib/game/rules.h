/* The layer between the searches and the game: one thread's checked calls to the callbacks.
 *
 * A bad answer is kept as the error, sets `stopped`, and is replaced by a harmless one, so that a
 * search only has to test `stopped` before it stores anything. Every move that is played is counted
 * here, which is how every loop that calls the game comes to read the same clock. */
#ifndef LIB_GAME_RULES_H
#define LIB_GAME_RULES_H

#include "game/game.h"

typedef struct rules rules;

/* Looks at the limits. Returns how many more nodes they allow for now, or 0 to stop. */
typedef uint64_t poll_fn(rules *r);

struct rules {
    bough_game game; /* with this thread's own `user` */
    size_t stride;   /* between states in an array */
    uint64_t nodes;
    uint64_t next_tick; /* the node count at which to read the tick counter again */
    bool stopped;       /* by a limit or by a failure */
    bool failed;

    uint64_t next_poll; /* the node count at which to poll, however little time has passed */
    uint64_t last_tick, last_poll, ticks_between_polls;
    uint32_t nodes_between_ticks;
    poll_fn *poll;
    void *owner;        /* for `poll` */
    bough_error *error; /* holds the first failure; its status is BOUGH_OK until then */
};

/* `poll` may be NULL, for work without limits. */
void bough_rules_init(rules *r, const bough_game *game, poll_fn *poll, void *owner,
                      bough_error *error);

/* Begins a new piece of work, with no nodes counted. */
void bough_rules_restart(rules *r);

/* Polls now. */
void bough_rules_poll(rules *r);

/* Polls if that is due. */
void bough_rules_tick(rules *r);

/* Stops the work, and gives the place for its error: NULL if there is an earlier one. */
bough_error *bough_rules_fail(rules *r);

/* Does that with an error that is at hand, unless the status is BOUGH_OK. Returns the status. */
bough_status bough_rules_check(rules *r, bough_status status, const bough_error *error);

/* BOUGH_OK, or BOUGH_END after a limit, or else the failure, which is copied to `error`. */
bough_status bough_rules_status(const rules *r, bough_error *error);

static ALWAYS_INLINE void count_node(rules *r)
{
    if (UNLIKELY(++r->nodes >= r->next_tick))
        bough_rules_tick(r);
}

static inline int checked(rules *r, const char *callback, int returned, int low, int high)
{
    if (UNLIKELY(returned < low || returned > high)) {
        bough_game_bad_return(callback, returned, bough_rules_fail(r));
        return 0;
    }
    return returned;
}

static inline bough_score checked_score(rules *r, const char *callback, bough_score score)
{
    return checked(r, callback, score, -BOUGH_SCORE_MAX, BOUGH_SCORE_MAX);
}

static inline int checked_count(rules *r, const char *callback, int count)
{
    if (UNLIKELY((uint32_t)count > r->game.max_moves)) {
        bough_game_bad_count(&r->game, callback, count, bough_rules_fail(r));
        return 0;
    }
    return count;
}

/* `out` has room for `max_moves`. */
static inline int rules_moves(rules *r, const void *state, bough_move *out)
{
    const bough_game *game = &r->game;
    return checked_count(r, "moves", game->moves(game->user, state, out, (int)game->max_moves));
}

static inline int rules_noisy_moves(rules *r, const void *state, bough_move *out)
{
    const bough_game *game = &r->game;
    return checked_count(r, "noisy_moves",
                         game->noisy_moves(game->user, state, out, (int)game->max_moves));
}

static inline int rules_over(rules *r, const void *state)
{
    if (!r->game.over)
        return BOUGH_GOES_ON;
    return checked(r, "over", r->game.over(r->game.user, state), 0, BOUGH_DRAW_CLAIMABLE);
}

/* As rules_moves, but there are none wherever the game is over. */
static ALWAYS_INLINE int rules_open_moves(rules *r, const void *state, bough_move *out)
{
    return rules_over(r, state) ? 0 : rules_moves(r, state, out);
}

/* Plays the move in place, without counting a node. False if that failed. */
static ALWAYS_INLINE bool rules_play(rules *r, void *state, bough_move move)
{
    int code = r->game.play(r->game.user, state, move);
    checked(r, "play", code, 0, INT32_MAX);
    return code >= 0;
}

/* Makes `after` the state that the move leads to, or after a failure a copy of `before`. Both are
 * aligned, and have room for a stride. */
static ALWAYS_INLINE void rules_play_copy(rules *r, const void *before, bough_move move,
                                          void *after)
{
    copy_state(after, before, r->stride);
    if (UNLIKELY(!rules_play(r, after, move)))
        copy_state(after, before, r->stride);
}

/* Likewise for a null move. False if the game refuses it. */
static inline bool rules_pass(rules *r, const void *before, void *after)
{
    copy_state(after, before, r->stride);
    return checked(r, "pass", r->game.pass(r->game.user, after), 0, INT32_MAX);
}

static ALWAYS_INLINE int rules_player(rules *r, const void *state)
{
    int player = r->game.player(r->game.user, state);
    if (UNLIKELY(!is_player(&r->game, player))) {
        bough_game_bad_player(&r->game, player, bough_rules_fail(r));
        return 0;
    }
    return player;
}

/* Once the work has stopped, a list of moves may be empty although the game goes on. */
static inline bough_score rules_result(rules *r, const void *state, int player)
{
    return r->stopped ? 0 : checked_score(r, "result", r->game.result(r->game.user, state, player));
}

/* What a finished game is worth to a player: the margin if that counts, and otherwise its sign. */
static inline double rules_reward(rules *r, const void *state, int player)
{
    return reward_of_result(&r->game, rules_result(r, state, player));
}

static inline bough_score rules_evaluate(rules *r, const void *state, int player)
{
    return checked_score(r, "evaluate", r->game.evaluate(r->game.user, state, player));
}

static inline bough_score rules_exchange(rules *r, const void *state, bough_move move)
{
    return checked_score(r, "exchange", r->game.exchange(r->game.user, state, move));
}

static inline bool rules_forced(rules *r, const void *state)
{
    return r->game.forced &&
           checked(r, "forced", r->game.forced(r->game.user, state), 0, INT32_MAX);
}

/* 0 in a game that does not count them. */
static inline int rules_reversible_plies(rules *r, const void *state)
{
    if (!r->game.reversible_plies)
        return 0;
    return checked(r, "reversible_plies", r->game.reversible_plies(r->game.user, state), 0,
                   INT32_MAX);
}

static inline void rules_bounds(rules *r, const void *state, int player, bough_score *low,
                                bough_score *high)
{
    *low = -BOUGH_SCORE_MAX;
    *high = BOUGH_SCORE_MAX;
    if (!r->game.bounds)
        return;
    r->game.bounds(r->game.user, state, player, low, high);
    *high = checked_score(r, "bounds", *high);
    *low = checked(r, "bounds", *low, -BOUGH_SCORE_MAX, *high);
}

void bough_rules_bad_slot(rules *r, unsigned slot);

/* Returns all the flags that occur. */
static inline unsigned rules_hints(rules *r, const void *state, const bough_move *moves, int count,
                                   bough_hint *hints)
{
    uint32_t slots = r->game.hint_slots;
    unsigned flags = 0;
    r->game.hints(r->game.user, state, moves, count, hints);
    for (int i = 0; i < count; i++) {
        flags |= hints[i].flags;
        if (UNLIKELY(hints[i].slot >= slots)) {
            bough_rules_bad_slot(r, hints[i].slot);
            hints[i].slot = 0;
        }
    }
    return flags;
}

/* Writes the weight of each outcome of chance, and returns their sum, which is never 0. */
static inline uint64_t rules_chances(rules *r, const void *state, const bough_move *outcomes,
                                     int count, uint32_t *weights)
{
    uint64_t total = weigh_outcomes(&r->game, state, outcomes, count, weights);
    if (UNLIKELY(total == 0)) {
        bough_game_bad_weights(bough_rules_fail(r));
        total = weights[0] = 1;
    }
    return total;
}

/* Writes the weight of each move by the game's rule of thumb, and returns their sum, which is never
 * 0. */
static inline uint64_t rules_priors(rules *r, const void *state, const bough_move *moves, int count,
                                    uint32_t *weights)
{
    uint64_t total = 0;
    memset(weights, 0, sizeof *weights * (size_t)count);
    r->game.priors(r->game.user, state, moves, count, weights);
    for (int i = 0; i < count; i++)
        total += weights[i];
    if (UNLIKELY(total == 0)) {
        bough_game_bad_priors(bough_rules_fail(r));
        total = weights[0] = 1;
    }
    return total;
}

static inline int rules_secret_plies(rules *r, const void *state)
{
    if (!r->game.secret_plies)
        return 0;
    return checked(r, "secret_plies", r->game.secret_plies(r->game.user, state), 0,
                   BOUGH_MAX_DEPTH / 2);
}

static inline void rules_redeal(rules *r, void *state, int viewer, uint64_t seed)
{
    checked(r, "redeal", r->game.redeal(r->game.user, state, viewer, seed), 0, INT32_MAX);
}

/* Lists the moves and draws one, which counts as a node. Returns their count, which is 0 at the end
 * of the game, and once the rules have stopped. */
int bough_rules_draw_move(rules *r, const void *state, bough_move *moves, uint32_t *weights,
                          uint64_t *seed, bough_move *move);

#endif
