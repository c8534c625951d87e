/* The default search wherever Monte Carlo search may suit a game better than alpha-beta does. In a
 * game of two without luck, a survey first says which of them does. With dice, a few playouts do.
 *
 * In the hybrid proper, Monte Carlo search chooses the move, and a depth-first search, which is the
 * better prover, takes turns with it: it tests the favourite for a forced loss, and the other moves
 * for a forced win. Once it sees the end, it takes over. */
#include "base/tuning.h"
#include "engine/engine.h"
#include "search/alphabeta/alphabeta.h"
#include "search/lines.h"
#include "search/monte-carlo/monte-carlo.h"
#include "search/survey/survey.h"

/* The prover's nodes, for each hundred of the simulations'. Its own cost about three times as much.
 */
TUNABLE(PROVER_SHARE, 2);
TUNABLE(ENDING_SHARE,
        25); /* until it has ruled out short wins, and when it sees half way to the end */
TUNABLE(PROVER_HEAD_START, 200);

enum {
    TABLE_PERCENT = 50,
    SHORT_WIN_PLIES = 3,
    FEWEST_PASSES = 6,         /* of the simulations, before a depth ends the search */
    NODES_TO_SHORTEN = 1 << 16 /* that the prover gets to improve on a proof of the tree's */
};

typedef struct hybrid {
    search_thread *thread;
    mcts_status tree;
    prover_status prover;
    int depth_before; /* of the prover, before its last turn */
    int announced_depth;
    bool simulates; /* it is the tree's turn */
} hybrid;

static size_t hybrid_bytes(const search *s)
{
    return bough_selective_algorithm.bytes(s) + bough_monte_carlo_algorithm.bytes(s) +
           bough_survey_bytes(s);
}

static bough_status prepare_hybrid(search *s, const bough_record *record, bough_error *error)
{
    bough_search_divide(s, TABLE_PERCENT);
    bough_status status = bough_prepare_for_either_role(s, record, error);
    if (!status && engine_of(s)->surveys && !has_chance(&s->game))
        status = bough_prepare_survey(s, record, error);
    return status ? status : bough_prepare_simulators(s, record, error);
}

static int depth_limit(const search *s)
{
    return min_int(s->limits.depth, s->handicap.depth);
}

/* How many nodes the prover may have had by now. With only a depth to reach, it sets the pace. */
static uint64_t provers_due(const hybrid *h)
{
    const search *s = h->thread->search;
    if (h->tree.is_solved)
        return NODES_TO_SHORTEN + h->tree.nodes;
    bool unhurried = s->limits.nodes == UINT64_MAX && s->limits.deadline == UINT64_MAX;
    bool hopeful = unhurried || (h->prover.depth < SHORT_WIN_PLIES && !has_chance(&s->game)) ||
                   2 * h->prover.depth >= h->tree.plies_ahead;
    return (uint64_t)PROVER_HEAD_START +
           h->tree.nodes * (uint64_t)(hopeful ? ENDING_SHARE : PROVER_SHARE) / 100;
}

/* Each turn begins its pass again, with what the table has kept, so turns must grow. */
static bool is_provers_turn(const hybrid *h)
{
    return h->prover.depth < depth_limit(h->thread->search) &&
           provers_due(h) > h->prover.nodes + h->prover.nodes / 8;
}

static bool is_finished(const hybrid *h)
{
    const search *s = h->thread->search;
    if (h->tree.has_stopped || (h->tree.is_solved && !is_provers_turn(h)))
        return true;
    if (h->prover.depth >= s->limits.depth &&
        h->tree.passes >= min_int(h->prover.depth, FEWEST_PASSES))
        return true;
    if (h->tree.passes >= s->handicap.depth && h->prover.depth >= min_int(s->handicap.depth, 2))
        return true;
    return h->prover.depth > 0 && !bough_limits_allow_more(&s->limits, s->root_move_count == 1,
                                                           h->tree.is_close, bough_now());
}

/* Returns false if the search has paused. */
static bool give_prover_its_turn(hybrid *h)
{
    search *s = h->thread->search;
    h->depth_before = h->prover.depth;
    if (h->prover.sees_the_end || (!is_resuming(&s->pause) && !is_provers_turn(h)))
        return true;
    prover_status progress = bough_prove_for(h->thread, provers_due(h) - h->prover.nodes,
                                             h->tree.best_move, bough_adopt_proof);
    h->prover = is_unwinding(&s->pause) ? h->prover : progress;
    return !is_unwinding(&s->pause);
}

/* The prover has a head start, so its first depths are announced only once there is a score. */
static void announce_new_depth(hybrid *h, bool ends)
{
    search *s = h->thread->search;
    bool has_score = h->tree.is_solved || h->tree.nodes > 0;
    if (h->prover.depth > h->announced_depth && (has_score || ends)) {
        h->announced_depth = h->prover.depth;
        bough_announce_lines(s, 0, s->line_count);
    }
}

static void lead_hybrid(search_thread *t)
{
    search *s = t->search;
    hybrid h = {.thread = t, .tree.best_move = draft_at(s, 0)->move, .tree.plies_ahead = INT32_MAX};
    (void)RESUMES(&s->pause, h);
    while (h.simulates || give_prover_its_turn(&h)) {
        if (h.prover.sees_the_end) {
            s->dismissed = true;
            bough_prover_takes_over(t);
            break;
        }
        bool deepened = h.prover.depth > h.depth_before;
        mcts_status now =
            bough_simulate_for(t, deepened ? 0 : bough_report_interval(s), h.prover.depth);
        if ((h.simulates = is_unwinding(&s->pause)))
            break;
        h.tree = now;
        bool ends = is_finished(&h);
        announce_new_depth(&h, ends);
        if (ends)
            break;
    }
    (void)SUSPENDS(&s->pause, h);
}

static void choose_search_for_dice(search_thread *t)
{
    const critic *taught = bough_teach_critic(t);
    engine_of(t->search)->uses_alphabeta = taught;
    if (taught && !is_unwinding(&t->search->pause))
        bough_evaluate_by_critic(t->search, taught);
}

static void choose_search(search_thread *t)
{
    search *s = t->search;
    if (engine_of(s)->surveys && has_chance(&s->game)) {
        choose_search_for_dice(t);
        return;
    }
    findings found = engine_of(s)->surveys ? bough_survey(t) : (findings){0};
    if (is_unwinding(&s->pause))
        return;
    engine_of(s)->uses_alphabeta = found.prefers_alphabeta;
    if (found.prefers_alphabeta && found.model)
        bough_evaluate_by_model(s, found.model);
    if (!found.prefers_alphabeta && (is_classic(&s->game) || s->network))
        bough_become_prover(s);
    if (!found.prefers_alphabeta && engine_of(s)->surveys)
        bough_weigh_evaluation(s, found.trust, found.model ? 0 : found.scale);
}

static void run_hybrid(search_thread *t)
{
    if (engine_of(t->search)->uses_alphabeta)
        bough_selective_algorithm.run(t);
    else
        (t->index == 0 ? lead_hybrid : bough_monte_carlo_algorithm.run)(t);
}

const algorithm bough_hybrid = {
    .bytes = hybrid_bytes, .prepare = prepare_hybrid, .open = choose_search, .run = run_hybrid};
