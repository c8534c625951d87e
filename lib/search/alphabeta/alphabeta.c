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

static value alphabeta(worker *w, frame *f, value alpha, value beta, int depth)
{
    assert(alpha < beta && depth >= 0);
    value best;
    if (has_ended(w, f, &best))
        return best;
    if (depth == 0) {
        w->guesses++;
        return evaluate(w, f);
    }
    entry tt_entry;
    table_probe(&w->table, f->table_key, &tt_entry);
    if (!could_repeat(w, f) && exact_tt_cutoff(f, &tt_entry, alpha, beta, depth)) {
        w->guesses += !tt_entry.complete;
        return value_from_table(tt_entry.score, f->ply);
    }

    uint64_t guesses_before = w->guesses;
    move_picker p;
    picker_start(&p, w, f, tt_entry.tag, depth);
    best = -INFINITE;
    for (int i, searched = 1; (i = picker_next(&p, w, f)) >= 0; searched++) {
        frame *child = enter(w, f, p.moves[i], p.hints[i].slot);
        value score = search_child(w, child, alphabeta, max_int(alpha, best), beta, depth - 1);
        leave(w, child, score);
        if (w->rules.stopped)
            return 0; /* unfinished, so never stored */
        if (score > best) {
            best = score;
            tt_entry.tag = move_tag(p.moves[i]);
            adopt_line(f);
        }
        if (best >= beta) {
            reward_move(&p, w, f, i, depth);
            f->skipped = f->count - searched;
            break;
        }
    }

    table_store(&w->table, f->table_key,
                (entry){.score = value_to_table(best, f->ply),
                        .depth = depth,
                        .bound = could_repeat(w, f) ? BOUND_NONE : bound_of(best, alpha, beta),
                        .tag = tt_entry.tag,
                        .complete = w->guesses == guesses_before});
    return best;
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
