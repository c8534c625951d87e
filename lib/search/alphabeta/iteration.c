/* One iteration over the root moves, to one depth, for two players without chance. */
#include "search/alphabeta/static_eval.h"
#include "search/lines.h"

#include <stdlib.h>

TUNABLE(ASPIRATION_DEPTH, 4);
TUNABLE(ASPIRATION_WINDOW, 10);  /* percent of the game's scale */
TUNABLE(FAIL_HIGH_REDUCTION, 2); /* plies, at most, that are spared after failing high */
TUNABLE(ROOT_LATENESS, 200);     /* percent of that at which measured reductions begin elsewhere */
TUNABLE(SORTED_DEPTH, 2);        /* up to here, a measured search sorts the root by its scores */

TUNABLE(KEPT_ROOT_MOVES,
        2);              /* that were lately best, and stay ahead of those that history orders */
TUNABLE(STUDY_DEPTH, 5); /* from which the planes are worth studying */

/* Beyond twice the length of a win, since a reduced line may hide a sooner one. */
TUNABLE(PLIES_TO_TRUST_A_WIN, 6);

static int root_reduction(worker *w, int i, int depth)
{
    if (is_disabled(w, BOUGH_NO_REDUCTIONS) || i <= 2)
        return 0;
    if (w->measures_pruning) {
        int late =
            w->odds->lateness[depth_class(max_int(depth - 1, 1))].reduced * ROOT_LATENESS / 100;
        return depth > 2 && i * WHOLE_LIST / w->root_move_count >= late ? 2 : 0;
    }
    return w->root_moves[i].hint.flags & BOUGH_HINT_REDUCIBLE ? bough_root_reduction(w, i, depth)
                                                              : 0;
}

/* A later move only has to fail to beat the first, which an empty window shows cheaply. It is tried
 * reduced, then to the whole depth, and then with the whole window, for as long as it beats alpha.
 */
static value search_root_move(worker *w, int i, value alpha, value beta, int depth, bool first)
{
    root_move *r = &w->root_moves[i];
    struct {
        int reduction;
        bool is_open;
        uint64_t nodes_before;
    } attempt = {0, first || w->exact, w->rules.nodes};
    if (!RESUMES(w->pause, attempt) && !attempt.is_open)
        attempt.reduction = root_reduction(w, i, depth);
    if (r->proof != NO_VALUE) {
        w->root[1].move = r->move;
        w->root[1].line_length = 0;
        return r->proof;
    }
    frame *child = enter(w, w->root, r->move, r->hint.slot);
    value score;
    child->hint = r->hint;
    for (;; attempt.reduction = 0) {
        score = search_child(w, child, w->method.search, alpha, attempt.is_open ? beta : alpha + 1,
                             depth - 1 - attempt.reduction);
        if (score <= alpha || attempt.is_open || w->rules.stopped)
            break;
        attempt.is_open = attempt.reduction == 0;
    }
    if (!SUSPENDS(w->pause, attempt))
        r->nodes += w->rules.nodes - attempt.nodes_before;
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
    struct {
        int i;
        value best;
    } at = {rank, -INFINITE};
    bool reorders = !is_disabled(w, BOUGH_NO_ORDERING) || w->search->line_count > 1;
    if (!RESUMES(w->pause, at) && w->trace)
        bough_worker_trace(w, w->root, BOUGH_TRACE_ENTER, 0);
    w->root->window = (range){alpha, beta};
    for (; at.i < w->root_move_count && at.best < beta; at.i++) {
        root_move *r = &w->root_moves[at.i];
        alpha = max_int(alpha, at.best);
        value score = search_root_move(w, at.i, alpha, beta, depth, at.i == rank);
        if (w->rules.stopped)
            break;
        at.best = max_int(at.best, r->score = score);
        if (w->on_proof && (score > alpha ? is_decisive(score) : is_loss(score)))
            w->on_proof(w->thread, r->move, score);
        if (score <= alpha)
            continue;
        update_pv(w->root);
        if (at.i > rank || depth == 1 || score < beta)
            publish_early(w, score, depth);
        if (reorders)
            bough_promote_root_move(w, at.i, rank);
    }
    if (!SUSPENDS(w->pause, at) && w->trace)
        bough_worker_trace(w, w->root, BOUGH_TRACE_LEAVE, at.best);
    return at.best;
}

