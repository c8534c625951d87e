/* Moving along a line and asking the game about it. */
#ifndef LIB_SEARCH_ALPHABETA_STEPS_H
#define LIB_SEARCH_ALPHABETA_STEPS_H

#include "search/alphabeta/worker.h"

#include <stdlib.h>

static inline bool is_disabled(const worker *w, uint32_t flag)
{
    return w->flags & flag;
}

/* Whether a quiescence search settles the leaves, so that evaluations can be compared from ply to
 * ply. Where captures are compulsory, and so not listed as noisy, a quiet move's worth shows only
 * later, and the techniques that ask this gain nothing. */
static inline bool has_quiet_evals(const worker *w)
{
    return w->rules.game.noisy_moves && w->prunes_by_eval && !w->measures_pruning;
}

/* Whether a full-width search takes turns with this one. */
static inline bool seeks_short_wins(const worker *w)
{
    return w->measures_pruning && w->is_leader && !counts_margin(&w->rules.game) && !w->noise;
}

/* In a game without hints, a line's depth is one within which no win has been missed. */
static inline bool promises_short_wins(const worker *w)
{
    return seeks_short_wins(w) && !w->rules.game.hints;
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
    w->guesses_scale =
        !w->rules.game.scale && (!w->evaluator.network || counts_margin(&w->rules.game));
    w->scale = w->guesses_scale ? BOUGH_SCORE_MAX : learned_scale(&w->rules.game);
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
    int64_t clear = (int64_t)CLEAR_LEAD * w->rules.game.scale;
    if (!w->noise || clear <= 0 || abs(lead) >= clear)
        return 0;
    value noise = (value)(mix(f->table_key) % (uint64_t)(2 * w->noise + 1)) - w->noise;
    return (value)(noise * (clear - abs(lead)) / clear);
}

static inline cached_eval *cache_slot(worker *w, const frame *f)
{
    return &w->eval_cache[f->table_key & w->eval_cache_mask];
}

/* Fills in a frame whose state is in place, and on the key stack. */
static ALWAYS_INLINE void describe_frame(worker *w, frame *f)
{
    f->player = rules_player(&w->rules, f->state);
    f->table_key = UNLIKELY(w->keeps_exact_values)
                       ? proof_key(&w->keys, &w->rules, f->ply, f->state, w->salt)
                       : guess_key(&w->keys.plies[f->ply], &w->rules.game, w->salt);
    PREFETCH(cache_slot(w, f));
    f->count = UNLISTED;
    f->skipped = 0;
    evaluator_arrive(&w->evaluator, f->ply);
    f->line_length = 0;
}

static ALWAYS_INLINE void arrive(worker *w, frame *f, bool passed)
{
    f->passed = passed;
    key_stack_push(&w->keys, &w->rules, f->ply, f->state, passed);
    describe_frame(w, f);
    f->first = f[-1].first + max_int(f[-1].count, 0);
    w->deepest = max_int(w->deepest, f->ply);
    count_node(&w->rules);
    w->rules.stopped |= (f->ply > w->last_ply) | (f->first > w->last_first);
    if (UNLIKELY(w->trace))
        bough_worker_trace(w, f, BOUGH_TRACE_ENTER, 0);
}

/* Plays a move from `f` on a copy, and returns the frame that holds the result. On the way back
 * down to a pause, the frame is there already. */
static ALWAYS_INLINE frame *enter(worker *w, frame *f, bough_move move, size_t move_slot)
{
    frame *child = f + 1;
    if (is_resuming(w->pause))
        return child;
    rules_play_copy(&w->rules, f->state, move, child->state);
    child->move = move;
    child->slot = move_slot;
    arrive(w, child, false);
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
    if (UNLIKELY(w->trace) && !is_unwinding(w->pause))
        bough_worker_trace(w, child, BOUGH_TRACE_LEAVE, turn_changed(child) ? -score : score);
    return score;
}

