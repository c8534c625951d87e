/* Futility pruning, late move pruning and late move reductions, by the odds that the search has
 * measured in this game. The functions that begin with `measure_` keep the counts. */
#ifndef LIB_SEARCH_ALPHABETA_MEASURED_PRUNING_H
#define LIB_SEARCH_ALPHABETA_MEASURED_PRUNING_H

#include "search/alphabeta/node.h"
#include "search/alphabeta/static_eval.h"

/* A node is pruned if it would so seldom go the other way, in thousandths. */
TUNABLE(FAIL_LOW_RISK, 60);
TUNABLE(FAIL_HIGH_RISK, 30);
TUNABLE(DECISIVE_WEIGHT, 4); /* of a surprise that wins or loses */
TUNABLE(AUDIT_BITS, 3);      /* one in 2^this nodes prunes less, so that the counts stay true */

enum { MEASURED_REDUCTION = 2 }; /* plies; an even number keeps the same player moving last */

static inline bool is_rare(uint32_t times, uint32_t trials, int permille)
{
    return (times + 1) * 1000 < trials * (uint32_t)permille;
}

/* Futility pruning either way, by how nodes of this depth and this margin have turned out. */
static inline bool measured_futility(worker *w, node *n)
{
    n->audit = lowest_bit(mix(w->rules.nodes) | 1 << 30) / AUDIT_BITS;
    n->fail_highs = NULL;
    if (!n->may_prune || n->depth > MEASURED_DEPTHS || is_disabled(w, BOUGH_NO_FUTILITY))
        return false;
    value eval = n->f->static_eval;
    const frequency *f = n->fail_highs = fail_highs_at(w->odds, n->depth, eval - n->beta);
    if (n->audit)
        return false;
    if (is_rare(f->trials - f->hits, f->trials, FAIL_HIGH_RISK))
        n->best = max_int(eval, n->beta);
    else if (is_rare(f->hits, f->trials, FAIL_LOW_RISK))
        n->best = n->alpha;
    else
        return false;
    w->inexact_scores++;
    return true;
}

static inline void measure_node(const node *n)
{
    for (int i = is_decisive(n->best) ? DECISIVE_WEIGHT : 1; n->fail_highs && i > 0; i--)
        count_trial(n->fail_highs, n->best >= n->beta);
}

/* How far down its list the node has come. */
static inline uint32_t share_reached(const node *n)
{
    return (uint32_t)((n->move_count - 1) * WHOLE_LIST / n->f->count);
}

static inline bool is_as_late_as(const node *n, int i, uint16_t share)
{
    return n->move_count > 2 && is_prunable_quiet(n->picker.hints[i]) &&
           share_reached(n) >> n->audit >= share;
}

static inline bool is_too_late(worker *w, node *n, int i)
{
    if (n->is_pv || n->forced || is_disabled(w, BOUGH_NO_LATE_PRUNING) ||
        !is_as_late_as(n, i, w->odds->lateness[depth_class(n->depth)].pruned))
        return false;
    picker_skip_quiet(&n->picker);
    return true;
}

static inline int measured_reduction(const worker *w, const node *n, int i, int depth)
{
    bool reduces = !is_disabled(w, BOUGH_NO_REDUCTIONS) && depth >= MEASURED_REDUCTION &&
                   is_as_late_as(n, i, w->odds->lateness[depth_class(n->depth)].reduced);
    return reduces ? MEASURED_REDUCTION : 0;
}

/* A reduced search hides what a move might have done, so only the others are counted. */
static inline void measure_move(worker *w, const node *n, value score, bool was_reduced)
{
    frame *f = n->f;
    const frame *child = f + 1;
    bool raises = score > n->alpha;
    if (child->static_eval != NO_VALUE)
        note_gain(w, f, child->move,
                  turn_changed(child) ? -child->static_eval : child->static_eval);
    else if (child->count == 0)
        note_gain(w, f, child->move, score);
    if (n->depth > 1)
        bough_change_history(w->odds, f->player, f->state, child->state, w->rules.game.state_size,
                             raises ? history_bonus(n->depth) : -history_bonus(n->depth) / 8);
    if (was_reduced || n->move_count == 1 || n->is_pv || is_loss(n->alpha))
        return;
    count_trial(&w->odds->late_moves[depth_class(n->depth)][half_octave(share_reached(n))],
                raises ? (uint32_t)(n->move_count * (is_decisive(score) ? DECISIVE_WEIGHT : 1))
                       : 0);
}

#endif
