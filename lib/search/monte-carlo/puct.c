/* What a network adds to Monte Carlo search: a value for each leaf, and a prior for each move, by
 * which the search looks first and longest where a good player would (PUCT). */
#include "search/monte-carlo/steps.h"

#include <float.h>

/* In hundredths of the rewards' standard deviation. */
TUNABLE(CPUCT, 250);
TUNABLE(PLAYOUT_CPUCT, 60);
TUNABLE(FPU_REDUCTION, 50); /* how much worse than its siblings an untried move is taken to be */
TUNABLE(UNIFORM_PRIOR_PERCENT, 10); /* percent of the priors that all moves get alike */

void bough_ask_priors(simulator *m, mcts_node *n)
{
    int32_t *logits = (int32_t *)m->weights;
    bough_move last_move = m->depth ? m->path[m->depth - 1].edge->move : m->last_move;
    if (!bough_evaluator_logits(&m->evaluator, position_reached(m, n->player), last_move, m->moves,
                                n->count, logits))
        return;
    bough_softmax(logits, n->count);
    int even = WHOLE_PRIOR / n->count;
    for (int i = 0; i < n->count; i++)
        n->edges[i].prior =
            (uint16_t)(logits[i] + (even - logits[i]) * UNIFORM_PRIOR_PERCENT / 100);
}

/* First play urgency: a little below the mean of the moves that have been tried. */
static float first_play_urgency(const mcts_node *n, float deviation)
{
    float total = n->first_value;
    for (const edge *e = n->edges; e < n->edges + n->count; e++)
        total += e->mean * (float)e->visits;
    return total / ((float)n->visits + 1) - deviation * (float)FPU_REDUCTION / 100;
}

edge *bough_select_puct(const simulator *m, mcts_node *n)
{
    float deviation = sqrtf(m->variance + 1e-4F);
    float bonus = (float)(m->plays_out ? PLAYOUT_CPUCT : CPUCT) / 100 / WHOLE_PRIOR * deviation *
                  sqrtf((float)n->visits + 1);
    float untried = m->plays_out ? 0 : first_play_urgency(n, deviation);
    edge *best = n->edges;
    float highest = -FLT_MAX;
    for (edge *e = n->edges; e < n->edges + n->count; e++) {
        float q = e->visits ? e->mean : untried;
        float priority = (m->plays_out ? rave_value(e, m->rave_bias) : q) +
                         bonus * (float)e->prior / ((float)e->visits + 1);
        if (UNLIKELY(e->proof != NO_VALUE))
            priority = priority_of_proof(m, n, e->proof);
        best = priority > highest ? e : best;
        highest = priority > highest ? priority : highest;
    }
    return best;
}
