/* Minimax: every move of every position, down to the depth. A position is worth what its best move
 * is worth to the player who makes it. All other algorithms are measured against this one. */
#include "search/alphabeta/steps.h"

static value minimax(worker *w, frame *f, value alpha, value beta, int depth)
{
    value best;
    if (has_ended(w, f, &best))
        return best;
    if (depth == 0) {
        w->guesses++;
        return evaluate(w, f);
    }

    best = -INFINITE;
    for (int i = 0; i < f->count && !w->rules.stopped; i++) {
        frame *child = enter(w, f, w->moves[f->first + i], 0);
        value score = leave(w, child, search_child(w, child, minimax, alpha, beta, depth - 1));
        if (score > best) {
            best = score;
            adopt_line(f);
        }
    }
    return best;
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
