/* Iterative deepening: search one ply, then two, and so on. There is always a finished answer to
 * return, and each iteration orders the moves for the next, which more than repays the repeated
 * work. */
#include "search/alphabeta/steps.h"
#include "search/lines.h"

TUNABLE(WORRYING_FALL, 15); /* percent of the game's scale */

/* Such a move is still the better choice. The exact algorithms report whole iterations only, once
 * they have one. */
bool bough_may_publish_early(const worker *w)
{
    const bough_line *published = w->search->lines.data;
    return w->is_leader && !w->on_proof && w->search->line_count == 1 &&
           !(w->exact && published->depth > 0);
}

void bough_publish_unfinished(const worker *w)
{
    bough_line *line = draft_at(w->search, 0);
    if (line->verdict != BOUGH_WIN)
        bough_retract_verdict(&w->rules.game, line);
    bough_publish_lines(w->search, 0, 1);
}

/* Once every line ends short of the depth, the game is small enough to prove, and only guesses
 * stand in the way. A game that has asked for pruning, by giving all that it needs, keeps it. */
static void stop_guessing_if_small(worker *w)
{
    if (!w->prunes_by_eval || w->exact || w->iteration <= w->deepest + 1 ||
        (w->rules.game.scale && w->rules.game.forced))
        return;
    w->prunes_by_eval = w->measures_pruning = w->corrects =
        false; /* smoothing stays, since it decides the units */
    w->flags |= BOUGH_NO_REDUCTIONS;
    w->salt = mix(w->salt); /* the table is full of guesses too */
}

static iteration_result run_iteration(worker *w)
{
    if (!is_resuming(w->pause)) {
        bough_rules_poll(&w->rules);
        if (w->rules.stopped)
            return UNSURE;
        stop_guessing_if_small(w);
        update_scale(w);
    }
    return w->method.iterate(w, w->iteration);
}

static void report_iteration(const worker *w)
{
    bough_publish_lines(w->search, 0, w->search->line_count);
    bough_announce_lines(w->search, 0, w->search->line_count);
}

/* Without ordering or a clock to answer to, the shallower iterations would be wasted. */
static int first_depth(const worker *w)
{
    const bough_search *r = &w->search->request;
    bool unordered = !w->method.prunes || is_disabled(w, BOUGH_NO_ORDERING);
    bool depth_only = r->depth && !r->nodes && !r->milliseconds && !r->clock_ms;
    return w->exact && unordered && depth_only ? (int)r->depth : 1;
}

/* A low level makes too many errors to finish a won ending. So where it is ahead and nothing has
 * happened for a while, its handicap is suspended. The larger its lead, the sooner that happens. */
static bool has_stalled_ahead(worker *w)
{
    enum { FEWEST_PLIES = 4, PLIES_AT_ONE_SCALE = 12 };
    int plies = min_int(w->keys.plies[0].reversible, PLIES_AT_ONE_SCALE);
    return plies >= FEWEST_PLIES &&
           (int64_t)evaluate(w, w->root) * plies >= (int64_t)w->scale * PLIES_AT_ONE_SCALE;
}

static bool may_suspend_handicap(const worker *w)
{
    return w->search->handicap.finishes && w->search->handicap.noise && is_classic(&w->rules.game);
}

/* The win that it then finds may begin with a sacrifice, so it keeps on to the end. */
static void decide_on_handicap(worker *w)
{
    w->suspends_handicap =
        may_suspend_handicap(w) && (w->follows_win[w->root->player] || has_stalled_ahead(w));
    if (w->suspends_handicap) {
        w->noise = 0;
        w->salt = mix(w->salt);
    }
}

static bool level_allows_iteration(const worker *w)
{
    enum { CAREFUL_NODES = 30000 };
    return w->iteration <= w->search->handicap.depth ||
           (w->suspends_handicap && w->rules.nodes < CAREFUL_NODES);
}

/* The lines are published first, since the turn may be long. A limit on depth is one for both
 * searches. */
static bool take_turn_for_short_wins(worker *w)
{
    search *s = w->search;
    bool must_reach = promises_short_wins(w) &&
                      (s->limits.depth < BOUGH_MAX_DEPTH || w->iteration == BOUGH_MAX_DEPTH);
    bough_publish_lines(s, 0, s->line_count);
    bool wins = bough_find_short_wins(
        w,
        must_reach ? w->iteration
                   : min_int(w->iteration + 2, min_int(s->handicap.depth, s->limits.depth)),
        must_reach);
    for (int rank = 0; rank < s->line_count && promises_short_wins(w); rank++)
        draft_at(s, rank)->depth = (uint32_t)min_int(w->iteration, w->full_width_depth);
    return wins;
}

