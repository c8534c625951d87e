/* What a position beyond the tree is worth: how a quick game from there (a playout, or rollout)
 * ends, or what the game's evaluation says. The quick games learn as the search goes on. */
#include "search/monte-carlo/steps.h"

#include <float.h>

TUNABLE(GUIDED_PLAYOUTS, 1);
TUNABLE(CANDIDATES, 2);       /* random moves, of which the one with the best average is made */
TUNABLE(REPLY_PERCENT, 50);   /* of the times that a good reply is known, that it is made */
TUNABLE(AVERAGE_MEMORY, 500); /* rewards that a move's average goes back over */
TUNABLE(MARGIN_BONUS, 60);    /* percent; the most that the width of a win changes its reward */

TUNABLE(EARLY_END_PERCENT, 80); /* a playout ends once the evaluation expects such a result */

enum { PLIES_BETWEEN_GUESSES = 8, SHORTEST_LIMIT = 128, MOST_FORCED_PLIES = 16 };

/* Some games never end, and others only slowly. Most playouts get a few times the usual length,
 * every second one twice that, every fourth one four times, and so on. */
static int ply_limit(const simulator *m)
{
    uint64_t limit = SHORTEST_LIMIT + 4 * (uint64_t)m->usual_length;
    return (int)min_u64(limit << lowest_bit(m->simulation | 128), LONGEST_SIMULATION);
}

/* The reply that last did well against the last move (LGRF), or the best of a few random moves by
 * their averages (MAST). More guidance than that helps some games, and harms others. */
static ALWAYS_INLINE bough_move pick_move(simulator *m)
{
    const move_stats *last = &m->move_table[m->trail[m->trail_length - 1].slot];
    if (last->reply_slot == slot_of(m, m->player, last->reply) + 1 &&
        (int)random_below(m, 100) < REPLY_PERCENT &&
        find_move(m->moves, m->count, last->reply) >= 0)
        return last->reply;
    bough_move best = 0;
    float highest = -FLT_MAX;
    for (int i = 0; i < CANDIDATES; i++) {
        bough_move rival = m->moves[random_below(m, (uint32_t)m->count)];
        float average = m->move_table[slot_of(m, m->player, rival)].average;
        best = average > highest ? rival : best;
        highest = average > highest ? average : highest;
    }
    return best;
}

/* After a secret choice, neither the reply nor the patterns may go by the last move. */
static bough_move choose_in_playout(simulator *m)
{
    int32_t *weights = (int32_t *)m->weights;
    bool sees_all = !m->rules.game.secret_plies && m->trail_length;
    if (m->has_priors &&
        bough_evaluator_quick_logits(&m->evaluator, (position){m->state, m->player, 0, 0, 0},
                                     sees_all ? m->trail[m->trail_length - 1].move : 0, m->moves,
                                     m->count, weights))
        return m->moves[draw_by_weight(m, weights, bough_exponentiate(weights, m->count))];
    return sees_all ? pick_move(m) : m->moves[random_below(m, (uint32_t)m->count)];
}

/* Returns whether the game ended. */
static bool play_blindly(simulator *m, int limit)
{
    while (list_open_moves(m) && m->ply < limit)
        play_simulated(m, m->moves[random_below(m, (uint32_t)m->count)]);
    return m->count == 0;
}

static bool play_guided(simulator *m, int limit)
{
    while (list_open_moves(m) && m->ply < limit) {
        int player = rules_player(&m->rules, m->state);
        if (player == BOUGH_CHANCE) {
            play_simulated(m, m->moves[draw_outcome(m)]);
            continue;
        }
        give_turn(m, player);
        bough_move move = choose_in_playout(m);
        leave_trail(m, slot_of(m, player, move), move);
        play_simulated(m, move);
    }
    return m->count == 0;
}

/* A running average of about so many samples, which begins at the first. */
static void keep_average(float *average, float sample, float samples)
{
    *average += (sample - *average) / (*average > 0 ? samples : 1);
}

/* A game that is won widely was probably won from further ahead (quality-based rewards). A usual
 * win counts 1. */
static float quality_of(simulator *m, bough_score result)
{
    float margin = fabsf((float)result);
    keep_average(&m->usual_margin, margin, 64);
    return 1 + (margin - m->usual_margin) / (margin + m->usual_margin) * (float)MARGIN_BONUS / 100;
}

void bough_reward_results(simulator *m)
{
    for (int player = 0; player < (int)m->rules.game.players; player++) {
        if (player == 1 && m->rules.game.players == 2) {
            m->rewards[1] = -m->rewards[0];
            return;
        }
        bough_score result = rules_result(&m->rules, m->state, player);
        m->rewards[player] = reward_of(m, result);
        if (result && !counts_margin(&m->rules.game))
            m->rewards[player] *= quality_of(m, result);
    }
}

/* Without an end or an evaluation, nothing has been learned. */
bool bough_play_out(simulator *m)
{
    int limit = ply_limit(m);
    bool ended = GUIDED_PLAYOUTS || has_chance(&m->rules.game) ? play_guided(m, limit)
                                                               : play_blindly(m, limit);
    m->ending_rate += ((float)ended - m->ending_rate) / 32;
    if (!ended)
        return false;
    keep_average(&m->usual_length, (float)m->ply, 32);
    bough_reward_results(m);
    return true;
}

