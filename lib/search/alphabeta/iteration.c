/* One iteration over the root moves, to one depth, for two players without chance. */
#include "search/alphabeta/steps.h"
#include "search/lines.h"

#include <stdlib.h>

TUNABLE(ASPIRATION_DEPTH, 4);
TUNABLE(ASPIRATION_WINDOW, 10); /* percent of the game's scale */
TUNABLE(ROOT_LATENESS, 200);    /* percent of that at which measured reductions begin elsewhere */
TUNABLE(SORTED_DEPTH, 2);       /* up to here, a measured search sorts the root by its scores */

/* Beyond twice the length of a win, since a reduced line may hide a sooner one. */
TUNABLE(PLIES_TO_TRUST_A_WIN, 6);

static int root_reduction(const worker *w, int i, int depth)
{
    if (!uses(w, BOUGH_NO_REDUCTIONS) || i <= 2)
        return 0;
    if (w->measures) {
        int late =
            w->odds->lateness[depth_class(max_int(depth - 1, 1))].reduced * ROOT_LATENESS / 100;
        return depth > 2 && i * WHOLE_LIST / w->root_move_count >= late ? 2 : 0;
    }
    return depth > 3 && (w->root_moves[i].hint.flags & BOUGH_HINT_REDUCIBLE) ? 1 + (i > 8) : 0;
}

/* A later move only has to fail to beat the first, which an empty window shows cheaply. */
static value zero_window_search(worker *w, int i, frame *child, value alpha, int depth)
{
    value score = alpha + 1;
    int reduction = root_reduction(w, i, depth);
    if (reduction)
        score = search_child(w, child, w->method.search, alpha, alpha + 1, depth - 1 - reduction);
    if (score > alpha)
        score = search_child(w, child, w->method.search, alpha, alpha + 1, depth - 1);
    return score;
}

static value search_root_move(worker *w, int i, value alpha, value beta, int depth, bool first)
{
    uint64_t nodes_before = w->rules.nodes;
    if (w->root_moves[i].proof != NO_VALUE) {
        w->root[1].move = w->root_moves[i].move;
        w->root[1].line_length = 0;
        return w->root_moves[i].proof;
    }
    frame *child = enter(w, w->root, w->root_moves[i].move, w->root_moves[i].hint.slot);
    value score = first || w->exact ? alpha + 1 : zero_window_search(w, i, child, alpha, depth);
    if (score > alpha)
        score = search_child(w, child, w->method.search, alpha, beta, depth - 1);
    w->root_moves[i].nodes += w->rules.nodes - nodes_before;
    return leave(w, child, score);
}

static void publish_early(worker *w, value score, int depth)
{
    if (!bough_may_publish_early(w))
        return;
    bough_draft_line(w, 0, score, w->exact ? 0 : depth, is_win(score));
    bough_publish_unfinished(w);
}

/* Searches the root moves from `rank` on, and leaves the best one at `rank`. */
static value search_root(worker *w, int rank, value alpha, value beta, int depth)
{
    value best = -INFINITE;
    bool reorders = uses(w, BOUGH_NO_ORDERING) || w->search->line_count > 1;
    if (w->trace)
        bough_worker_trace(w, w->root, BOUGH_TRACE_ENTER, 0);
    w->root->window = (range){alpha, beta};
    for (int i = rank; i < w->root_move_count && best < beta; i++) {
        value score = search_root_move(w, i, alpha, beta, depth, i == rank);
        if (w->rules.stopped)
            break;
        best = max_int(best, w->root_moves[i].score = score);
        if (w->on_proof && (score > alpha ? is_decisive(score) : is_loss(score)))
            w->on_proof(w->thread, w->root_moves[i].move, score);
        if (score <= alpha)
            continue;
        alpha = score;
        adopt_line(w->root);
        if (i > rank || depth == 1 || score < beta)
            publish_early(w, score, depth);
        if (reorders)
            bough_promote_root_move(w, i, rank);
    }
    if (w->trace)
        bough_worker_trace(w, w->root, BOUGH_TRACE_LEAVE, best);
    return best;
}

/* Aspiration: expects a score near the last one, and widens the window only if that was wrong. */
static value aspiration_search(worker *w, int rank, value expected, int depth, bool *complete)
{
    bool aspires = !w->exact && !w->measures && w->scale < BOUGH_SCORE_MAX &&
                   depth >= ASPIRATION_DEPTH && uses(w, BOUGH_NO_ASPIRATION) &&
                   !is_decisive(expected);
    value width = percent_of_scale(w, ASPIRATION_WINDOW);
    value alpha = aspires ? expected - width : -INFINITE;
    value beta = aspires ? expected + width : INFINITE;
    for (;;) {
        uint64_t guesses_before = w->guesses;
        value score = search_root(w, rank, alpha, beta, depth);
        *complete = w->guesses == guesses_before;
        if (w->rules.stopped || (score > alpha && score < beta))
            return score;
        width = min_int(width + width / 2 + 1, WIN);
        if (score <= alpha)
            alpha = is_decisive(score) ? -INFINITE : max_int(score - width, -INFINITE);
        else
            beta = is_decisive(score) ? INFINITE : min_int(score + width, INFINITE);
    }
}

/* A selective search of a later line may come out above an earlier one. */
static void sort_new_draft(worker *w, int rank)
{
    bough_line *drafts = draft_at(w->search, 0);
    value *scores = w->line_scores;
    for (; rank > 0 && scores[rank] > scores[rank - 1]; rank--) {
        bough_line better = drafts[rank];
        value higher = scores[rank];
        drafts[rank] = drafts[rank - 1];
        scores[rank] = scores[rank - 1];
        drafts[rank - 1] = better;
        scores[rank - 1] = higher;
        bough_promote_root_move(w, rank, rank - 1);
    }
}

static bool is_settled(const worker *w, value score, int depth, bool complete)
{
    if (complete || abs(score) <= SLOWEST_WIN)
        return complete;
    return w->exact || depth >= 2 * (WIN - abs(score)) + PLIES_TO_TRUST_A_WIN;
}

/* Helpers search the same tree, and help only through what they leave in the table. */
iteration_result bough_search_iteration(worker *w, int depth)
{
    iteration_result found = SETTLED;
    if (w->measures) {
        bough_odds_settle(w->odds);
        w->root->count = w->root_move_count; /* for the mobility of its children */
        if (depth > 1 && depth <= SORTED_DEPTH + 1 && uses(w, BOUGH_NO_ORDERING))
            bough_sort_root_moves(w, w->search->line_count);
    }
    for (int rank = 0; rank < (w->is_leader ? w->search->line_count : 1); rank++) {
        bool complete;
        value score = aspiration_search(w, rank, w->line_scores[rank], depth, &complete);
        w->line_scores[rank] = score;
        if (w->rules.stopped || !w->is_leader)
            return UNSURE;
        if (!is_settled(w, score, depth, complete))
            found = is_decisive(score) && found != UNSURE ? DECIDED : UNSURE;
        bough_draft_line(w, rank, score, depth, complete || is_decisive(score));
        sort_new_draft(w, rank);
    }
    return found;
}
