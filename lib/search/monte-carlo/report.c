/* Runs the simulations, and turns what all threads know of the root into lines. */
#include "search/lines.h"
#include "search/monte-carlo/steps.h"

#include <float.h>
#include <math.h>

TUNABLE(LCB_STANDARD_ERRORS,
        200); /* standard errors, in hundredths, that a move must win by to be chosen */

TUNABLE(FOUND_OUT, 10); /* standard deviations of a regret */

enum { FIRST_PASS = 16 /* simulations */, NODES_BETWEEN_REPORTS = 4096 };

/* Adds one thread's knowledge of a move to another's. */
static void pool_edge(edge *sum, const edge *e, bool is_mixed)
{
    uint32_t visits = (uint32_t)min_u64((uint64_t)sum->visits + e->visits, UINT32_MAX);
    if (e->visits)
        sum->mean += (e->mean - sum->mean) * (float)e->visits / (float)visits;
    sum->visits = visits;
    sum->strategy += is_mixed ? e->strategy : 0;
    sum->proof = max_int(sum->proof, e->proof);
}

/* Helpers post their edges, and the leader sums them. Proofs pass both ways. */
static void exchange_edges(simulator *m)
{
    search *s = m->search;
    mcts_node *root = m->root;
    const simulator *leader = bough_simulator_at(s, 0);
    bough_mutex_lock(&s->lock);
    memcpy(m->posted, root->edges, sizeof(edge) * root->count);
    for (int k = 1; m == leader && k < s->thread_count; k++) {
        const edge *theirs = bough_simulator_at(s, k)->posted;
        for (int i = 0; i < root->count; i++)
            pool_edge(&m->posted[i], &theirs[i], root->is_in_round);
    }
    for (int i = 0; i < root->count; i++)
        root->edges[i].proof = max_int(root->edges[i].proof, leader->posted[i].proof);
    bough_mutex_unlock(&s->lock);
    bough_try_to_prove(m, root);
}

/* A lower confidence bound: what the move is worth, less how far that may be luck. */
static double lower_confidence_bound(const simulator *m, const edge *e)
{
    if (e->proof != NO_VALUE)
        return is_decisive(e->proof) ? e->proof * 1e3 : reward_of(m, e->proof);
    if (!e->visits)
        return e->amaf_total / e->amaf_visits - 1e8;
    return e->mean - LCB_STANDARD_ERRORS / 100.0 * sqrt((m->variance + 1e-3) / e->visits);
}

/* The best edge that ranks after `above`, which may be NULL. */
static const edge *next_best(const simulator *m, const edge *edges, int count, const edge *above)
{
    double limit = above ? lower_confidence_bound(m, above) : DBL_MAX;
    double highest = -DBL_MAX;
    const edge *best = NULL;
    for (const edge *e = edges; e < edges + count; e++) {
        double own = lower_confidence_bound(m, e);
        if (own > highest && (own < limit || (own == limit && e > above))) {
            highest = own;
            best = e;
        }
    }
    return best;
}

/* The line goes on as far as it has been tried, and as far as no luck comes into it. */
static void follow_line(const simulator *m, const edge *e, bough_line *line)
{
    while (line->length < (uint32_t)max_int(m->deepest, 1)) {
        line->moves[line->length++] = e->move;
        const mcts_node *n = e->leads_to ? bough_tree_find(&m->tree, e->leads_to) : NULL;
        e = n && !n->is_chance ? next_best(m, n->edges, n->count, NULL) : NULL;
        if (!e || (!e->visits && e->proof == NO_VALUE))
            return;
    }
}

static void draft_line(const simulator *m, const edge *e, int depth, bough_line *line)
{
    *line = (bough_line){.size = sizeof *line,
                         .move = e->move,
                         .score = score_of_reward(&m->rules.game, e->mean),
                         .depth = (uint32_t)depth,
                         .deepest = (uint32_t)m->deepest,
                         .visits = e->visits,
                         .expected =
                             counts_margin(&m->rules.game) ? e->mean : fmin(1, fmax(-1, e->mean))};
    if (e->proof != NO_VALUE)
        bough_describe_value(&m->rules.game, e->proof, true, line);
    follow_line(m, e, line);
}

static void describe_mixed_line(const void *user, int index, bough_line *line)
{
    const simulator *m = user;
    double probability = line->probability;
    draft_line(m, &m->posted[index], 0, line);
    line->probability = probability;
}

/* The average strategy keeps a trace of every move, from before the search knew better. A move
 * whose regret is further below 0 than luck would explain has been found out. */
static const float *mixture_of(const simulator *m)
{
    float *weights = (float *)m->weights;
    float most = 0;
    float noise = sqrtf(m->variance * (float)m->root->visits * (float)m->root->count);
    for (const edge *e = m->posted; e < m->posted + m->root->count; e++)
        most = fmaxf(most, e->strategy);
    for (int i = 0; i < m->root->count; i++) {
        const edge *e = &m->posted[i];
        bool is_found_out = e->regret < -(float)FOUND_OUT * noise;
        weights[i] = most == 0                                             ? 1
                     : e->strategy < most / (is_found_out ? 2.0F : 100.0F) ? 0
                                                                           : e->strategy;
    }
    return weights;
}

static mcts_status publish_mixture(simulator *m, int depth)
{
    search *s = m->search;
    bough_draft_mixture(s, mixture_of(m), describe_mixed_line, m);
    for (int rank = 0; rank < s->line_count; rank++)
        draft_at(s, rank)->depth = (uint32_t)depth;
    bough_publish_lines(s, 0, s->line_count);
    return (mcts_status){.best_move = draft_at(s, 0)->move};
}

