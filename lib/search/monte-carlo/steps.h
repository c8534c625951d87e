/* Moving a simulation along, and asking the game about it. Every answer is checked here. A bad one
 * stops the search, and the game then seems to be over. */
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
static inline float promise_of(const edge *e, float bias)
{
    float own = (float)e->visits * (1 + bias * e->later_count);
    return (e->mean * own + e->later_total) / (own + e->later_count);
}

static inline int checked(simulator *m, const char *callback, int returned, int low, int high)
{
    if (UNLIKELY(returned < low || returned > high)) {
        bough_game_bad_return(callback, returned, bough_simulator_fail(m));
        return 0;
    }
    return returned;
}

static inline bough_score checked_score(simulator *m, const char *callback, bough_score score)
{
    return checked(m, callback, score, -BOUGH_SCORE_MAX, BOUGH_SCORE_MAX);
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

/* Returns how many moves there are: none if the game is over. */
static ALWAYS_INLINE int list_moves_of(simulator *m, const void *state, bough_move *out)
{
    const bough_game *game = &m->game;
    if (game->over && checked(m, "over", game->over(game->user, state), 0, BOUGH_DRAW_CLAIMABLE))
        return 0;
    int count = game->moves(game->user, state, out, (int)game->max_moves);
    if (UNLIKELY((uint32_t)count > game->max_moves)) {
        bough_game_bad_count(game, "moves", count, bough_simulator_fail(m));
        return 0;
    }
    return count;
}

static ALWAYS_INLINE int list_moves(simulator *m)
{
    return m->count = m->stopped ? 0 : list_moves_of(m, m->state, m->moves);
}

static ALWAYS_INLINE int ask_player(simulator *m)
{
    int player = m->game.player(m->game.user, m->state);
    if (UNLIKELY(!is_player(&m->game, player))) {
        bough_game_bad_player(&m->game, player, bough_simulator_fail(m));
        return 0;
    }
    return player;
}

/* Does nothing once the search has stopped. */
static ALWAYS_INLINE void play_on(simulator *m, void *state, bough_move move)
{
    if (UNLIKELY(m->stopped))
        return;
    checked(m, "play", m->game.play(m->game.user, state, move), 0, INT32_MAX);
    if (UNLIKELY(++m->nodes >= m->next_poll))
        bough_simulator_poll(m);
}

static ALWAYS_INLINE void play(simulator *m, bough_move move)
{
    play_on(m, m->state, move);
    m->ply++;
}

/* Common random numbers: the nth simulations of all root moves have the same luck, turn by turn, so
 * that what differs between them is the move. */
static ALWAYS_INLINE void give_turn(simulator *m, int player)
{
    if (UNLIKELY(m->luck) && player != m->player)
        m->random = mix(++m->luck);
    m->player = player;
}

/* Weighs the listed outcomes of chance, and returns the sum. */
static inline uint64_t weigh(simulator *m)
{
    uint64_t total = weigh_outcomes(&m->game, m->state, m->moves, m->count, m->weights);
    if (UNLIKELY(total == 0)) {
        bough_game_bad_weights(bough_simulator_fail(m));
        total = m->weights[0] = 1;
    }
    return total;
}

/* The index of one of them. */
static inline int draw_outcome(simulator *m)
{
    if (!m->game.chances)
        return (int)random_below(m, (uint32_t)m->count);
    uint64_t total = weigh(m);
    return outcome_at(m->weights, total, random_below(m, UINT32_MAX));
}

/* The mover must not tell positions apart by hidden cards, so there only the moves so far count.
 * `over` may hang on counters that the game's key leaves out, but they are in the state. */
static inline uint64_t node_key(const simulator *m, int player)
{
    const bough_game *game = &m->game;
    uint64_t position = (uint64_t)player * BOUGH_MAX_PLAYERS + (uint64_t)m->player;
    if (!game->redeal)
        position = game->over ? hash_bytes(m->state, game->state_size) : state_key(game, m->state);
    return mix(mix(position + m->salt) ^ m->way) | 1;
}

static inline bough_score ask_result(simulator *m, const void *state, int player)
{
    return m->stopped ? 0 : checked_score(m, "result", m->game.result(m->game.user, state, player));
}

/* A reward is the result where margins count, and otherwise 1 for a win and -1 for a loss. */
static inline float reward_of(const simulator *m, value v)
{
    return (float)(counts_margin(&m->game) ? v : (v > 0) - (v < 0));
}

/* At a root that is to give several lines, a move that is settled needs no more visits. */
static inline float urgency_of_proof(const simulator *m, const node *n, value proof)
{
    if (n == m->root && m->line_count > 1)
        return -(float)INFINITE;
    return is_decisive(proof) ? (float)proof : reward_of(m, proof);
}

/* Plays the move on a spare copy of the state, and returns whether that ends the game. */
static inline bool ends_the_game(simulator *m, const void *state, bough_move move)
{
    copy_state(m->spare_state, state, state_stride(&m->game));
    play_on(m, m->spare_state, move);
    return !m->stopped && list_moves_of(m, m->spare_state, m->spare_moves) == 0;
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
