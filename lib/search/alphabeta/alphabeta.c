/* Alpha-beta: minimax's value without minimax's work. The mover is already sure of `alpha`, and the
 * opponent of holding them to `beta`. Once a move reaches `beta` the opponent will avoid this
 * position, so its other moves do not matter. The sooner the best move comes, the more is saved. */
#include "search/alphabeta/picker.h"

/* An entry speaks for this node only at the same depth: a deeper one would give a better value, but
 * not minimax's. */
static bool table_settles(const frame *f, const entry *known, value alpha, value beta, int depth)
{
    return known->depth == depth &&
           falls_outside(value_from_table(known->score, f->ply), known->bound, alpha, beta);
}

static value alphabeta(worker *w, frame *f, value alpha, value beta, int depth)
{
    value best;
    if (has_ended(w, f, &best))
        return best;
    if (depth == 0) {
        w->guesses++;
        return evaluate(w, f);
    }
    entry known;
    table_probe(&w->table, f->table_key, &known);
    if (!could_repeat(w, f) && table_settles(f, &known, alpha, beta, depth)) {
        w->guesses += !known.complete;
        return value_from_table(known.score, f->ply);
    }

    uint64_t guesses_before = w->guesses;
    picker p;
    picker_start(&p, w, f, known.tag);
    best = -INFINITE;
    for (int i, searched = 1; (i = picker_next(&p, w, f)) >= 0; searched++) {
        frame *child = enter(w, f, p.moves[i], p.hints[i].slot);
        value score = search_child(w, child, alphabeta, max_int(alpha, best), beta, depth - 1);
        leave(w, child, score);
        if (w->rules.stopped)
            return 0; /* unfinished, so never stored */
        if (score > best) {
            best = score;
            known.tag = move_tag(p.moves[i]);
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
                        .tag = known.tag,
                        .complete = w->guesses == guesses_before});
    return best;
}

static void run(seat *t)
{
    bough_deepen(t, is_classic(&t->game) ? (method){bough_pass_over_root, alphabeta, true}
                                         : bough_pruned_expectimax);
}

const algorithm bough_alphabeta_algorithm = {
    .bytes = bough_workers_bytes, .exact = true, .prepare = bough_prepare_exact, .run = run};
