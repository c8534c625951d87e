/* Turns a network's outputs into expectations and priors. Unlike exp, the arithmetic here gives the
 * same result on every platform. */
#include "network/network.h"

#include <math.h>

/* The logistic curve, by which a lead of 1 wins three games in four. */
static float expected_of_output(float output)
{
    float odds = 1 + fminf(fabsf(output), 10) * (1.10097F / 256);
    for (int i = 0; i < 8; i++)
        odds *= odds;
    return (output < 0 ? 1 - odds : odds - 1) / (odds + 1);
}

static float expected_by(const bough_network *n, const bough_game *game,
                         const accumulator *accumulators, int mover, int asker)
{
    float output =
        (float)network_output(n, accumulators, mover, asker) / (float)(HIDDEN_ONE * n->output_one);
    if (!counts_margin(game))
        return expected_of_output(output);
    return fmaxf(-BOUGH_SCORE_MAX, fminf(BOUGH_SCORE_MAX, output * (float)network_unit(n, game)));
}

void bough_network_expect(const bough_network *n, const bough_game *game,
                          const accumulator *accumulators, int mover, float expected[])
{
    if (game->players == 2) {
        int asker = asker_of_two(mover);
        expected[asker] = expected_by(n, game, accumulators, mover, asker);
        expected[!asker] = -expected[asker];
        return;
    }
    for (int asker = 0; asker < (int)game->players; asker++)
        expected[asker] = expected_by(n, game, accumulators, mover, asker);
}

/* Softmax, with a straight line between the powers of two. */
void bough_softmax(int32_t *logits, int count)
{
    int32_t highest = INT32_MIN;
    int64_t total = 0;
    for (int i = 0; i < count; i++)
        highest = max_int(highest, logits[i]);
    for (int i = 0; i < count; i++) {
        int below = min_int(highest - logits[i], 15 * POLICY_ONE);
        total += logits[i] = (2 * POLICY_ONE - below % POLICY_ONE) * 64 >> below / POLICY_ONE;
    }
    float share = WHOLE_PRIOR / (float)total;
    for (int i = 0; i < count; i++)
        logits[i] = (int32_t)((float)logits[i] * share);
}
