/* A playout in a game of luck, and what the actor and the critic learn from it. */
#include "search/monte-carlo/steps.h"

/* Percentages of a return that come from the next ply, and not from the critic. */
TUNABLE(ROLL_LAMBDA, 85); /* at a roll, for the reward of the simulation; cards keep all of it */
TUNABLE(ROUND_LAMBDA,
        4); /* likewise at a secret choice, which regret matching needs to be steady */
TUNABLE(ACTOR_LAMBDA, 80);
TUNABLE(CRITIC_LAMBDA, 97);

TUNABLE(WHOLE_PLAYOUT_SHARE, 12); /* one in so many goes to the end, and teaches the critic */
TUNABLE(CRITIC_KEPT, 85);         /* percent of its samples' weight, at each fit */
TUNABLE(WINS_KEPT, 99);           /* the same, for a critic of wins and losses */
TUNABLE(CRITIC_INTERVAL, 128);    /* playouts between fits, once there have been that many */
TUNABLE(ROUND_SPEED_UP, 4);       /* times the last two, in a game of secret rounds */

/* Playouts between fits, where the critic is all that they are for. */
TUNABLE(TEACHING_INTERVAL, 8);

enum { FIRST_FIT_PLAYOUTS = 16 };

static const float negligible_weight = 0.05F;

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
            bough_regression_add(&l->critic.fits[fit_for(game, s->turn)].samples,
                                 l->samples[s->sample].features, for_critic);
    }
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
        m->moves[player == BOUGH_CHANCE ? draw_outcome(m) : bough_choose_by_policy(m, view, s)];
    if (player != BOUGH_CHANCE) {
        leave_trail(m, slot_of(m, player, move), move);
        add_to_trick(m, move);
    }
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

/* One playout in `whole_share` goes to the end. Fits come at each doubling at first. */
static void play_and_learn(simulator *m, uint32_t whole_share, uint32_t interval, int kept_percent)
{
    playout_learner *l = m->learner;
    uint32_t number = ++l->playouts;
    if (number <= WATCHING_PLAYOUTS) {
        bough_watch_playout(m);
        return;
    }
    bool teaches_critic = number < interval || number % whole_share == 0;
    int count = play_steps(m, teaches_critic);
    if (m->rules.stopped)
        return;
    learn_from_steps(m, count, teaches_critic);
    if (number >= FIRST_FIT_PLAYOUTS && (number % interval == 0 || !(number & (number - 1))))
        bough_critic_refit(&l->critic, kept_percent / 100.0);
}

void bough_play_out_with_luck(simulator *m)
{
    const bough_game *game = &m->rules.game;
    uint32_t pace = game->secret_plies ? (uint32_t)ROUND_SPEED_UP : 1;
    play_and_learn(m, game->redeal ? 4 : pace * (uint32_t)WHOLE_PLAYOUT_SHARE,
                   pace * (uint32_t)CRITIC_INTERVAL, CRITIC_KEPT);
}

/* A bare win or loss says far less than a margin, so the critic must remember many more of those.
 */
void bough_play_out_to_teach(simulator *m)
{
    play_and_learn(m, 1, (uint32_t)TEACHING_INTERVAL,
                   counts_margin(&m->rules.game) ? CRITIC_KEPT : WINS_KEPT);
}
