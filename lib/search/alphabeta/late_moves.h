/* Which of a node's moves the selective search skips, and which it searches less deeply. */
#ifndef LIB_SEARCH_ALPHABETA_LATE_MOVES_H
#define LIB_SEARCH_ALPHABETA_LATE_MOVES_H

#include "search/alphabeta/measured_pruning.h"

/* Margins are percentages of the game's scale. Reductions are in 1024ths of a ply. */
enum { PLY = 1024 };

TUNABLE(FUTILITY_DEPTH, 7);
TUNABLE(FUTILITY_BASE, 50);
TUNABLE(FUTILITY_MARGIN, 52);

TUNABLE(LMP_BASE, 8);
TUNABLE(HISTORY_PRUNING_DEPTH, 3);
TUNABLE(HISTORY_PRUNING_MARGIN, -4000);

TUNABLE(SEE_DEPTH, 8);
TUNABLE(QUIET_SEE_MARGIN, 16); /* times the square of the depth */
TUNABLE(NOISY_SEE_MARGIN, 65);

TUNABLE(FORCING_SEE_MARGIN, 65);
TUNABLE(SACRIFICE_PLIES, 2);   /* this near the root, a forcing move may cost anything... */
TUNABLE(COMBINATION_PLIES, 8); /* ...and this near, if the mover's last one was forcing too */

TUNABLE(LMR_BASE, 1200);
TUNABLE(LMR_DIVISOR, 2400);
TUNABLE(LMR_NON_PV, 800);
TUNABLE(LMR_CUT_NODE, 1300);
TUNABLE(LMR_NOT_IMPROVING, 600);
TUNABLE(LMR_HISTORY_DIVISOR, 10);
TUNABLE(LMR_EASY_CUTOFFS, 800); /* after more than two among the replies */
TUNABLE(LMR_NOISY_TABLE_MOVE, 900);
TUNABLE(LMR_RELIEF, 300); /* where those two count */

static inline int base_reduction(const worker *w, int depth, int move_count)
{
    int by_depth = w->logarithms[min_int(depth, LMR_STEPS - 1)];
    int by_lateness = w->logarithms[min_int(move_count, LMR_STEPS - 1)];
    return LMR_BASE + by_depth * by_lateness / LMR_DIVISOR;
}

/* Pruning by static exchange evaluation (SEE), which the game's `exchange` gives. */
static inline bool fails_see(worker *w, const node *n, int i, int margin)
{
    return w->rules.game.exchange && w->prunes_by_eval &&
           !is_disabled(w, BOUGH_NO_EXCHANGE_PRUNING) && n->depth <= SEE_DEPTH &&
           exchange(w, n->f, n->picker.moves[i]) < -percent_of_scale(w, margin);
}

/* Late move pruning (LMP), futility pruning and history pruning: near the horizon, a late quiet
 * move will not save a position that stands well below alpha. */
static inline bool is_quiet_move_futile(worker *w, node *n, int i)
{
    int depth = max_int(n->depth - base_reduction(w, n->depth, n->move_count) / PLY, 0);
    int enough = (LMP_BASE + n->depth * n->depth) / (2 - n->improving);
    bool too_late = !is_disabled(w, BOUGH_NO_LATE_PRUNING) && n->move_count > enough;
    bool too_far_behind =
        !is_disabled(w, BOUGH_NO_FUTILITY) && !n->forced && depth <= FUTILITY_DEPTH &&
        n->f->static_eval + percent_of_scale(w, FUTILITY_BASE + FUTILITY_MARGIN * depth) <=
            n->alpha;
    if (too_late || too_far_behind) {
        picker_skip_quiet(&n->picker);
        return true;
    }
    if (!is_disabled(w, BOUGH_NO_LATE_PRUNING) && depth <= HISTORY_PRUNING_DEPTH &&
        quiet_history(&n->picker, w, n->f, n->picker.hints[i]) < HISTORY_PRUNING_MARGIN * n->depth)
        return true;
    return fails_see(w, n, i, QUIET_SEE_MARGIN * depth * depth);
}

/* A combination gives material away by force, and no evaluation sees the point before its end. */
static inline bool is_forcing_move_futile(worker *w, const node *n, int i)
{
    const frame *f = n->f;
    bool may_sacrifice = f->ply <= (f[-1].forced ? COMBINATION_PLIES : SACRIFICE_PLIES);
    return !may_sacrifice && n->picker.stage != GOOD_NOISY &&
           fails_see(w, n, i, FORCING_SEE_MARGIN * n->depth);
}

/* Nothing is pruned until some move has shown that the mover is not lost. */
static inline bool is_futile(worker *w, node *n, int i)
{
    if (!w->prunes_by_eval || is_loss(n->best))
        return false;
    if (w->measures_pruning)
        return is_too_late(w, n, i);
    if (n->picker.hints[i].flags & BOUGH_HINT_FORCING)
        return is_forcing_move_futile(w, n, i);
    if (n->picker.hints[i].flags & BOUGH_HINT_REDUCIBLE)
        return is_quiet_move_futile(w, n, i);
    return n->picker.stage == BAD_NOISY && fails_see(w, n, i, NOISY_SEE_MARGIN * n->depth);
}

/* Late move reductions (LMR), in whole plies. Good ordering makes late moves unlikely, and history
 * says how unlikely. */
static inline int late_move_reduction(worker *w, const node *n, int i, const frame *child)
{
    bough_hint hint = n->picker.hints[i];
    bool reducible = (hint.flags & BOUGH_HINT_REDUCIBLE) || n->picker.stage == BAD_NOISY;
    if (!reducible || n->depth < 2 || n->searched <= n->is_pv ||
        is_disabled(w, BOUGH_NO_REDUCTIONS))
        return 0;
    int r = base_reduction(w, n->depth, n->move_count);
    r += n->tt_entry.is_pv || n->is_pv ? -PLY / 2 : LMR_NON_PV - PLY / 2;
    r += n->is_cut_node * LMR_CUT_NODE + !n->improving * LMR_NOT_IMPROVING;
    r -= rules_forced(&w->rules, child->state) * PLY;
    if (has_quiet_evals(w))
        r += (child->cutoffs > 2) * LMR_EASY_CUTOFFS +
             has_noisy_table_move(&n->picker) * LMR_NOISY_TABLE_MOVE - LMR_RELIEF;
    if (hint.flags & BOUGH_HINT_NOISY)
        return max_int(r / PLY - 1, 0);
    r -= is_killer(n->f, child->move) * PLY;
    r -= quiet_history(&n->picker, w, n->f, hint) / LMR_HISTORY_DIVISOR;
    return max_int(r / PLY, 0);
}

#endif
