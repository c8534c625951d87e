#include "search/critic.h"

#include "base/tuning.h"

TUNABLE(CRITIC_DOUBT, 1); /* samples */
TUNABLE(CRITIC_SWEEPS, 6);

static bool is_a_set(const byte_habits *h)
{
    return !h->is_number && count_bits(h->flipped_bits) > 2;
}

void bough_critic_begin(critic *c, const bough_game *game, const void *root,
                        const byte_habits *habits, const uint16_t *busiest, int count)
{
    int targets = game->players == 2 ? 1 : (int)game->players;
    int features = 0;
    memset(c, 0, sizeof *c);
    c->evaluations = game->evaluate ? targets : 0;
    for (int size = 1; size <= 2; size++) {
        c->numbers = c->byte_count;
        for (int i = 0; i < count && features + size <= MOST_CRITIC_BYTES; i++) {
            if (is_a_set(&habits[busiest[i]]) != (size == 2))
                continue;
            c->places[c->byte_count] = busiest[i];
            c->root.bytes[c->byte_count++] = ((const uint8_t *)root)[busiest[i]];
            features += size;
        }
    }
    for (size_t i = 0; i < COUNT_OF(c->fits); i++) {
        c->fits[i].samples.features = features + c->evaluations;
        c->fits[i].samples.targets = targets;
    }
}

void bough_critic_follow(const critic *c, rules *r, const void *state, bool evaluates,
                         critic_view *view)
{
    float *feature = view->features + c->numbers;
    for (int i = 0; i < c->numbers; i++) {
        uint8_t byte = ((const uint8_t *)state)[c->places[i]];
        view->features[i] += (float)(int8_t)(byte - view->bytes[i]);
        view->bytes[i] = byte;
    }
    for (int i = c->numbers; i < c->byte_count; i++, feature += 2) {
        uint8_t byte = ((const uint8_t *)state)[c->places[i]];
        for (unsigned flips = byte ^ view->bytes[i]; flips; flips &= flips - 1) {
            float sign = byte >> lowest_bit(flips) & 1 ? 1 : -1;
            feature[0] += sign;
            feature[1] += sign * ((float)lowest_bit(flips) - 3.5F);
        }
        view->bytes[i] = byte;
    }
    for (int player = 0; evaluates && player < c->evaluations; player++)
        feature[player] = (float)rules_evaluate(r, state, player);
}

void bough_critic_refit(critic *c, double kept)
{
    for (critic_fit *f = c->fits; f < c->fits + COUNT_OF(c->fits); f++) {
        for (int target = 0; target < f->samples.targets && f->samples.weight > 0; target++) {
            for (int step = 0; step < CRITIC_SWEEPS * f->samples.features; step++)
                bough_regression_step(&f->samples, target, step % f->samples.features,
                                      (weight_prior){0, CRITIC_DOUBT}, f->weights[target]);
            f->intercepts[target] =
                bough_regression_intercept(&f->samples, target, f->weights[target], 1e-6);
        }
        bough_regression_fade(&f->samples, kept);
    }
    c->is_fitted = true;
}

float bough_critic_value(const critic *c, const bough_game *game, const critic_view *view, int turn,
                         int player)
{
    const critic_fit *f = &c->fits[fit_for(game, turn)];
    int target = game->players == 2 ? 0 : player;
    const float *weights = f->weights[target];
    float sums[4] = {f->intercepts[target]};
    for (int at = 0; at < f->samples.features; at += 4) {
        UNROLLED
        for (int i = 0; i < 4; i++)
            sums[i] += weights[at + i] * view->features[at + i];
    }
    float sum = (sums[0] + sums[1]) + (sums[2] + sums[3]);
    if (!counts_margin(game))
        sum = sum < -1 ? -1 : sum > 1 ? 1 : sum;
    return target == player ? sum : -sum;
}