/* Proving every reply would take a game that is tuned for alpha-beta far too long. */
static bool may_resist(const worker *w)
{
    return !w->exact && is_classic(&w->rules.game) && !is_tuned_for(&w->rules.game) &&
           w->search->handicap.depth == BOUGH_MAX_DEPTH;
}

/* How far the leader has come in one iteration. */
typedef struct deepening {
    enum { SEARCHING, SEEKING_SHORT_WINS, RESISTING } stage;
    iteration_result found;
    bough_move move_before;
    value score_before;
    confidence confidence;
} deepening;

/* False if it was stopped before there was a result, or has paused. */
static bool finish_iteration(worker *w, deepening *d)
{
    if (d->stage == SEARCHING) {
        d->found = run_iteration(w);
        if (w->rules.stopped)
            return false;
        d->stage = SEEKING_SHORT_WINS;
    }
    if (d->stage == SEEKING_SHORT_WINS) {
        bool wins = d->found != SETTLED && seeks_short_wins(w) && take_turn_for_short_wins(w);
        if (is_unwinding(w->pause))
            return false;
        d->found = wins ? SETTLED : d->found;
        d->stage = RESISTING;
    }
    if (is_loss(w->line_scores[0]) && may_resist(w))
        bough_resist(w);
    return !is_unwinding(w->pause);
}

static void run_leader(worker *w, int first)
{
    search *s = w->search;
    const bough_line *best = draft_at(s, 0);
    deepening d = {
        SEARCHING, UNSURE, best->move, w->line_scores[0], {.only_move = w->root_move_count == 1}};
    confidence *c = &d.confidence;
    if (!RESUMES(w->pause, d))
        w->iteration = first;
    while (is_resuming(w->pause) ||
           (w->iteration <= s->limits.depth && level_allows_iteration(w))) {
        if (!finish_iteration(w, &d))
            break;
        report_iteration(w);
        c->stable_iterations = best->move == d.move_before ? c->stable_iterations + 1 : 0;
        c->effort_percent = (int)(w->root_moves[0].nodes * 100 / w->rules.nodes);
        c->score_fell = w->line_scores[0] < d.score_before - percent_of_scale(w, WORRYING_FALL);
        if (d.found == SETTLED || !bough_limits_allow_iteration(&s->limits, c, bough_now()))
            break;
        d = (deepening){SEARCHING, UNSURE, best->move, w->line_scores[0], *c};
        w->iteration++;
    }
    (void)SUSPENDS(w->pause, d);
}

/* Lazy SMP: helpers deepen on their own, and help only through the table that all threads share. */
static void run_helper(worker *w)
{
    for (w->iteration = 1; w->iteration <= BOUGH_MAX_DEPTH && !w->rules.stopped; w->iteration++)
        run_iteration(w);
}

void bough_deepen(search_thread *t, method m)
{
    worker *w = bough_worker_at(t);
    w->method = m;
    if (!is_resuming(w->pause))
        decide_on_handicap(w);
    if (w->is_leader)
        run_leader(w, first_depth(w));
    else
        run_helper(w);
    if (w->suspends_handicap && !is_unwinding(w->pause))
        w->follows_win[w->root->player] = w->is_leader && is_win(w->line_scores[0]);
    bough_worker_report_nodes(w);
}

static void begin_proving(worker *w, uint64_t nodes, bough_move best_move, proof_fn *on_proof)
{
    for (int i = 0; i < w->root_move_count; i++)
        if (w->root_moves[i].move == best_move)
            bough_promote_root_move(w, i, 0);
    w->method = bough_selective_method(&w->rules.game);
    w->on_proof = on_proof;
    w->turn_ends = w->rules.nodes + nodes;
    w->iteration = w->finished_depth + 1;
    w->rules.stopped = false;
}

prover_status bough_prove_for(search_thread *t, uint64_t nodes, bough_move best_move,
                              proof_fn *on_proof)
{
    worker *w = bough_worker_at(t);
    if (!is_resuming(w->pause))
        begin_proving(w, nodes, best_move, on_proof);
    w->found = run_iteration(w);
    w->finished_depth += !w->rules.stopped;
    bough_worker_report_nodes(w);
    return (prover_status){w->finished_depth, w->found != UNSURE, w->rules.nodes};
}

void bough_prover_takes_over(search_thread *t)
{
    worker *w = bough_worker_at(t);
    if (!is_resuming(w->pause)) {
        w->on_proof = NULL;
        w->turn_ends = UINT64_MAX;
    }
    if (w->found == SETTLED && may_resist(w))
        bough_resist(w);
    if (!is_resuming(w->pause) && !is_unwinding(w->pause))
        report_iteration(w);
    if (w->found != SETTLED)
        run_leader(w, w->finished_depth + 1);
    bough_worker_report_nodes(w);
}