/* Where only winning counts, so does only the lead over the other players. A network knows that. */
static void reward_evaluation(simulator *m, float rewards[])
{
    const bough_game *game = &m->rules.game;
    int players = (int)game->players;
    bool has_scale = game->scale || m->evaluator.network;
    double leads[BOUGH_MAX_PLAYERS] = {0};
    double total = 0;
    bough_evaluator_leads(&m->evaluator, position_reached(m, rules_player(&m->rules, m->state)),
                          leads);
    for (int player = 0; player < players; player++)
        total += leads[player];
    for (int player = 0;
         players > 2 && !counts_margin(game) && !m->evaluator.network && player < players; player++)
        leads[player] -= (total - leads[player]) / (players - 1);
    keep_average(&m->usual_lead, (float)fabs(leads[0]), 64);
    double scale = has_scale ? (double)learned_scale(game) : 2 * m->usual_lead + 1;
    for (int player = 0; player < players; player++)
        rewards[player] =
            (float)(counts_margin(game) ? leads[player] : expected_of_lead(leads[player] / scale));
}

static bool is_forced(simulator *m)
{
    return m->rules.game.forced && rules_player(&m->rules, m->state) != BOUGH_CHANCE &&
           rules_forced(&m->rules, m->state);
}

/* An evaluation with a scale has been vouched for. Any other gets half a say, if games end. */
static void evaluate_and_play_out(simulator *m)
{
    for (int plies = 0; list_open_moves(m) && plies < MOST_FORCED_PLIES && is_forced(m); plies++)
        play_simulated(m, m->moves[random_below(m, (uint32_t)m->count)]);
    if (m->count == 0) {
        bough_reward_results(m);
        return;
    }
    float guesses[BOUGH_MAX_PLAYERS] = {0};
    reward_evaluation(m, guesses);
    bool trusted = (m->evaluator.network ? !m->plays_out : m->rules.game.scale) ||
                   (m->ending_rate < 0.5F && m->simulation % 64);
    if (!trusted && m->learner)
        bough_play_out_with_luck(m);
    bool mixes = !trusted && (m->learner || bough_play_out(m));
    for (int player = 0; player < (int)m->rules.game.players; player++)
        m->rewards[player] = mixes ? (m->rewards[player] + guesses[player]) / 2 : guesses[player];
}

static float surveyed_guess(simulator *m)
{
    int mover = rules_player(&m->rules, m->state);
    value lead = evaluator_score(&m->evaluator, position_reached(m, mover));
    return (float)expected_of_lead((float)(mover ? -lead : lead) / m->surveyed_scale);
}

/* With an evaluation that a survey has weighed, a playout ends early once its result is plain. */
static void play_out_with_evaluation(simulator *m)
{
    int limit = ply_limit(m);
    bool ended = list_open_moves(m) == 0;
    float guess = m->leaf_guess = ended ? 0 : surveyed_guess(m);
    while (!ended && fabsf(guess) * 100 < (float)EARLY_END_PERCENT && m->ply < limit)
        if (!(ended = play_guided(m, m->ply + PLIES_BETWEEN_GUESSES)))
            guess = surveyed_guess(m);
    m->rewards[0] = guess;
    m->rewards[1] = -guess;
    if (ended) {
        keep_average(&m->usual_length, (float)m->ply, 32);
        bough_reward_results(m);
    }
}

bool bough_evaluate_leaf(simulator *m)
{
    int ply = m->ply;
    m->count = 0;
    if (m->repeated)
        memset(m->rewards, 0, sizeof m->rewards);
    else if (m->surveyed_scale > 0)
        play_out_with_evaluation(m);
    else if (m->evaluator.network ? m->evaluator.network->style != BY_PLAYOUTS
                                  : m->evaluator.asks_game && (!m->learner || m->rules.game.scale))
        evaluate_and_play_out(m);
    else if (m->learner)
        bough_play_out_with_luck(m);
    else if (!bough_play_out(m))
        for (int player = 0; player < (int)m->rules.game.players; player++)
            m->rewards[player] = m->rules.game.players == 2 ? 0 : m->usual[player];
    return m->ply == ply && m->count == 0;
}

static void learn_usual_rewards(simulator *m)
{
    float step = 1 / (float)min_u64(m->simulations + 2, 256);
    float surprise = m->rewards[m->root->player] - m->usual[m->root->player];
    m->variance += (surprise * surprise - m->variance) * step;
    for (int player = 0; player < (int)m->rules.game.players; player++)
        m->usual[player] += (m->rewards[player] - m->usual[player]) * step;
}

static void update_last_good_reply(move_stats *before, const made_move *reply, bool did_well)
{
    bool forgets = !did_well && before->reply == reply->move;
    before->reply = did_well ? reply->move : before->reply;
    before->reply_slot = did_well ? reply->slot + 1 : before->reply_slot * !forgets;
}

static void update_mast(simulator *m, int i)
{
    const made_move *made = &m->trail[i];
    move_stats *record = &m->move_table[made->slot];
    float advantage = m->rewards[made->slot / SLOTS] - m->usual[made->slot / SLOTS];
    record->count += record->count < AVERAGE_MEMORY;
    record->average += (advantage - record->average) / (float)(record->count + 2);
    if (i >= m->tree_trail_length)
        record->simulation = m->simulation;
    if (i > 0)
        update_last_good_reply(&m->move_table[made[-1].slot], made, advantage > 0);
}

void bough_learn_from_trail(simulator *m)
{
    int recurring = 0;
    learn_usual_rewards(m);
    for (int i = 0; i < m->trail_length; i++) {
        recurring += --m->times_made[move_hash(m->trail[i].move)] != 0;
        if (GUIDED_PLAYOUTS && uses_rave(m))
            update_mast(m, i);
    }
    m->recurrence += ((float)recurring / (float)max_int(m->trail_length, 1) - m->recurrence) / 16;
}
