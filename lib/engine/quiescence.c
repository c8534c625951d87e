/* Quiescence: at the horizon, an evaluation in the middle of an exchange would be badly wrong. So
 * the search goes on through noisy moves, and the mover may "stand pat" on the evaluation instead,
 * unless the rules force an answer. */
#include "engine/judge.h"
#include "engine/picker.h"

/* A noisy move is skipped if what it wins, plus this percentage of the scale, is too little. */
enum { HOPE_MARGIN = 70 };

typedef struct quiet_node {
    frame *f;
    value alpha, beta, best;
    value estimate;
    unsigned tag;
    bool forced;
} quiet_node;

static value quiesce_at_depth(worker *w, frame *f, value alpha, value beta, int depth)
{
    (void)depth;
    return bough_quiesce(w, f, alpha, beta);
}

/* The table repays its cache misses here only in games with optional noisy moves. */
static bool uses_table(const worker *w)
{
    return w->game.noisy_moves;
}

static int list_noisy_moves(worker *w, frame *f)
{
    const bough_game *game = &w->game;
    int count = game->noisy_moves(game->user, f->state, w->moves + f->first, (int)game->max_moves);
    return f->count = checked_count(w, "noisy_moves", count);
}

static void rank_moves(worker *w, const quiet_node *n)
{
    const frame *f = n->f;
    const bough_move *moves = w->moves + f->first;
    bough_hint *hints = w->hints + f->first;
    ask_hints(w, f, moves, f->count, hints);
    for (int i = 0; i < f->count; i++) {
        int rank = noisy_rank(w, f, hints[i]) + (hints[i].flags & BOUGH_HINT_NOISY) * (1 << 21) +
                   (move_tag(moves[i]) == n->tag) * (1 << 22);
        w->ranks[f->first + i] = ranked(uses(w, BOUGH_NO_ORDERING) ? rank : 0, i);
    }
}

static bool is_futile(worker *w, quiet_node *n, bough_move move, bough_hint hint)
{
    if (is_loss(n->best))
        return false;
    /* One quiet way out is enough to show that the mover is not lost. */
    if (n->forced && (hint.flags & BOUGH_HINT_REDUCIBLE))
        return true;
    if (!w->game.exchange || !uses(w, BOUGH_NO_EXCHANGE_PRUNING))
        return false;
    value gain = exchange(w, n->f, move);
    if (gain < 0)
        return true;
    if (n->forced || !w->prunes)
        return false;
    value hope = n->estimate + gain + percent_of_scale(w, HOPE_MARGIN);
    if (hope > n->alpha)
        return false;
    n->best = max_int(n->best, min_int(hope, BOUGH_SCORE_MAX));
    return true;
}

static void search_moves(worker *w, quiet_node *n)
{
    frame *f = n->f;
    rank_moves(w, n);
    for (int k = 0; k < f->count && n->best < n->beta; k++) {
        int i = f->first + take_best(w->ranks + f->first, k, f->count);
        if (is_futile(w, n, w->moves[i], w->hints[i]))
            continue;
        frame *child = enter(w, f, w->moves[i], w->hints[i].slot);
        if (uses_table(w))
            table_prefetch(&w->table, child->table_key);
        value score = leave(w, child, search_child(w, child, quiesce_at_depth, n->alpha, n->beta, 0));
        if (w->stopped)
            return;
        n->best = max_int(n->best, score);
        if (score > n->alpha) {
            n->alpha = score;
            n->tag = move_tag(w->moves[i]);
            adopt_line(f);
        }
    }
}

value bough_quiesce(worker *w, frame *f, value alpha, value beta)
{
    quiet_node n = {.f = f, .alpha = alpha, .beta = beta, .estimate = NO_VALUE};
    range certain;
    if (is_decided(w, f, alpha, beta, &certain, &n.best))
        return n.best;
    n.forced = is_forced(w, f);
    w->guesses++;
    if (!n.forced && !uses_table(w))
        return clamp_int(estimate_position(w, f), certain.low, certain.high);

    entry known = {.estimate = NO_VALUE};
    if (uses_table(w))
        recall(w, f, &known);
    if (beta - alpha == 1 && falls_outside(known.score, known.bound, alpha, beta))
        return known.score;
    n.tag = known.tag;

    if (n.forced) {
        if (list_moves(w, f) == 0)
            return final_value(w, f);
        n.best = -INFINITE;
    } else {
        n.estimate = known.estimate != NO_VALUE ? known.estimate : estimate_position(w, f);
        n.best = clamp_int(sharpened(n.estimate, &known), certain.low, certain.high);
        n.alpha = max_int(alpha, n.best);
    }
    if (n.forced || (n.best < beta && list_noisy_moves(w, f) > 0))
        search_moves(w, &n);
    if (!n.forced)
        f->count = UNLISTED; /* the list held only the noisy moves */

    if (uses_table(w) && known.depth == 0 && !w->stopped)
        table_store(&w->table, f->table_key,
                    (entry){.score = value_to_table(n.best, f->ply),
                            .estimate = n.estimate,
                            .bound = n.best >= beta ? BOUND_LOWER : BOUND_UPPER,
                            .tag = n.tag,
                            .principal = known.principal});
    return n.best;
}