/* Makes the move just searched, and the line after it, the best line from `f`. */
static inline void update_pv(frame *f)
{
    assert(f->ply + f[1].line_length < BOUGH_MAX_DEPTH + 1);
    f->line[0] = f[1].move;
    memcpy(f->line + 1, f[1].line, sizeof *f->line * (size_t)f[1].line_length);
    f->line_length = f[1].line_length + 1;
}

/* Lists the legal moves, once for each visit, and returns how many there are. */
static inline int list_moves(worker *w, frame *f)
{
    if (f->count == UNLISTED)
        f->count = rules_moves(&w->rules, f->state, w->moves + f->first);
    return f->count;
}

/* A margin that is too wide for the finer units is no longer exact. */
static inline value in_margin_units(worker *w, value v)
{
    if (w->margin_units == 1)
        return v;
    value widest = BOUGH_SCORE_MAX / w->margin_units;
    w->inexact_scores += abs(v) >= widest;
    return clamp_int(v, -widest, widest) * w->margin_units;
}

/* The value of a finished game. */
static inline value final_value(worker *w, const frame *f)
{
    bough_score result = rules_result(&w->rules, f->state, f->player);
    w->endings_met += result != 0;
    return in_margin_units(w, value_of_result(&w->rules.game, result, f->ply));
}

static inline position position_of(const frame *f)
{
    return (position){f->state, f->player, f->ply, f->count,
                      f->player != f[-1].player ? f[-1].count : 0};
}

/* The evaluator's guess at an unfinished position. */
static inline value evaluate(worker *w, frame *f)
{
    if (UNLIKELY(f->is_overtaken))
        return f->database_guess;
    return evaluator_score(&w->evaluator, position_of(f));
}

/* Where an earlier position could recur, an exact value depends on the way here. */
static inline bool could_repeat(const worker *w, const frame *f)
{
    return w->keys.plies[f->ply].look_back > 0;
}

static inline bool is_in_database(worker *w, frame *f, value *result)
{
    return UNLIKELY(w->has_database) && bough_worker_probes_database(w, f, result);
}

static inline bool worker_pauses(worker *w)
{
    return pauses(w->pause, &w->rules);
}

/* For the exact algorithms: whether the rules or a database settle the game here, and its value. */
static inline bool has_ended(worker *w, frame *f, value *result)
{
    *result = 0;
    if (w->rules.stopped)
        return true;
    if (rules_over(&w->rules, f->state) || list_moves(w, f) == 0) {
        *result = final_value(w, f);
        return true;
    }
    return is_drawn_by_repetition(&w->keys, &w->rules, f->ply) || is_in_database(w, f, result);
}

/* For proofs: more work behind an entry makes it more worth keeping. */
static inline int effort_since(const worker *w, uint64_t nodes_before)
{
    return 1 + highest_bit((w->rules.nodes - nodes_before) | 1);
}

/* One that is too low for the finer units says nothing. */
static inline value lower_bound_in_margin_units(worker *w, value low)
{
    return low * w->margin_units <= -BOUGH_SCORE_MAX / 2 && w->margin_units > 1
               ? -BOUGH_SCORE_MAX
               : in_margin_units(w, low);
}

/* What is certain about an unfinished position before any search of it. */
static inline range certain_range(worker *w, const frame *f)
{
    value soonest_win = WIN - f->ply - 1;
    range r;
    rules_bounds(&w->rules, f->state, f->player, &r.low, &r.high);
    if (counts_margin(&w->rules.game))
        return (range){lower_bound_in_margin_units(w, r.low),
                       -lower_bound_in_margin_units(w, -r.high)};
    value low = r.low > 0 ? KNOWN_WIN + r.low : 0;
    value high = r.high < 0 ? r.high - KNOWN_WIN : 0;
    return (range){r.low < 0 ? -soonest_win : low, r.high > 0 ? soonest_win : high};
}

#endif
