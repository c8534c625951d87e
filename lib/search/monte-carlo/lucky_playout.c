#include "search/monte-carlo/steps.h"

/* Percentages of a return that come from the next ply, and not from the critic. */
TUNABLE(ROLL_LAMBDA, 85); /* at a roll, for the reward of the simulation; cards keep all of it */
TUNABLE(ROUND_LAMBDA,
        4); /* likewise at a secret choice, which regret matching needs to be steady */
TUNABLE(ACTOR_LAMBDA, 80);
TUNABLE(CRITIC_LAMBDA, 97);

TUNABLE(LUCKY_CANDIDATES, 15); /* moves, at most, that the policy chooses among */
TUNABLE(GAIN_WEIGHT, 100);     /* hundredths of a doubling for a usual gain, for each rival move */
TUNABLE(WHOLE_PLAYOUT_SHARE, 12); /* one in so many goes to the end, and teaches the critic */
TUNABLE(CRITIC_KEPT, 85);         /* percent of its samples' weight, at each fit */
TUNABLE(CRITIC_INTERVAL, 128);    /* playouts between fits, once there have been that many */
TUNABLE(ROUND_SPEED_UP, 4);       /* times the last two, in a game of secret rounds */

enum { WATCHING_PLAYOUTS = 6, FIRST_FIT_PLAYOUTS = 16, WATCHED_PLAYOUT_PLIES = 512 };

static const float negligible_weight = 0.05F;

static size_t watched_bytes(const simulator *m)
{
    return (size_t)min_u64(m->rules.game.state_size, WATCHED_BYTES);
}

/* Notes which bytes the move changes, and which a new deal would. */
static void watch_move(simulator *m, int player, bough_move move)
{
    playout_learner *l = m->learner;
    const uint8_t *now = m->state;
    uint8_t *other = m->scratch_state;
    copy_state(other, now, m->rules.stride);
    if (m->rules.game.redeal && player != BOUGH_CHANCE) {
        rules_redeal(&m->rules, other, player, m->random);
        for (size_t i = 0; i < watched_bytes(m); i++)
            l->habits[i].hidden_from |= (uint8_t)((other[i] != now[i]) << player);
        copy_state(other, now, m->rules.stride);
    }
    play_simulated(m, move);
    for (size_t i = 0; i < watched_bytes(m); i++) {
        int flips = other[i] ^ now[i];
        l->habits[i].changes += flips != 0;
        l->habits[i].flipped_bits |= (uint8_t)flips;
        l->habits[i].is_number |= (flips & (flips - 1)) != 0;
    }
}

/* The bytes that change most say most about the moment. */
static void choose_bytes(simulator *m)
{
    playout_learner *l = m->learner;
    uint16_t busiest[WATCHED_BYTES];
    int count = 0;
    for (size_t byte = 0; byte < watched_bytes(m); byte++) {
        int at = count;
        for (; l->habits[byte].changes && at > 0 &&
               l->habits[busiest[at - 1]].changes < l->habits[byte].changes;
             at--)
            busiest[at] = busiest[at - 1];
        busiest[at] = (uint16_t)byte;
        count += l->habits[byte].changes > 0;
    }
    for (uint32_t player = 0; player < m->rules.game.players; player++)
        for (int i = 0, *seen = &l->actor.context_counts[player];
             i < count && *seen < CONTEXT_BYTES; i++)
            if (!(l->habits[busiest[i]].hidden_from >> player & 1))
                l->actor.contexts[player][(*seen)++] = busiest[i];
    bough_critic_begin(&l->critic, &m->rules.game, m->root_state, l->habits, busiest, count);
}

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
    for (int i = 0; i < count; i++)
        weights[i] =
            (priors ? priors[candidates[i]] : 0) +
            (int32_t)(POLICY_ONE * bough_actor_logit(&l->actor, m->state, m->player, m->moves,
                                                     m->count, candidates[i], &features[i]));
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

