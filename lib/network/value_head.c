/* Turns a network's outputs into leads and priors. */
#include "network/network.h"

static double lead_of(const bough_network *n, const bough_game *game,
                      const accumulator *accumulators, int mover, int asker)
{
    double lead = (double)network_output(n, accumulators, mover, asker) * network_unit(n, game) /
                  (HIDDEN_ONE * n->output_one);
    return lead < -BOUGH_SCORE_MAX  ? -BOUGH_SCORE_MAX
           : lead > BOUGH_SCORE_MAX ? BOUGH_SCORE_MAX
                                    : lead;
}

void bough_network_leads(const bough_network *n, const bough_game *game,
                         const accumulator *accumulators, int mover, double leads[])
{
    if (game->players == 2) {
        int asker = asker_of_two(mover);
        leads[asker] = lead_of(n, game, accumulators, mover, asker);
        leads[!asker] = -leads[asker];
        return;
    }
    for (int asker = 0; asker < (int)game->players; asker++)
        leads[asker] = lead_of(n, game, accumulators, mover, asker);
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
