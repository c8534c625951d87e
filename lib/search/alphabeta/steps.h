/* Moving along a line and asking the game about it. Every answer is checked here. A bad one stops
 * the search, and a harmless value stands in for it while the search unwinds. */
#ifndef LIB_SEARCH_ALPHABETA_STEPS_H
#define LIB_SEARCH_ALPHABETA_STEPS_H

#include "search/alphabeta/worker.h"

#include <stdlib.h>

static inline int checked(worker *w, const char *callback, int returned, int low, int high)
{
    if (UNLIKELY(returned < low || returned > high)) {
        bough_worker_fail(w, callback, returned);
        return 0;
    }
    return returned;
}

static inline value checked_score(worker *w, const char *callback, bough_score score)
{
    return checked(w, callback, score, -BOUGH_SCORE_MAX, BOUGH_SCORE_MAX);
}

static inline bool uses(const worker *w, uint32_t switch_off_flag)
{
    return !(w->flags & switch_off_flag);
}

static inline bool margin_counts(const worker *w)
{
    return counts_margin(&w->game);
}

/* A share of the game's scale, in which all margins are stated. */
static inline value percent_of_scale(const worker *w, int percent)
{
    return (value)((int64_t)w->scale * percent / 100) + 1;
}

TUNABLE(SWINGS_PER_SCALE, 300); /* in hundredths */

/* A game that gives no scale gets a few times what its evaluation usually swings by in a move and
 * its reply. Until that has been seen, margins are so wide that they prune nothing. */
static inline void update_scale(worker *w)
{
    enum { FEWEST_SWINGS = 16, MOST_SWINGS = 1 << 16 };
    w->guesses_scale = !w->game.scale && (!w->network || counts_margin(&w->game));
    w->scale = w->guesses_scale ? BOUGH_SCORE_MAX : learned_scale(&w->game);
    if (!w->guesses_scale || w->swings < FEWEST_SWINGS)
        return;
    w->scale = (value)min_u64(w->swing_total * (uint64_t)SWINGS_PER_SCALE / 100 / w->swings + 1,
                              BOUGH_SCORE_MAX);
    for (; w->swings > MOST_SWINGS; w->swings /= 2)
        w->swing_total /= 2;
}

enum { CLEAR_LEAD = 3 }; /* scales */

/* What the lower levels add to an evaluation. It is fixed for each position. Nobody misjudges a
 * clear lead, so it fades as one comes near. */
static inline value noise_at(const worker *w, const frame *f, value lead)
{
    int64_t clear = (int64_t)CLEAR_LEAD * w->game.scale;
    if (!w->noise || abs(lead) >= clear)
        return 0;
    value noise = (value)(mix(f->table_key) % (uint64_t)(2 * w->noise + 1)) - w->noise;
    return (value)(noise * (clear - abs(lead)) / clear);
}

/* Fills in a frame whose state is in place. `most_back` limits its look-back. */
static ALWAYS_INLINE void describe_frame(worker *w, frame *f, int most_back)
{
    const bough_game *game = &w->game;
    uint64_t key = w->keys[f->ply] = state_key(game, f->state);
    f->player = game->player(game->user, f->state);
    if (UNLIKELY(!is_player(game, f->player))) {
        bough_game_bad_player(game, f->player, bough_worker_failure(w));
        f->player = 0;
    }
    f->look_back = game->repetitions ? most_back : 0;
    if (game->reversible_plies) {
        int plies = game->reversible_plies(game->user, f->state);
        plies = checked(w, "reversible_plies", plies, 0, INT32_MAX);
        f->look_back = min_int(f->look_back, plies);
        f->reversible = plies;
        /* Near a draw by the count of plies, the count is part of the position. */
        if (UNLIKELY(game->claim_plies && plies > (int)(game->claim_plies / 4 * 3)))
            key ^= mix((uint64_t)plies);
    }
    /* `over` may hang on counters that the key leaves out, but they are in the state. */
    if (UNLIKELY(w->sees_counters))
        key = hash_bytes(f->state, game->state_size);
    f->table_key = mix(key ^ w->salt);
    f->count = UNLISTED;
    f->skipped = 0;
    f->has_views = false;
    f->line_length = 0;
}

static ALWAYS_INLINE void arrive(worker *w, frame *f, int most_back)
{
    describe_frame(w, f, most_back);
    f->first = f[-1].first + max_int(f[-1].count, 0);
    w->deepest = max_int(w->deepest, f->ply);
    if (UNLIKELY(++w->nodes >= w->next_poll))
        bough_worker_poll(w);
    if (UNLIKELY(w->trace))
        bough_worker_trace(w, f, BOUGH_TRACE_ENTER, 0);
}

/* Plays a move from `f` on a copy, and returns the frame that holds the result. */
static ALWAYS_INLINE frame *enter(worker *w, frame *f, bough_move move, size_t move_slot)
{
    frame *child = f + 1;
    copy_state(child->state, f->state, w->stride);
    int code = w->game.play(w->game.user, child->state, move);
    if (UNLIKELY(code < 0)) {
        bough_worker_fail(w, "play", code);
        copy_state(child->state, f->state, w->stride);
    }
    child->move = move;
    child->slot = move_slot;
    child->passed = false;
    arrive(w, child, f->look_back + 1);
    return child;
}

/* Whether the move into `child` handed the turn over. After an extra turn, no sign changes. */
static inline bool turn_changed(const frame *child)
{
    return child->player != child[-1].player;
}

