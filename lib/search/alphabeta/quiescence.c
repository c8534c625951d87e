/* Quiescence search (qsearch): at the horizon, an evaluation in the middle of an exchange would be
 * badly wrong. So the search goes on through noisy moves, and the mover may "stand pat" on the
 * evaluation instead, unless the rules force an answer. These nodes cost less to search than to
 * look up in the table.
 */
#include "search/alphabeta/move_picker.h"
#include "search/alphabeta/static_eval.h"

/* Delta pruning: a noisy move is skipped if what it wins, plus this percentage of the scale, is too
 * little. */
TUNABLE(DELTA_MARGIN, 70);

/* Noisy moves run out, but threats may answer threats for ever. So a line gets only this many
 * choices among quiet answers. */
TUNABLE(QUIET_ANSWERS, 2);

TUNABLE(NOISY_TRIES, 2);

typedef struct quiet_node {
    frame *f;
    value alpha, beta, best;
    value static_eval;
    int answers_left, tried;
    bool forced;
} quiet_node;

static node_search quiesce;

static int list_noisy_moves(worker *w, frame *f)
{
    return f->count = rules_noisy_moves(&w->rules, f->state, w->moves + f->first);
}

static void rank_quiescence_moves(worker *w, const quiet_node *n)
{
    frame *f = n->f;
    const bough_move *moves = w->moves + f->first;
    bough_hint *hints = w->hints + f->first;
    ask_hints(w, f, moves, f->count, hints);
    for (int i = 0; i < f->count; i++) {
        int rank = noisy_rank(w, f, hints[i]) + (hints[i].flags & BOUGH_HINT_NOISY) * (1 << 21);
        ranks_of(w, f)[i] = ranked(!is_disabled(w, BOUGH_NO_ORDERING) ? rank : 0, i, i);
    }
}

static bool is_noisy_move_futile(worker *w, quiet_node *n, bough_move move, bough_hint hint)
{
    if (is_loss(n->best))
        return false;
    /* One quiet way out is enough to show that the mover is not lost. */
    if (n->forced && (hint.flags & BOUGH_HINT_REDUCIBLE))
        return true;
    if (!w->rules.game.exchange || is_disabled(w, BOUGH_NO_EXCHANGE_PRUNING))
        return false;
    value gain = exchange(w, n->f, move);
    if (gain < 0)
        return true;
    if (n->forced || !w->prunes_by_eval || (hint.flags & BOUGH_HINT_FORCING))
        return false;
    value hope = n->static_eval + gain + percent_of_scale(w, DELTA_MARGIN);
    if (hope > n->alpha)
        return false;
    n->best = max_int(n->best, min_int(hope, BOUGH_SCORE_MAX));
    return true;
}

/* Late move pruning: where the best noisy moves have not helped, the others seldom do. */
static bool has_tried_enough(const worker *w, const quiet_node *n, bough_hint next)
{
    return n->tried >= NOISY_TRIES && !n->forced && !(next.flags & BOUGH_HINT_FORCING) &&
           has_quiet_evals(w) && !is_disabled(w, BOUGH_NO_LATE_PRUNING);
}

static void search_moves(worker *w, quiet_node *n)
{
    frame *f = n->f;
    rank_quiescence_moves(w, n);
    for (int k = 0; k < f->count && n->best < n->beta; k++) {
        int i = f->first + take_best(ranks_of(w, f), f->count);
        if (is_noisy_move_futile(w, n, w->moves[i], w->hints[i]))
            continue;
        if (has_tried_enough(w, n, w->hints[i]))
            break;
        n->tried++;
        frame *child = enter(w, f, w->moves[i], w->hints[i].slot);
        int answers_left = n->answers_left -
                           (n->forced && f->count > 1 && !(w->hints[i].flags & BOUGH_HINT_NOISY));
        value score =
            leave(w, child, search_child(w, child, quiesce, n->alpha, n->beta, answers_left));
        if (w->rules.stopped)
            return;
        n->best = max_int(n->best, score);
        if (score > n->alpha) {
            n->alpha = score;
            update_pv(f);
        }
    }
}

static value quiesce(worker *w, frame *f, value alpha, value beta, int answers_left)
{
    assert(-INFINITE <= alpha && alpha < beta && beta <= INFINITE);
    quiet_node n = {.f = f, .alpha = alpha, .beta = beta, .answers_left = answers_left};
    range certain;
    if (is_decided(w, f, alpha, beta, &certain, &n.best))
        return n.best;
    n.forced = rules_forced(&w->rules, f->state);
    w->inexact_scores++;
    if (n.forced) {
        if (list_moves(w, f) == 0)
            return final_value(w, f);
        if (answers_left < 0)
            return clamp_int(static_evaluation(w, f), certain.low, certain.high);
        n.best = -INFINITE;
        search_moves(w, &n);
        return n.best;
    }

    f->static_eval = static_evaluation(w, f);
    n.best = n.static_eval =
        clamp_int(w->smooths ? smoothed_eval(f) : f->static_eval, certain.low, certain.high);
    if (n.best >= beta || !w->rules.game.noisy_moves)
        return max_int(softened(w, n.best, beta, 1), certain.low);
    n.alpha = max_int(alpha, n.best);
    if (list_noisy_moves(w, f) > 0)
        search_moves(w, &n);
    f->count = UNLISTED; /* the list held only the noisy moves */
    return n.best;
}

value bough_quiesce(worker *w, frame *f, value alpha, value beta)
{
    f->line_length = 0;
    return quiesce(w, f, alpha, beta, QUIET_ANSWERS);
}
