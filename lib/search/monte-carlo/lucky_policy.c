/* How a playout chooses its moves in a game of luck: by the priors, by the actor, and by what the
 * critic makes of the position after each move. */
#include "search/monte-carlo/steps.h"

TUNABLE(LUCKY_CANDIDATES, 15); /* moves, at most, that the policy chooses among */
TUNABLE(GAIN_WEIGHT, 100);     /* hundredths of a doubling for a usual gain, for each rival move */

/* What the position after a move is worth to its maker. */
static float afterstate_value(simulator *m, const critic_view *before, bough_move move)
{
    rules *r = &m->rules;
    critic_view after = *before;
    copy_state(m->scratch_state, m->state, r->stride);
    play_on(m, m->scratch_state, move);
    int turn = rules_player(r, m->scratch_state);
    critic *c = &m->learner->critic;
    if (c->evaluations && !r->stopped && !rules_open_moves(r, m->scratch_state, m->scratch_moves))
        return (float)rules_reward(r, m->scratch_state, m->player);
    bough_critic_follow(c, r, m->scratch_state, !r->stopped, &after);
    return bough_critic_value(c, &r->game, &after, turn == BOUGH_CHANCE ? m->player : turn,
                              m->player);
}

/* A playout may look one move ahead, unless that could show it a secret. */
static void add_gains(simulator *m, const critic_view *view, const int *candidates, int count,
                      int32_t *logits)
{
    playout_learner *l = m->learner;
    float values[MOST_CANDIDATES] = {0};
    for (int i = 0; i < count; i++)
        values[i] = afterstate_value(m, view, m->moves[candidates[i]]);
    float gap = values[0] - values[count - 1];
    l->gain_variance += (gap * gap - l->gain_variance) / (l->gain_variance > 0 ? 256.0F : 1.0F);
    float per_unit =
        (float)(GAIN_WEIGHT * (count - 1)) / 100 * POLICY_ONE / sqrtf(l->gain_variance + 1e-9F);
    for (int i = 0; i < count; i++)
        logits[i] += (int32_t)fmaxf(fminf((values[i] - values[0]) * per_unit, 1e6F), -1e6F);
}

/* Writes the candidates' weights by the priors and the actor, and returns their sum. */
static int32_t weigh_candidates(simulator *m, const critic_view *view, const int *candidates,
                                int count, const int32_t *priors, move_features *features,
                                int32_t *weights)
{
    playout_learner *l = m->learner;
    if (has_suits(&l->deck))
        bough_trick_turn(&l->deck, &m->trick, m->player, (int)m->rules.game.players);
    for (int i = 0; i < count; i++) {
        float logit = has_suits(&l->deck)
                          ? bough_card_logit(&l->actor, &l->deck, &m->trick,
                                             m->moves[candidates[i]], &features[i])
                          : bough_actor_logit(&l->actor, m->state, m->player, m->moves, m->count,
                                              candidates[i], &features[i]);
        weights[i] = (priors ? priors[candidates[i]] : 0) + (int32_t)(POLICY_ONE * logit);
    }
    if (view && l->critic.is_fitted && !has_secrets(&m->rules.game))
        add_gains(m, view, candidates, count, weights);
    return bough_exponentiate(weights, count);
}

/* Of a long list, evenly spaced moves are taken from a random one on. The favourite of the priors
 * is always among them. */
static int list_candidates(simulator *m, const int32_t *priors, int *candidates)
{
    int count = min_int(m->count, LUCKY_CANDIDATES);
    int first = count < m->count ? (int)random_below(m, (uint32_t)m->count) : 0;
    for (int i = 0; priors && count < m->count && i < m->count; i++)
        first = priors[i] > priors[first] ? i : first;
    for (int i = 0; i < count; i++)
        candidates[i] = count < m->count ? (first + i * m->count / count) % m->count : i;
    return count;
}

static const int32_t *ask_playout_priors(simulator *m)
{
    int32_t *logits = (int32_t *)m->weights;
    bough_move last_move = m->trail_length ? m->trail[m->trail_length - 1].move : m->last_move;
    return bough_evaluator_logits(&m->evaluator, position_reached(m, m->player), last_move,
                                  m->moves, m->count, logits)
               ? logits
               : NULL;
}

/* In secret rounds an actor would chase its own tail, and a network would see the choices. */
static int draw_by_game_priors(simulator *m)
{
    int32_t *weights = (int32_t *)m->weights;
    if (!bough_game_logits(&m->evaluator, position_reached(m, m->player), m->moves, m->count,
                           weights))
        return (int)random_below(m, (uint32_t)m->count);
    return draw_by_weight(m, weights, bough_exponentiate(weights, m->count));
}

int bough_choose_by_policy(simulator *m, const critic_view *view, playout_step *step)
{
    int candidates[MOST_CANDIDATES];
    int32_t weights[MOST_CANDIDATES];
    move_features features[MOST_CANDIDATES];
    step->has_choice = false;
    if (m->count == 1)
        return 0;
    if (m->rules.game.secret_plies && !has_suits(&m->learner->deck))
        return draw_by_game_priors(m);
    const int32_t *priors = ask_playout_priors(m);
    int count = list_candidates(m, priors, candidates);
    int32_t total = weigh_candidates(m, view, candidates, count, priors, features, weights);
    int made = draw_by_weight(m, weights, total);
    int other = draw_by_weight(m, weights, total);
    if ((step->has_choice = made != other)) {
        step->made = features[made];
        step->other = features[other];
    }
    return candidates[made];
}

int bough_draw_from_policy(simulator *m)
{
    return bough_choose_by_policy(m, NULL, &(playout_step){0});
}

float bough_likelihood_of(simulator *m, int index)
{
    int candidates[MOST_CANDIDATES];
    int32_t weights[MOST_CANDIDATES];
    move_features features[MOST_CANDIDATES];
    const int32_t *priors = ask_playout_priors(m);
    int count = list_candidates(m, priors, candidates);
    int32_t highest = 1;
    candidates[count++] = index;
    weigh_candidates(m, NULL, candidates, count, priors, features, weights);
    for (int i = 0; i < count; i++)
        highest = max_int(highest, weights[i]);
    return (float)weights[count - 1] / (float)highest;
}
