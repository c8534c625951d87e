/* The evaluator: the one place where a search gets values and priors. Behind it stands a network,
 * or else the game's `evaluate`, or else what the engine has fitted by itself: a linear model, or
 * with dice a critic.
 * Priors come from the network, or else from the game's `priors`.
 *
 * A network keeps accumulators for each ply, of the last position that was evaluated there. The
 * next one is usually its sibling or its parent's child, so only a few rows change. */
#ifndef LIB_SEARCH_EVALUATOR_H
#define LIB_SEARCH_EVALUATOR_H

#include "base/layout.h"
#include "game/rules.h"
#include "network/network.h"
#include "search/critic.h"
#include "search/linear_model.h"

typedef struct evaluator {
    rules *rules;
    const bough_network *network; /* NULL while the search uses something else */
    bool asks_game;
    const linear_model *model;
    const critic *critic;
    char *accumulators;
    uint16_t *move_slots;
    uint8_t *board;                       /* room for one, with its margin */
    bool is_current[BOUGH_MAX_DEPTH + 1]; /* the ply's accumulators are those of its position */
} evaluator;

/* A position on the line that is being searched. */
typedef struct position {
    const void *state;
    int mover;
    int ply; /* says which accumulators it uses */
    int count,
        earlier_count; /* of the mover's moves, and the opponent's just before; 0 if not known */
} position;

/* Takes the memory for so many plies, for the network if there is one. */
void bough_evaluator_lay_out(evaluator *e, layout *l, const bough_game *game,
                             const bough_network *network, int plies);

static inline accumulator *accumulators_at(const evaluator *e, int ply)
{
    return (accumulator *)(e->accumulators + (size_t)ply * accumulators_bytes(e->network));
}

static inline bool has_values(const evaluator *e)
{
    return e->network || e->asks_game || e->model;
}

static inline bool has_learned_priors(const evaluator *e)
{
    return e->network && e->network->shape.has_policy;
}

static inline bool has_priors(const evaluator *e)
{
    return has_learned_priors(e) || e->rules->game.priors;
}

/* Tells the evaluator that the ply holds another position now. */
static inline void evaluator_arrive(evaluator *e, int ply)
{
    e->is_current[ply] = false;
}

value bough_network_value(evaluator *e, position p);

/* The mover's lead in a game of two without chance; 0 without an evaluation. */
static inline value evaluator_score(evaluator *e, position p)
{
    if (e->network)
        return bough_network_value(e, p);
    if (e->asks_game)
        return rules_evaluate(e->rules, p.state, p.mover);
    return e->model ? bough_linear_score(e->model, p.state, p.mover,
                                         mobility_of(p.count, p.earlier_count))
                    : 0;
}

/* The mover's planes, which a network that has just evaluated the position may have at hand. */
static inline const uint64_t *evaluator_planes(const evaluator *e, position p, uint64_t *room)
{
    const bough_network *n = e->network;
    if (n && sees_planes(n) && e->is_current[p.ply])
        return planes_in(n, accumulator_of(n, accumulators_at(e, p.ply), p.mover));
    e->rules->game.planes(e->rules->game.user, p.state, p.mover, room);
    return room;
}

/* Each player's lead, in any game, by the network or the game's evaluation. */
void bough_evaluator_leads(evaluator *e, position p, double leads[]);

/* Player 0's reward, by the critic. `turn` is who moves or, where chance does, who last did. */
float bough_evaluator_reward(evaluator *e, const void *state, int turn);

/* Writes a logit for each move, in which POLICY_ONE doubles its prior. Returns false, and writes
 * nothing, if the evaluator has no opinion. */
bool bough_evaluator_logits(evaluator *e, position p, bough_move last_move, const bough_move *moves,
                            int count, int32_t *logits);

/* Likewise, by the game's `priors` alone. */
bool bough_game_logits(evaluator *e, position p, const bough_move *moves, int count,
                       int32_t *logits);

/* Likewise, but only by what is quick enough for a playout: a few patterns, or the game's `priors`.
 */
bool bough_evaluator_quick_logits(evaluator *e, position p, bough_move last_move,
                                  const bough_move *moves, int count, int32_t *logits);

#endif
