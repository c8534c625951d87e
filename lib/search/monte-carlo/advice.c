/* What a network adds to Monte Carlo search: a value for each leaf, and a prior for each move, by
 * which the search looks first and longest where a good player would (PUCT). */
#include "search/monte-carlo/steps.h"

#include <float.h>

/* In hundredths of the rewards' standard deviation. */
TUNABLE(CURIOSITY, 250);
TUNABLE(PLAYOUT_CURIOSITY, 60);
TUNABLE(DOUBT, 50);      /* how much worse than its siblings an untried move is taken to be */
TUNABLE(EVEN_SHARE, 10); /* percent of the priors that all moves get alike */

static bool see(simulator *m)
{
    if (network_see(m->network, &m->rules.game, m->state, m->views, m->views))
        return true;
    bough_bad_features(&m->rules.game, bough_rules_fail(&m->rules));
    return false;
}

void bough_ask_rewards(simulator *m, float rewards[])
{
    see(m);
    bough_network_expect(m->network, &m->rules.game, m->views, rules_player(&m->rules, m->state),
                         rewards);
}

void bough_ask_priors(simulator *m, node *n)
{
    int32_t *logits = (int32_t *)m->weights;
    if (n->count < 2 || !see(m))
        return;
    bough_move last_move = m->depth ? m->path[m->depth - 1].edge->move : m->last_move;
    for (int i = 0; i < n->count; i++)
        m->move_slots[i] = move_slot(n->player, n->edges[i].move);
    network_rate_moves(m->network, m->views, n->player, last_move, m->move_slots, n->count, logits);
    bough_share_out(logits, n->count);
    int even = WHOLE_PRIOR / n->count;
    for (int i = 0; i < n->count; i++)
        n->edges[i].prior = (uint16_t)(logits[i] + (even - logits[i]) * EVEN_SHARE / 100);
}

/* First play urgency: a little below the mean of the moves that have been tried. */
static float worth_of_untried(const node *n, float deviation)
{
    float total = n->first_worth;
    for (const edge *e = n->edges; e < n->edges + n->count; e++)
        total += e->mean * (float)e->visits;
    return total / ((float)n->visits + 1) - deviation * (float)DOUBT / 100;
}

edge *bough_most_advised(const simulator *m, node *n)
{
    float deviation = sqrtf(m->variance + 1e-4F);
    float bonus = (float)(m->plays_out ? PLAYOUT_CURIOSITY : CURIOSITY) / 100 / WHOLE_PRIOR *
                  deviation * sqrtf((float)n->visits + 1);
    float untried = m->plays_out ? 0 : worth_of_untried(n, deviation);
    edge *best = n->edges;
    float highest = -FLT_MAX;
    for (edge *e = n->edges; e < n->edges + n->count; e++) {
        float worth = e->visits ? e->mean : untried;
        float urgency = (m->plays_out ? promise_of(e, m->rave_bias) : worth) +
                        bonus * (float)e->prior / ((float)e->visits + 1);
        if (UNLIKELY(e->proof != NO_VALUE))
            urgency = urgency_of_proof(m, n, e->proof);
        best = urgency > highest ? e : best;
        highest = urgency > highest ? urgency : highest;
    }
    return best;
}
