#include "search/evaluator.h"

#include "base/tuning.h"

TUNABLE(PRIORS_DOUBT, 4); /* percent of a rule of thumb's weight, that all moves get alike */

void bough_evaluator_lay_out(evaluator *e, layout *l, const bough_game *game,
                             const bough_network *network, int plies)
{
    *e = (evaluator){.network = network};
    e->accumulators = carve(l, (size_t)plies * accumulators_bytes(network));
    e->move_slots = carve(l, network ? sizeof *e->move_slots * game->max_moves : 0);
    size_t board_bytes = network ? surroundings_bytes(&network->shape.board) : 0;
    if ((e->board = carve(l, board_bytes)))
        memset(e->board, OFF_BOARD, board_bytes);
    for (int ply = 0; l->block && network && ply < plies; ply++)
        bough_accumulators_clear(network, accumulators_at(e, ply));
}

/* Starts from the nearest ancestor that has accumulators. */
static ALWAYS_INLINE const accumulator *update_accumulators(evaluator *e, position p)
{
    accumulator *own = accumulators_at(e, p.ply);
    int source = p.ply;
    if (e->is_current[p.ply])
        return own;
    while (source > 0 && !e->is_current[source])
        source--;
    const accumulator *from = e->is_current[source] ? accumulators_at(e, source) : own;
    rules *r = e->rules;
    if (UNLIKELY(network_update(e->network, &r->game, p.state, from, own,
                                r->error->status ? NULL : r->error)))
        bough_rules_fail(r);
    e->is_current[p.ply] = true;
    return own;
}

value bough_network_value(evaluator *e, position p)
{
    return network_score(e->network, &e->rules->game, update_accumulators(e, p), p.mover);
}

void bough_evaluator_leads(evaluator *e, position p, double leads[])
{
    const bough_game *game = &e->rules->game;
    if (e->network) {
        bough_network_leads(e->network, game, update_accumulators(e, p), p.mover, leads);
        return;
    }
    for (int player = 0; player < (int)game->players; player++)
        if (player == 1 && game->players == 2)
            leads[1] = -leads[0];
        else
            leads[player] = e->asks_game ? rules_evaluate(e->rules, p.state, player) : 0;
}

float bough_evaluator_reward(evaluator *e, const void *state, int turn)
{
    critic_view view = e->critic->root;
    bough_critic_follow(e->critic, e->rules, state, false, &view);
    return bough_critic_value(e->critic, &e->rules->game, &view, turn, 0);
}

static void add_move_patterns(evaluator *e, position p, bough_move last_move,
                              const bough_move *moves, int count, bool only_quick, int32_t *logits)
{
    const bough_network *n = e->network;
    surroundings s = bough_surroundings_of(&n->shape.board, n->footprints, &e->rules->game, p.state,
                                           p.mover, last_move, e->board);
    bough_add_move_patterns(n, &s, p.mover, moves, count, only_quick, logits);
}

/* The logarithm has a straight line between the powers of two, as bough_exponentiate has. */
bool bough_game_logits(evaluator *e, position p, const bough_move *moves, int count,
                       int32_t *logits)
{
    uint32_t *weights = (uint32_t *)logits;
    if (!e->rules->game.priors || count < 2)
        return false;
    uint64_t total = rules_priors(e->rules, p.state, moves, count, weights);
    uint64_t least = (total << 10) * (uint64_t)PRIORS_DOUBT / 100 / (uint64_t)count + 1;
    for (int i = 0; i < count; i++) {
        uint64_t weight = ((uint64_t)weights[i] << 10) + least;
        int whole = highest_bit(weight);
        logits[i] = (whole - highest_bit(total << 10) - 1) * POLICY_ONE +
                    (int32_t)(weight * POLICY_ONE >> whole);
    }
    return true;
}

bool bough_evaluator_logits(evaluator *e, position p, bough_move last_move, const bough_move *moves,
                            int count, int32_t *logits)
{
    if (!has_learned_priors(e) || count < 2)
        return bough_game_logits(e, p, moves, count, logits);
    for (int i = 0; i < count; i++)
        e->move_slots[i] = move_slot(p.mover, moves[i]);
    network_policy_logits(e->network, update_accumulators(e, p), p.mover, last_move, e->move_slots,
                          count, logits);
    if (has_move_patterns(&e->network->shape))
        add_move_patterns(e, p, last_move, moves, count, false, logits);
    return true;
}

bool bough_evaluator_quick_logits(evaluator *e, position p, bough_move last_move,
                                  const bough_move *moves, int count, int32_t *logits)
{
    if (!e->network || !has_move_patterns(&e->network->shape) || count < 2)
        return bough_game_logits(e, p, moves, count, logits);
    memset(logits, 0, sizeof *logits * (size_t)count);
    add_move_patterns(e, p, last_move, moves, count, true, logits);
    return true;
}