/* A line is proven only if no unproven move could take its place. */
static mcts_status publish_ranking(simulator *m, int depth)
{
    search *s = m->search;
    const edge *edges = m->posted;
    int count = m->root->count;
    bool all_proven = true;
    const edge *most_tried = edges;
    for (const edge *e = edges; e < edges + count; e++) {
        all_proven &= e->proof != NO_VALUE;
        most_tried = e->visits > most_tried->visits ? e : most_tried;
    }
    mcts_status progress = {.is_solved = true};
    bough_move most_tried_move = most_tried->move;
    const edge *e = NULL;
    for (int rank = 0; rank < s->line_count && (e = next_best(m, edges, count, e)); rank++) {
        bough_line *line = draft_at(s, rank);
        draft_line(m, e, depth, line);
        if (!all_proven && !is_decisive(e->proof))
            line->proven = line->verdict = 0;
        progress.is_solved &= (bool)line->proven;
    }
    bough_publish_lines(s, 0, s->line_count);
    progress.best_move = draft_at(s, 0)->move;
    progress.is_close = progress.best_move != most_tried_move;
    return progress;
}

static int passes_in(uint64_t simulations)
{
    return highest_bit(2 * simulations / FIRST_PASS | 1);
}

/* With several lines to find, a win at the root is not the end. */
static bool has_work(const simulator *m)
{
    return !m->rules.stopped && (m->root->proof == NO_VALUE || m->line_count > 1);
}

static void simulate_for(simulator *m, uint64_t nodes)
{
    pause_state *pause = &m->search->pause;
    struct {
        int passes;
        uint64_t until;
    } turn = {passes_in(m->simulations), m->rules.nodes + nodes};
    if (!RESUMES(pause, turn))
        bough_rules_poll(&m->rules);
    while (has_work(m) && m->rules.nodes < turn.until && passes_in(m->simulations) == turn.passes &&
           !pauses(pause, &m->rules))
        bough_simulate(m);
    bough_simulator_report_nodes(m);
    if (!SUSPENDS(pause, turn))
        exchange_edges(m);
}

mcts_status bough_simulate_for(search_thread *t, uint64_t nodes, int depth)
{
    simulator *m = bough_simulator_at(t->search, t->index);
    simulate_for(m, nodes);
    if (is_unwinding(&t->search->pause))
        return (mcts_status){0};
    int passes = passes_in(m->simulations);
    mcts_status progress = (m->root->is_in_round ? publish_mixture : publish_ranking)(
        m, max_int(depth < 0 ? passes : depth, m->simulations > 0));
    progress.has_stopped = m->rules.stopped;
    progress.passes = passes;
    progress.plies_ahead = m->ending_rate > 0.5F ? (int)m->usual_length : LONGEST_SIMULATION;
    progress.nodes = m->rules.nodes;
    return progress;
}

void bough_root_visits(search *s, uint32_t *visits)
{
    const simulator *m = bough_simulator_at(s, 0);
    float total = FLT_MIN;
    for (int i = 0; m->root->is_in_round && i < m->root->count; i++)
        total += m->posted[i].strategy;
    for (int i = 0; i < m->root->count; i++)
        visits[i] = m->root->is_in_round ? (uint32_t)(m->posted[i].strategy / total * 1024)
                    : is_loss(m->posted[i].proof) && m->posted[i].proof != NO_VALUE
                        ? 0
                        : m->posted[i].visits;
}

void bough_adopt_proof(search_thread *t, bough_move move, value proof)
{
    simulator *m = bough_simulator_at(t->search, t->index);
    for (edge *e = m->root->edges; e < m->root->edges + m->root->count; e++)
        if (e->move == move && (e->proof == NO_VALUE || (is_win(proof) && proof > e->proof)))
            e->proof = proof;
    bough_try_to_prove(m, m->root);
}

uint64_t bough_report_interval(const search *s)
{
    return NODES_BETWEEN_REPORTS + 4 * (uint64_t)s->root_move_count * (uint64_t)s->line_count;
}

static void lead_simulating(search_thread *t)
{
    search *s = t->search;
    int announced = 0;
    for ((void)RESUMES(&s->pause, announced);;) {
        mcts_status progress = bough_simulate_for(t, bough_report_interval(s), -1);
        if (SUSPENDS(&s->pause, announced))
            return;
        bool ends = progress.has_stopped || progress.is_solved ||
                    progress.passes >= min_int(s->limits.depth, s->handicap.depth) ||
                    !bough_limits_allow_more(&s->limits, s->root_move_count == 1, progress.is_close,
                                             bough_now());
        if (ends || progress.passes > announced)
            bough_announce_lines(s, 0, s->line_count);
        if (ends)
            return;
        announced = progress.passes;
    }
}

static void help_simulating(simulator *m)
{
    while (has_work(m))
        simulate_for(m, m->report_interval);
}

static void run_monte_carlo(search_thread *t)
{
    if (t->index == 0)
        lead_simulating(t);
    else
        help_simulating(bough_simulator_at(t->search, t->index));
}

static bough_status prepare_monte_carlo(search *s, const bough_record *record, bough_error *error)
{
    bough_search_divide(s, 0);
    return bough_prepare_simulators(s, record, error);
}

const algorithm bough_monte_carlo_algorithm = {
    .bytes = bough_simulators_bytes, .prepare = prepare_monte_carlo, .run = run_monte_carlo};
