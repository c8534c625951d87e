/* Alpha-beta: minimax's value without minimax's work. The mover is already sure of `alpha`, and the
 * opponent of holding them to `beta`. Once a move reaches `beta` the opponent will avoid this
 * position, so its other moves do not matter. The sooner the best move comes, the more is saved. */
#include "search/alphabeta/move_picker.h"

/* An entry speaks for this node only at the same depth: a deeper one would give a better value, but
 * not minimax's. */
static bool exact_tt_cutoff(const frame *f, const entry *tt_entry, value alpha, value beta,
                            int depth)
{
    return tt_entry->depth == depth &&
           falls_outside(value_from_table(tt_entry->score, f->ply), tt_entry->bound, alpha, beta);
}

typedef struct exact_node {
    value best;
    entry tt_entry;
    uint64_t inexact_before;
    move_picker picker;
    int current, searched;
} exact_node;

/* Whether the end, the depth or the table gives the node's value without any move. */
static bool is_known(worker *w, frame *f, exact_node *n, value alpha, value beta, int depth)
{
    if (has_ended(w, f, &n->best))
        return true;
    if (depth == 0) {
        w->inexact_scores++;
        n->best = evaluate(w, f);
        return true;
    }
    table_probe(&w->table, f->table_key, &n->tt_entry);
    if (could_repeat(w, f) || !exact_tt_cutoff(f, &n->tt_entry, alpha, beta, depth))
        return false;
    w->inexact_scores += !n->tt_entry.complete;
    n->best = value_from_table(n->tt_entry.score, f->ply);
    return true;
}

static value alphabeta(worker *w, frame *f, value alpha, value beta, int depth)
{
    assert(alpha < beta && depth >= 0);
    exact_node n = {0};
    move_picker *p = &n.picker;
    if (!RESUMES(w->pause, n)) {
        if (worker_pauses(w) || is_known(w, f, &n, alpha, beta, depth))
            return n.best;
        n.best = -INFINITE;
        n.inexact_before = w->inexact_scores;
        picker_start(p, w, f, n.tt_entry.tag, depth);
        n.current = picker_next(p, w, f);
    }
    for (int i; (i = n.current) >= 0; n.current = picker_next(p, w, f)) {
        frame *child = enter(w, f, p->moves[i], p->hints[i].slot);
        value score = search_child(w, child, alphabeta, max_int(alpha, n.best), beta, depth - 1);
        leave(w, child, score);
        if (SUSPENDS(w->pause, n) || w->rules.stopped)
            return 0; /* unfinished, so never stored */
        n.searched++;
        if (score > n.best) {
            n.best = score;
            n.tt_entry.tag = move_tag(p->moves[i]);
            update_pv(f);
        }
        if (n.best >= beta) {
            reward_move(p, w, f, i, depth);
            f->skipped = f->count - n.searched;
            break;
        }
    }

    table_store(&w->table, f->table_key,
                (entry){.score = value_to_table(n.best, f->ply),
                        .depth = depth,
                        .bound = could_repeat(w, f) ? BOUND_NONE : bound_of(n.best, alpha, beta),
                        .tag = n.tt_entry.tag,
                        .complete = w->inexact_scores == n.inexact_before});
    return n.best;
}

static void run_alphabeta(search_thread *t)
{
    bough_deepen(t, is_classic(&t->game) ? (method){bough_search_iteration, alphabeta, true}
                                         : bough_pruned_expectimax);
}

const algorithm bough_alphabeta_algorithm = {.bytes = bough_workers_bytes,
                                             .exact = true,
                                             .prepare = bough_prepare_exact,
                                             .run = run_alphabeta};
