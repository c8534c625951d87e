/* Deals the hidden cards for a simulation, so that deals which explain the last moves come oftener.
 *
 * A state cannot be taken back. So an earlier position is dealt instead, and the moves since then
 * are made in it. The deal is refused if one of them is illegal there, and by lot if the playouts'
 * policy finds it unlikely (rejection sampling). The moves are worked out from what the mover has
 * seen, and never read from the record, which may hold secret ones. */
#include "game/information_set.h"
#include "search/monte-carlo/steps.h"

TUNABLE(LEAST_ACCEPTANCE, 25); /* percent of the deals in which the moves must be legal */
TUNABLE(LEAST_LIKELIHOOD, 15); /* percent, since nobody plays just as the policy does */

enum { TRIAL_DEALS = 12, DEALING_ATTEMPTS = 12, LONGEST_HAND = 512 /* plies */ };

static void *earlier_state(const simulator *m, int plies_back)
{
    return (char *)m->past.states + m->rules.stride * (size_t)(plies_back - 1);
}

void bough_remember_past(simulator *m, const bough_record *record)
{
    known_past *p = &m->past;
    p->stored = (int)min_u64(record->plies, (uint64_t)remembered_plies(&m->rules.game));
    p->plies = p->known = 0;
    p->has_tricks = false;
    memset(p->tricks, 0, sizeof p->tricks);
    p->deals = 0;
    p->usual_reward = 0;
    for (int back = 1; back <= p->stored; back++)
        memcpy(earlier_state(m, back),
               bough_record_state_at(record, record->plies - (uint32_t)back),
               m->rules.game.state_size);
}

static bool looks_like(simulator *m, const void *state, uint64_t key)
{
    return information_key(&m->rules, state, 0, m->root->player, m->scratch_state) == key;
}

static void deal_from(simulator *m, const void *state, uint64_t seed)
{
    copy_state(m->state, state, m->rules.stride);
    rules_redeal(&m->rules, m->state, m->root->player, seed);
    count_node(&m->rules);
}

/* How many of the dealt state's moves lead to what the mover saw next. One of them is `*move`. */
static int count_explanations(simulator *m, uint64_t key, bough_move *move)
{
    int found = 0;
    for (int i = list_open_moves(m); i-- > 0 && !m->rules.stopped;) {
        rules_play_copy(&m->rules, m->state, m->moves[i], m->round_state);
        if (looks_like(m, m->round_state, key)) {
            *move = m->moves[i];
            found++;
        }
    }
    return found;
}

/* The share of deals in which the move so many plies back was legal; 0 if it was a secret one. */
static float find_public_move(simulator *m, int back, uint64_t key, bough_move *move)
{
    bool is_known = false;
    int legal = 0;
    for (uint64_t seed = 1; seed <= TRIAL_DEALS && !m->rules.stopped; seed++) {
        deal_from(m, earlier_state(m, back), seed);
        int found = is_known ? find_move(m->moves, list_open_moves(m), *move) >= 0
                             : count_explanations(m, key, move);
        if (found > 1)
            return 0;
        is_known |= found;
        legal += found;
    }
    return (float)legal / TRIAL_DEALS;
}

/* Goes back as far as the moves were public. Deals go back only as far as enough of them allow
 * those moves. */
static void study_past(simulator *m)
{
    known_past *p = &m->past;
    uint64_t key = m->root->key;
    float acceptance = 1;
    for (int back = 1; back <= p->stored; back++) {
        void *state = earlier_state(m, back);
        stand_in_for(&m->rules, state, m->root->player, state);
        acceptance *= find_public_move(m, back, key, &p->moves[back - 1]);
        if (acceptance == 0 || m->rules.stopped)
            break;
        p->known = back;
        if (acceptance * 100 >= (float)LEAST_ACCEPTANCE &&
            rules_player(&m->rules, state) != m->root->player)
            p->plies = back;
        key = information_key(&m->rules, state, 0, m->root->player, m->scratch_state);
    }
    p->stored = 0;
}

/* A game ends with a whole trick, so its length from here tells how far this one has come. */
static int count_moves_left(simulator *m)
{
    int moves = 0;
    deal_from(m, m->root_state, 1);
    for (int ply = 0; ply < LONGEST_HAND && list_open_moves(m); ply++) {
        bool rolls = rules_player(&m->rules, m->state) == BOUGH_CHANCE;
        moves += !rolls;
        play_on(m, m->state, m->moves[rolls ? draw_outcome(m) : 0]);
    }
    return moves;
}

/* Works out the cards on the table, at the root and before each known move. */
static void reconstruct_tricks(simulator *m)
{
    known_past *p = &m->past;
    int players = (int)m->rules.game.players;
    int moves = count_moves_left(m);
    for (int back = 1; back <= p->known; back++)
        moves += rules_player(&m->rules, earlier_state(m, back)) != BOUGH_CHANCE;
    m->trick = (trick){.unknown = (players - moves % players) % players};
    for (int back = p->known; back > 0; back--) {
        p->tricks[back] = m->trick;
        if ((m->player = rules_player(&m->rules, earlier_state(m, back))) != BOUGH_CHANCE)
            add_to_trick(m, p->moves[back - 1]);
    }
    p->tricks[0] = m->trick;
    p->has_tricks = true;
}

static bool replays_past(simulator *m)
{
    m->trick = m->past.tricks[m->past.plies];
    for (int back = m->past.plies; back > 0; back--) {
        int index = find_move(m->moves, list_open_moves(m), m->past.moves[back - 1]);
        if (index < 0)
            return false;
        m->player = rules_player(&m->rules, m->state);
        if (m->player != BOUGH_CHANCE && m->player != m->root->player && m->count > 1 &&
            (float)random_below(m, 100) >=
                fmaxf(100 * bough_likelihood_of(m, index), (float)LEAST_LIKELIHOOD))
            return false;
        if (m->player != BOUGH_CHANCE)
            add_to_trick(m, m->moves[index]);
        play_on(m, m->state, m->moves[index]);
    }
    return looks_like(m, m->state, m->root->key);
}

void bough_deal_cards(simulator *m, uint64_t seed)
{
    if (m->past.stored)
        study_past(m);
    if (has_suits(&m->learner->deck) && !m->past.has_tricks)
        reconstruct_tricks(m);
    bool is_dealt = false;
    for (int i = 0; m->past.plies && i < DEALING_ATTEMPTS && !is_dealt && !m->rules.stopped; i++) {
        deal_from(m, earlier_state(m, m->past.plies), bough_random(&seed));
        is_dealt = replays_past(m);
    }
    if (!is_dealt)
        deal_from(m, m->root_state, seed);
    m->player = m->root->player;
    m->trick = m->past.tricks[0];
}
