/* Moving a simulation along, and asking the game about it. Once the search has stopped, the game
 * seems to be over. */
#ifndef LIB_SEARCH_MONTE_CARLO_STEPS_H
#define LIB_SEARCH_MONTE_CARLO_STEPS_H

#include "search/monte-carlo/simulator.h"

TUNABLE(RAVE, 1);

/* Without playouts, few moves are seen to be made later, and priors know more. */
static inline bool uses_rave(const simulator *m)
{
    return RAVE && (m->plays_out || !m->has_priors);
}

/* RAVE: a move that is good later is probably good now. That gives a quick but biased opinion,
 * which counts for less as the move's own visits come in. */
static inline float rave_value(const edge *e, float bias)
{
    float own = (float)e->visits * (1 + bias * e->amaf_visits);
    return (e->mean * own + e->amaf_total) / (own + e->amaf_visits);
}

/* A linear congruential generator, whose high bits are random enough, and cost one multiplication.
 */
static inline uint32_t random_below(simulator *m, uint32_t bound)
{
    m->random = m->random * 0xd1342543de82ef95 + 1;
    return (uint32_t)((m->random >> 32) * bound >> 32);
}

static inline uint32_t move_hash(bough_move move)
{
    return (uint32_t)((move + 1) * 0x9e3779b97f4a7c15 >> (64 - SLOT_BITS));
}

/* A move that is made again is seldom the same thing again, since the first time has changed what
 * it acts on. So each time has a slot of its own. */
static inline uint32_t slot_of(const simulator *m, int player, bough_move move)
{
    uint32_t hash = move_hash(move);
    return (uint32_t)player * SLOTS + (hash + m->times_made[hash]) % SLOTS;
}

static inline void leave_trail(simulator *m, uint32_t slot, bough_move move)
{
    m->times_made[move_hash(move)]++;
    m->trail[m->trail_length++] = (made_move){move, slot};
}

/* Follows the tricks, if the game has any. */
static inline void add_to_trick(simulator *m, bough_move move)
{
    deck *d = &m->learner->deck;
    if (!has_suits(d))
        return;
    bough_trick_turn(d, &m->trick, m->player, (int)m->rules.game.players);
    bough_lay_card(d, &m->trick, m->player, move);
}

static ALWAYS_INLINE int list_open_moves(simulator *m)
{
    return m->count = m->rules.stopped ? 0 : rules_open_moves(&m->rules, m->state, m->moves);
}

/* A simulation keeps one set of accumulators, which follows it from leaf to leaf. */
static inline position position_reached(simulator *m, int mover)
{
    evaluator_arrive(&m->evaluator, 0);
    return (position){m->state, mover, 0, 0, 0};
}

/* Does nothing once the search has stopped. */
static ALWAYS_INLINE void play_on(simulator *m, void *state, bough_move move)
{
    if (UNLIKELY(m->rules.stopped))
        return;
    rules_play(&m->rules, state, move);
    count_node(&m->rules);
}

static ALWAYS_INLINE void play_simulated(simulator *m, bough_move move)
{
    play_on(m, m->state, move);
    m->ply++;
}

/* A move within the tree, which a trace shows. */
static inline void step_traced(simulator *m, bough_move move)
{
    play_simulated(m, move);
    if (UNLIKELY(m->is_traced))
        bough_trace_arrival(m, move);
}

static inline int draw_by_weight(simulator *m, const int32_t *weights, int32_t total)
{
    int i = 0;
    for (int32_t point = (int32_t)random_below(m, (uint32_t)total); (point -= weights[i]) >= 0;)
        i++;
    return i;
}

/* Common random numbers: the nth simulations of all root moves have the same luck, turn by turn, so
 * that what differs between them is the move. */
static ALWAYS_INLINE void give_turn(simulator *m, int player)
{
    if (UNLIKELY(m->chance_seed) && player != m->player)
        m->random = mix(++m->chance_seed);
    m->player = player;
}

/* Returns who moves. It keeps the state at which a secret round may begin. */
static inline int begin_ply(simulator *m)
{
    int player = rules_player(&m->rules, m->state);
    if (player != BOUGH_CHANCE)
        give_turn(m, player);
    if (m->rules.game.secret_plies && !rules_secret_plies(&m->rules, m->state))
        copy_state(m->round_state, m->state, m->rules.stride);
    return player;
}

/* The index of one of them. */
static inline int draw_outcome(simulator *m)
{
    if (!m->rules.game.chances)
        return (int)random_below(m, (uint32_t)m->count);
    uint64_t total = rules_chances(&m->rules, m->state, m->moves, m->count, m->weights);
    return outcome_at(m->weights, total, random_below(m, UINT32_MAX));
}

/* A node is a position with all of its past that can matter, so that it can be proven. */
static inline uint64_t node_key(const simulator *m)
{
    const bough_game *game = &m->rules.game;
    uint64_t key = key_with_counters(game, m->state, state_key(game, m->state));
    uint64_t past = game->repetitions ? bough_past_hash(&m->keys, m->ply) : 0;
    return mix(mix(key ^ m->salt) + past) | 1;
}

/* A reward is the result where margins count, and otherwise 1 for a win and -1 for a loss. */
static inline float reward_of(const simulator *m, value v)
{
    return (float)(counts_margin(&m->rules.game) ? v : (v > 0) - (v < 0));
}

/* At a root that is to give several lines, a move that is settled needs no more visits. */
static inline float priority_of_proof(const simulator *m, const mcts_node *n, value proof)
{
    if (n == m->root && m->line_count > 1)
        return -(float)INFINITE;
    return is_decisive(proof) ? (float)proof : reward_of(m, proof);
}

/* Plays the move on a spare copy of the state, and returns whether that ends the game. */
static inline bool ends_the_game(simulator *m, const void *state, bough_move move)
{
    copy_state(m->scratch_state, state, m->rules.stride);
    play_on(m, m->scratch_state, move);
    return !m->rules.stopped &&
           rules_open_moves(&m->rules, m->scratch_state, m->scratch_moves) == 0;
}

/* Whether to spend time on something that pays in some games and positions, and never in others.
 * It is tried now and then even where it does not, to notice when that changes. */
static inline bool is_worth_trying(payoff *p, int least_permille)
{
    return p->rate * 1000 >= (float)least_permille || p->chances++ % 32 == 0;
}

static inline void note_payoff(payoff *p, bool paid)
{
    p->rate += ((float)paid - p->rate) / 128;
}

#endif