/* Keeps for a trace the window of the parent's mover, as the child's mover sees it. */
static inline void note_window(const worker *w, frame *child, value alpha, value beta)
{
    if (UNLIKELY(w->trace))
        child->window = turn_changed(child) ? (range){-beta, -alpha} : (range){alpha, beta};
}

/* Searches `child` with its parent's window, and returns the value for the parent's mover. */
static ALWAYS_INLINE value search_child(worker *w, frame *child, node_search *visit, value alpha,
                                        value beta, int depth)
{
    note_window(w, child, alpha, beta);
    if (turn_changed(child))
        return -visit(w, child, -beta, -alpha, depth);
    return visit(w, child, alpha, beta, depth);
}

/* Ends the visit to `child`, which was worth `score` to its parent's mover. */
static inline value leave(worker *w, frame *child, value score)
{
    if (UNLIKELY(w->trace))
        bough_worker_trace(w, child, BOUGH_TRACE_LEAVE, turn_changed(child) ? -score : score);
    return score;
}

/* Makes the move just searched, and the line after it, the best line from `f`. */
static inline void adopt_line(frame *f)
{
    f->line[0] = f[1].move;
    memcpy(f->line + 1, f[1].line, sizeof *f->line * (size_t)f[1].line_length);
    f->line_length = f[1].line_length + 1;
}

static inline int checked_count(worker *w, const char *callback, int count)
{
    if (UNLIKELY((uint32_t)count > w->game.max_moves)) {
        bough_worker_fail_count(w, callback, count);
        return 0;
    }
    return count;
}

/* Lists the legal moves, once for each visit, and returns how many there are. */
static inline int list_moves(worker *w, frame *f)
{
    const bough_game *game = &w->game;
    if (f->count == UNLISTED) {
        int count = game->moves(game->user, f->state, w->moves + f->first, (int)game->max_moves);
        f->count = checked_count(w, "moves", count);
    }
    return f->count;
}

static inline int ask_over(worker *w, const frame *f)
{
    if (!w->game.over)
        return BOUGH_GOES_ON;
    return checked(w, "over", w->game.over(w->game.user, f->state), 0, BOUGH_DRAW_CLAIMABLE);
}

static inline bool is_forced(worker *w, const frame *f)
{
    return w->game.forced &&
           checked(w, "forced", w->game.forced(w->game.user, f->state), 0, INT32_MAX);
}

/* The value of a finished game. */
static inline value final_value(worker *w, const frame *f)
{
    if (w->stopped)
        return 0; /* the list of moves may be empty only because it failed */
    value result = checked_score(w, "result", w->game.result(w->game.user, f->state, f->player));
    return value_of_result(&w->game, result, f->ply);
}

/* The network's or the game's guess at an unfinished position. */
static inline value evaluate(worker *w, frame *f)
{
    const bough_game *game = &w->game;
    if (w->network)
        return bough_evaluate_learned(w, f);
    if (!game->evaluate)
        return 0;
    return checked_score(w, "evaluate", game->evaluate(game->user, f->state, f->player));
}

/* Whether the position is drawn by repetition. With `eager`, one repetition inside the search is
 * enough: whoever could repeat once can repeat again. */
static inline bool is_repetition(const worker *w, const frame *f, bool eager)
{
    const uint64_t *now = w->keys + f->ply;
    uint32_t times = 1;
    for (int back = 1; back <= f->look_back; back++)
        if (UNLIKELY(now[-back] == *now) &&
            (++times >= w->game.repetitions || (eager && back < f->ply)))
            return true;
    return false;
}

static inline bool is_in_database(worker *w, frame *f, value *result)
{
    return UNLIKELY(w->has_database) && bough_worker_recalls(w, f, result);
}

/* For the exact algorithms: whether the rules or a database settle the game here, and its value. */
static inline bool has_ended(worker *w, frame *f, value *result)
{
    *result = 0;
    if (w->stopped)
        return true;
    if (ask_over(w, f) || list_moves(w, f) == 0) {
        *result = final_value(w, f);
        return true;
    }
    return is_repetition(w, f, false) || is_in_database(w, f, result);
}

/* For proofs: more work behind an entry makes it more worth keeping. */
static inline int effort_since(const worker *w, uint64_t nodes_before)
{
    return 64 - __builtin_clzll((w->nodes - nodes_before) | 1);
}

/* Keeps the table's entries to searches of this root, after these earlier positions. */
static inline void salt_with_root(worker *w)
{
    size_t earlier = (size_t)w->root->look_back;
    w->salt ^= hash_bytes(w->keys - earlier, sizeof *w->keys * (earlier + 1));
}

/* What is certain about an unfinished position before any search of it. */
static inline range certain_range(worker *w, const frame *f)
{
    value soonest_win = WIN - f->ply - 1;
    range r = {-BOUGH_SCORE_MAX, BOUGH_SCORE_MAX};
    if (w->game.bounds) {
        w->game.bounds(w->game.user, f->state, f->player, &r.low, &r.high);
        r.high = checked_score(w, "bounds", r.high);
        r.low = checked(w, "bounds", r.low, -BOUGH_SCORE_MAX, r.high);
    }
    if (margin_counts(w))
        return r;
    value low = r.low > 0 ? KNOWN_WIN + r.low : 0;
    value high = r.high < 0 ? r.high - KNOWN_WIN : 0;
    return (range){r.low < 0 ? -soonest_win : low, r.high > 0 ? soonest_win : high};
}

#endif
