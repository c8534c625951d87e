/* Minimax: every move of every position, down to the depth. A position is worth what its best move
 * is worth to the player who makes it. All other algorithms are measured against this one. */
#include "search/alphabeta/steps.h"

static value minimax(worker *w, frame *f, value alpha, value beta, int depth)
{
    struct {
        int i;
        value best;
    } at = {0, -INFINITE};
    value result = 0;
    if (!RESUMES(w->pause, at) && (worker_pauses(w) || has_ended(w, f, &result)))
        return result;
    if (depth == 0) {
        w->inexact_scores++;
        return evaluate(w, f);
    }

    for (; at.i < f->count; at.i++) {
        frame *child = enter(w, f, w->moves[f->first + at.i], 0);
        value score = leave(w, child, search_child(w, child, minimax, alpha, beta, depth - 1));
        if (SUSPENDS(w->pause, at) || w->rules.stopped)
            break;
        if (score > at.best) {
            at.best = score;
            update_pv(f);
        }
    }
    return at.best;
}

static void run_minimax(search_thread *t)
{
    bough_deepen(t, is_classic(&t->game) ? (method){bough_search_iteration, minimax, false}
                                         : bough_expectimax);
}

const algorithm bough_minimax_algorithm = {.bytes = bough_workers_bytes,
                                           .exact = true,
                                           .prepare = bough_prepare_exact,
                                           .run = run_minimax};
