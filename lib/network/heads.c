/* Turns a network's outputs into leads and priors. */
#include "network/network.h"

static double lead_of(const bough_network *n, const bough_game *game,
                      const accumulator *accumulators, int mover, int asker)
{
    double lead = (double)network_output(n, accumulators, mover, asker) * network_unit(n, game) /
                  (HIDDEN_ONE * n->output_one);
    if (n->shape.tally.width)
        lead += (double)tally_of(&n->shape.tally, inputs_in(n, accumulators), asker);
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

void bough_add_move_patterns(const bough_network *n, const surroundings *s, int mover,
                             const bough_move *moves, int count, bool only_quick, int32_t *logits)
{
    const surroundings here = *s;
    const int16_t *weights = n->move_patterns;
    for (int i = 0; i < count; i++) {
        const footprint *f = &n->footprints[footprint_slot(mover, moves[i])];
        for (const cell_mark *m = f->marks; m < f->marks + f->count; m++) {
            uint16_t slots[MARK_FEATURES];
            if (only_quick)
                quick_mark_features(&here, *m, slots);
            else
                mark_features(&here, *m, slots);
            logits[i] += weights[slots[0]] + weights[slots[1]];
            for (int k = QUICK_MARK_FEATURES; !only_quick && k < MARK_FEATURES; k++)
                logits[i] += weights[slots[k]];
        }
    }
}

/* There is a straight line between the powers of two. */
int32_t bough_exponentiate(int32_t *logits, int count)
{
    int32_t highest = INT32_MIN;
    int32_t total = 0;
    for (int i = 0; i < count; i++)
        highest = max_int(highest, logits[i]);
    for (int i = 0; i < count; i++) {
        unsigned below = (unsigned)min_int(highest - logits[i], 15 * POLICY_ONE);
        total += logits[i] =
            (int32_t)((2 * POLICY_ONE - below % POLICY_ONE) * 64 >> below / POLICY_ONE);
    }
    return total;
}

void bough_softmax(int32_t *logits, int count)
{
    float share = WHOLE_PRIOR / (float)bough_exponentiate(logits, count);
    for (int i = 0; i < count; i++)
        logits[i] = (int32_t)((float)logits[i] * share);
}
