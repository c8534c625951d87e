/* Evaluates with a network. Each ply keeps the accumulators of the last position evaluated there.
 * The next is usually its sibling or its parent's child, so only a few rows change. */
#include "network/network.h"
#include "search/alphabeta/worker.h"

TUNABLE(ORDER_PER_DOUBLING, 300); /* of a move's prior */

static accumulator *accumulators_at(const worker *w, int ply)
{
    return (accumulator *)(w->accumulators + (size_t)ply * accumulators_bytes(w->network));
}

size_t bough_worker_accumulators_bytes(const bough_network *network)
{
    return ((size_t)BOUGH_MAX_DEPTH + 1) * accumulators_bytes(network);
}

void bough_worker_clear_accumulators(worker *w)
{
    for (int ply = 0; w->network && ply <= BOUGH_MAX_DEPTH; ply++)
        bough_accumulators_clear(w->network, accumulators_at(w, ply));
}

static ALWAYS_INLINE const accumulator *update_accumulators(worker *w, frame *f)
{
    const frame *source = f;
    while (source->ply > 0 && !source->has_accumulators)
        source--;
    const accumulator *from = accumulators_at(w, source->has_accumulators ? source->ply : f->ply);
    if (UNLIKELY(!network_update(w->network, &w->rules.game, f->state, from,
                                 accumulators_at(w, f->ply))))
        bough_bad_features(&w->rules.game, bough_rules_fail(&w->rules));
    f->has_accumulators = true;
    return accumulators_at(w, f->ply);
}

value bough_evaluate_learned(worker *w, frame *f)
{
    return network_score(w->network, &w->rules.game, update_accumulators(w, f), f->player);
}

void bough_expect_learned(worker *w, frame *f, float expected[])
{
    bough_network_expect(w->network, &w->rules.game, update_accumulators(w, f), f->player,
                         expected);
}

void bough_order_by_priors(worker *w, frame *f, const bough_move *moves, int count,
                           bough_hint *hints)
{
    const bough_network *n = w->network;
    uint16_t slots[MOST_POLICY_MOVES];
    int32_t logits[MOST_POLICY_MOVES];
    if (!n->shape.has_policy || !is_classic(&w->rules.game) || count < 2 ||
        count > MOST_POLICY_MOVES)
        return;
    for (int i = 0; i < count; i++)
        slots[i] = move_slot(f->player, moves[i]);
    network_policy_logits(
        n, f->has_accumulators ? accumulators_at(w, f->ply) : update_accumulators(w, f), f->player,
        f->passed ? 0 : f->move, slots, count, logits);
    for (int i = 0; i < count; i++)
        hints[i].order = (int16_t)clamp_int(
            (int)((int64_t)logits[i] * ORDER_PER_DOUBLING / POLICY_ONE), INT16_MIN, INT16_MAX);
}