static int choose_by_policy(simulator *m, const critic_view *view, playout_step *step)
{
    int candidates[MOST_CANDIDATES];
    int32_t weights[MOST_CANDIDATES];
    move_features features[MOST_CANDIDATES];
    step->has_choice = false;
    if (m->count == 1)
        return 0;
    if (m->rules.game.secret_plies)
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
    return choose_by_policy(m, NULL, &(playout_step){0});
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

static void ask_critic(simulator *m, const critic_view *view, float *values)
{
    const bough_game *game = &m->rules.game;
    for (int player = 0; player < (int)game->players; player++)
        values[player] =
            player == 1 && game->players == 2
                ? -values[0]
                : bough_critic_value(&m->learner->critic, game, view, m->player, player);
}

/* Goes back over the steps with three returns at once: the simulation's, the actor's and the
 * critic's. */
static void learn_from_steps(simulator *m, int count, bool teaches_critic)
{
    playout_learner *l = m->learner;
    const bough_game *game = &m->rules.game;
    float trust = l->critic.is_fitted ? 0.01F : 0;
    float for_actor[BOUGH_MAX_PLAYERS], for_critic[BOUGH_MAX_PLAYERS];
    memcpy(for_actor, m->rewards, sizeof for_actor);
    memcpy(for_critic, m->rewards, sizeof for_critic);
    for (const playout_step *s = l->steps + count; s-- > l->steps;) {
        float advantage = for_actor[s->turn] - s->values[s->turn];
        if (s->has_choice && l->critic.is_fitted) {
            l->advantage_variance += (advantage * advantage - l->advantage_variance) /
                                     (l->advantage_variance > 0 ? 256.0F : 1.0F);
            bough_actor_learn(&l->actor, &s->made, &s->other,
                              advantage / sqrtf(l->advantage_variance + 1e-9F));
        }
        float reward_step = trust * (float)(100 - s->lambda);
        for (uint32_t p = 0; p < game->players; p++) {
            m->rewards[p] += (s->values[p] - m->rewards[p]) * reward_step;
            for_actor[p] += (s->values[p] - for_actor[p]) * trust * (float)(100 - ACTOR_LAMBDA);
            for_critic[p] += (s->values[p] - for_critic[p]) * trust * (float)(100 - CRITIC_LAMBDA);
        }
        if (s->sample >= 0 && teaches_critic)
            bough_regression_add(&fit_for(&l->critic, game, s->turn)->samples,
                                 l->samples[s->sample].features, for_critic);
    }
}

/* Until it has watched enough, a playout is plain, and teaches nothing. */
static void watch_playout(simulator *m)
{
    for (int last = m->ply + WATCHED_PLAYOUT_PLIES; list_open_moves(m) && m->ply < last;) {
        int player = begin_ply(m);
        watch_move(m, player,
                   m->moves[player == BOUGH_CHANCE ? draw_outcome(m) : bough_draw_from_policy(m)]);
    }
    if (m->count == 0)
        bough_reward_results(m);
    else
        memcpy(m->rewards, m->usual, sizeof m->rewards);
    if (m->learner->playouts == WATCHING_PLAYOUTS)
        choose_bytes(m);
}

static int lambda_at(simulator *m, int player)
{
    if (m->rules.game.redeal)
        return 100;
    if (m->rules.game.secret_plies)
        return player == BOUGH_CHANCE || rules_secret_plies(&m->rules, m->state) ? ROUND_LAMBDA
                                                                                 : 100;
    return player == BOUGH_CHANCE ? ROLL_LAMBDA : 100;
}

/* Plays one ply, and notes it. */
static void take_step(simulator *m, critic_view *view, playout_step *s)
{
    int player = begin_ply(m);
    bough_critic_follow(&m->learner->critic, &m->rules, m->state, true, view);
    ask_critic(m, view, s->values);
    s->turn = (uint8_t)m->player;
    s->has_choice = false;
    s->sample = -1;
    s->lambda = (uint8_t)lambda_at(m, player);
    bough_move move =
        m->moves[player == BOUGH_CHANCE ? draw_outcome(m) : choose_by_policy(m, view, s)];
    if (player != BOUGH_CHANCE)
        leave_trail(m, slot_of(m, player, move), move);
    play_simulated(m, move);
}

/* Returns the count of steps. A playout that is cut short ends as the critic expects. */
static int play_steps(simulator *m, bool goes_to_the_end)
{
    playout_learner *l = m->learner;
    critic_view view = l->critic.root;
    float weight = 1;
    int count = 0;
    int samples = 0;
    int spacing = (int)m->usual_length / SAMPLES_OF_A_PLAYOUT + 2;
    int next_sample = (int)(mix(l->playouts) % (uint32_t)spacing);
    for (; list_open_moves(m) && count < REMEMBERED_STEPS && weight > negligible_weight; count++) {
        take_step(m, &view, &l->steps[count]);
        weight *= goes_to_the_end ? 1 : (float)l->steps[count].lambda / 100;
        if (goes_to_the_end && count == next_sample && samples < SAMPLES_OF_A_PLAYOUT) {
            l->samples[samples] = view;
            l->steps[count].sample = (int8_t)samples++;
            next_sample += spacing;
        }
    }
    if (m->count && goes_to_the_end && bough_play_out(m))
        return count;
    if (m->count == 0) {
        bough_reward_results(m);
    } else {
        int player = rules_player(&m->rules, m->state);
        m->player = player == BOUGH_CHANCE ? m->player : player;
        bough_critic_follow(&l->critic, &m->rules, m->state, true, &view);
        ask_critic(m, &view, m->rewards);
    }
    if (goes_to_the_end)
        m->usual_length += ((float)m->ply - m->usual_length) / (m->usual_length > 0 ? 32.0F : 1.0F);
    return count;
}

/* Fits come at each doubling at first. */
void bough_play_out_with_luck(simulator *m)
{
    playout_learner *l = m->learner;
    uint32_t number = ++l->playouts;
    if (number <= WATCHING_PLAYOUTS) {
        watch_playout(m);
        return;
    }
    const bough_game *game = &m->rules.game;
    uint32_t pace = game->secret_plies ? (uint32_t)ROUND_SPEED_UP : 1;
    uint32_t interval = pace * (uint32_t)CRITIC_INTERVAL;
    bool teaches_critic = number < interval ||
                          number % (game->redeal ? 4 : pace * (uint32_t)WHOLE_PLAYOUT_SHARE) == 0;
    int count = play_steps(m, teaches_critic);
    if (m->rules.stopped)
        return;
    learn_from_steps(m, count, teaches_critic);
    if (number % interval == 0 || (number >= FIRST_FIT_PLAYOUTS && !(number & (number - 1))))
        bough_critic_refit(&l->critic, CRITIC_KEPT / 100.0);
}
