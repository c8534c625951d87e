/* The first playouts of a game of luck only watch. They see which bytes of the state change, which
 * of those are hidden, whether the moves have suits, and who moves after the dice. */
#include "search/monte-carlo/steps.h"

enum { WATCHED_PLAYOUT_PLIES = 512 };

static size_t watched_bytes(const simulator *m)
{
    return (size_t)min_u64(m->rules.game.state_size, WATCHED_BYTES);
}

/* Notes which bytes the move changes, and which a new deal would. */
static void watch_move(simulator *m, int player, bough_move move)
{
    playout_learner *l = m->learner;
    const uint8_t *now = m->state;
    uint8_t *other = m->scratch_state;
    copy_state(other, now, m->rules.stride);
    if (m->rules.game.redeal && player != BOUGH_CHANCE) {
        rules_redeal(&m->rules, other, player, m->random);
        for (size_t i = 0; i < watched_bytes(m); i++)
            l->habits[i].hidden_from |= (uint8_t)((other[i] != now[i]) << player);
        copy_state(other, now, m->rules.stride);
    }
    play_simulated(m, move);
    for (size_t i = 0; i < watched_bytes(m); i++) {
        int flips = other[i] ^ now[i];
        l->habits[i].changes += flips != 0;
        l->habits[i].flipped_bits |= (uint8_t)flips;
        l->habits[i].is_number |= (flips & (flips - 1)) != 0;
    }
}

/* The bytes that change most say most about the moment. */
static void choose_bytes(simulator *m)
{
    playout_learner *l = m->learner;
    uint16_t busiest[WATCHED_BYTES];
    int count = 0;
    for (size_t byte = 0; byte < watched_bytes(m); byte++) {
        int at = count;
        for (; l->habits[byte].changes && at > 0 &&
               l->habits[busiest[at - 1]].changes < l->habits[byte].changes;
             at--)
            busiest[at] = busiest[at - 1];
        busiest[at] = (uint16_t)byte;
        count += l->habits[byte].changes > 0;
    }
    for (uint32_t player = 0; player < m->rules.game.players; player++)
        for (int i = 0, *seen = &l->actor.context_counts[player];
             i < count && *seen < CONTEXT_BYTES; i++)
            if (!(l->habits[busiest[i]].hidden_from >> player & 1))
                l->actor.contexts[player][(*seen)++] = busiest[i];
    bough_critic_begin(&l->critic, &m->rules.game, m->root_state, l->habits, busiest, count);
}

static void watch_plies(simulator *m)
{
    playout_learner *l = m->learner;
    bough_move last_move = m->trail_length ? m->trail[m->trail_length - 1].move : 0;
    bool has_rolled = false;
    for (int last = m->ply + WATCHED_PLAYOUT_PLIES; list_open_moves(m) && m->ply < last;) {
        int earlier = m->player;
        int player = begin_ply(m);
        bool rolls = player == BOUGH_CHANCE;
        bough_move move = m->moves[rolls ? draw_outcome(m) : bough_draw_from_policy(m)];
        if (!rolls) {
            l->rolls += has_rolled;
            l->rolls_within_a_turn += has_rolled && player == earlier;
            if (m->rules.game.redeal)
                bough_note_suit_clue(&l->deck, last_move, m->moves, m->count);
            last_move = move;
        }
        has_rolled = rolls;
        watch_move(m, player, move);
    }
}

void bough_watch_playout(simulator *m)
{
    playout_learner *l = m->learner;
    const uint8_t *root = m->root_state;
    /* The tree may have made the only move that changes a byte. */
    for (size_t i = 0; !m->rules.game.redeal && i < watched_bytes(m); i++)
        l->habits[i].changes += root[i] != ((const uint8_t *)m->state)[i];
    watch_plies(m);
    if (m->count == 0)
        bough_reward_results(m);
    else
        memcpy(m->rewards, m->usual, sizeof m->rewards);
    if (l->playouts < WATCHING_PLAYOUTS)
        return;
    choose_bytes(m);
    if (m->rules.game.redeal)
        bough_find_suits(&l->deck);
}