/* Aspiration: expects a score near the last one, and widens the window only if that was wrong. */
static value aspiration_search(worker *w, int rank, value expected, int depth, bool *complete)
{
    bool aspires = !w->exact && !w->measures_pruning && w->scale < BOUGH_SCORE_MAX &&
                   depth >= ASPIRATION_DEPTH && !is_disabled(w, BOUGH_NO_ASPIRATION) &&
                   !is_decisive(expected);
    struct {
        value width, alpha, beta;
        uint64_t inexact_before;
        int reduction;
    } at = {percent_of_scale(w, ASPIRATION_WINDOW), -INFINITE, INFINITE, w->inexact_scores, 0};
    if (!RESUMES(w->pause, at) && aspires) {
        at.alpha = expected - at.width;
        at.beta = expected + at.width;
    }
    for (;; at.inexact_before = w->inexact_scores) {
        value score = search_root(w, rank, at.alpha, at.beta, depth - at.reduction);
        *complete = w->inexact_scores == at.inexact_before;
        if (SUSPENDS(w->pause, at) || w->rules.stopped || (score > at.alpha && score < at.beta))
            return score;
        bool reduces = score >= at.beta && !is_decisive(score) && has_quiet_evals(w);
        at.reduction = reduces ? min_int(at.reduction + 1, FAIL_HIGH_REDUCTION) : 0;
        at.width = min_int(at.width + at.width / 2 + 1, WIN);
        if (score <= at.alpha)
            at.alpha = is_decisive(score) ? -INFINITE : max_int(score - at.width, -INFINITE);
        else
            at.beta = is_decisive(score) ? INFINITE : min_int(score + at.width, INFINITE);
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

static void prepare_iteration(worker *w, int depth)
{
    bool sorts = depth > 1 && !is_disabled(w, BOUGH_NO_ORDERING);
    if (w->measures_pruning) {
        bough_odds_settle(w->odds);
        w->root->count = w->root_move_count; /* for the mobility of its children */
        if (sorts && depth <= SORTED_DEPTH + 1)
            bough_sort_root_moves(w, w->search->line_count);
    } else if (sorts && is_tuned_for(&w->rules.game) && !w->exact && !w->noise) {
        bough_sort_root_moves(w,
                              min_int(w->search->line_count + KEPT_ROOT_MOVES, w->root_move_count));
    }
    if (has_quiet_evals(w) && !w->exact && !rules_forced(&w->rules, w->root->state))
        w->root->static_eval = static_evaluation(w, w->root);
    w->root[1].cutoffs = w->root[2].cutoffs = 0;
    if (w->corrects && !w->corrections->is_studied && depth >= STUDY_DEPTH)
        bough_classify_planes(w);
}

/* Helpers search the same tree, and help only through what they leave in the table. */
iteration_result bough_search_iteration(worker *w, int depth)
{
    struct {
        int rank;
        iteration_result found;
    } at = {0, SETTLED};
    if (!RESUMES(w->pause, at))
        prepare_iteration(w, depth);
    for (; at.rank < (w->is_leader ? w->search->line_count : 1); at.rank++) {
        bool complete;
        value score = aspiration_search(w, at.rank, w->line_scores[at.rank], depth, &complete);
        if (SUSPENDS(w->pause, at))
            return UNSURE;
        w->line_scores[at.rank] = score;
        if (w->rules.stopped || !w->is_leader)
            return UNSURE;
        if (!is_settled(w, score, depth, complete))
            at.found = is_decisive(score) && at.found != UNSURE ? DECIDED : UNSURE;
        bough_draft_line(w, at.rank, score, depth, complete || is_decisive(score));
        sort_new_draft(w, at.rank);
    }
    return at.found;
}
