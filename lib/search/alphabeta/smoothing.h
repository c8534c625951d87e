/* What the selective search does with an evaluation that has no quiescence search behind it.
 *
 * The last move before the horizon always looks better than it is, since it gets no answer. So a
 * leaf is worth the mean of its own evaluation and its parent's. Such evaluations are often coarse
 * too, and mobility then breaks their ties. Both need finer units than the game's. */
#ifndef LIB_SEARCH_ALPHABETA_SMOOTHING_H
#define LIB_SEARCH_ALPHABETA_SMOOTHING_H

#include "search/alphabeta/steps.h"

TUNABLE(PARENT_SHARE, 50);   /* percent of a leaf's value */
TUNABLE(MOBILITY_SHARE, 20); /* percent of a move's usual gain, for about three times the moves */

/* Beyond FINE_RANGE the units are coarser instead, so that the largest score still fits. */
enum { FINENESS = 16, FINE_RANGE = 30000 };

static inline value to_fine_units(value score)
{
    value size = abs(score);
    size = size <= FINE_RANGE ? size * FINENESS : FINE_RANGE * FINENESS + (size - FINE_RANGE) / 2;
    return score < 0 ? -size : size;
}

/* The value in the game's own units. */
static inline value reported_value(const worker *w, value v)
{
    if (w->margin_units > 1)
        return (value)lround((double)v / w->margin_units);
    if (!w->smooths || is_decisive(v))
        return v;
    value beyond = abs(v) - FINE_RANGE * FINENESS;
    value size = beyond <= 0 ? (abs(v) + FINENESS / 2) / FINENESS
                             : min_int(FINE_RANGE + 2 * beyond, BOUGH_SCORE_MAX);
    return v < 0 ? -size : size;
}

static inline value evaluate_finely(worker *w, frame *f)
{
    position p = position_of(f);
    float usual_gain = (float)min_u64(w->odds->usual_gain / 256, FINE_RANGE);
    float mobility = w->evaluator.model ? 0 : mobility_of(p.count, p.earlier_count);
    return to_fine_units(evaluate(w, f)) +
           (value)(mobility * usual_gain * (float)MOBILITY_SHARE / 100);
}

static inline value smoothed_eval(const frame *f)
{
    value before = f[-1].static_eval;
    if (before == NO_VALUE)
        return f->static_eval;
    return f->static_eval +
           ((turn_changed(f) ? -before : before) - f->static_eval) * PARENT_SHARE / 100;
}

#endif
