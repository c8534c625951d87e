/* Finds the node that a move leads to, or adds it with a first opinion of each of its moves. */
#include "search/monte-carlo/steps.h"

TUNABLE(PRIOR_VISITS, 8); /* that a move's record elsewhere is worth */
TUNABLE(LUCKY_PRIOR_VISITS, 2);
TUNABLE(WIN_PERMILLE, 20); /* of nodes with a win in one, below which few are searched for it */

/* The nearest node above at which this player chose. */
static const mcts_node *earlier_turn(const simulator *m)
{
    for (int depth = m->depth; depth-- > 0;)
        if (m->path[depth].node->player == m->player && !m->path[depth].node->is_chance)
            return m->path[depth].node;
    return NULL;
}

/* A new edge starts from what its move was worth at the player's last turn (as in GRAVE), or else
 * from its average everywhere. A trace of noise breaks ties. */
static edge new_edge(simulator *m, bough_move move)
{
    uint32_t slot = slot_of(m, m->player, move);
    const edge *ancestor = m->inherited[slot % SLOTS];
    float prior = ancestor ? ancestor->amaf_total / ancestor->amaf_visits
                           : m->usual[m->player] + m->move_table[slot].average;
    float weight = RAVE ? (float)(m->chance_seed ? LUCKY_PRIOR_VISITS : PRIOR_VISITS) : 0.01F;
    return (edge){.move = move,
                  .amaf_visits = weight,
                  .amaf_total = weight * (prior + (float)random_below(m, 1024) / (1 << 20)),
                  .proof = NO_VALUE,
                  .slot = (uint16_t)slot};
}

void bough_add_edges(simulator *m, mcts_node *n)
{
    const mcts_node *ancestor = uses_rave(m) ? earlier_turn(m) : NULL;
    for (int i = 0; ancestor && i < ancestor->count; i++)
        m->inherited[ancestor->edges[i].slot % SLOTS] = &ancestor->edges[i];
    for (int i = 0; i < m->count; i++)
        n->edges[i] = new_edge(m, m->moves[i]);
    for (int i = 0; ancestor && i < ancestor->count; i++)
        m->inherited[ancestor->edges[i].slot % SLOTS] = NULL;
    n->count = (uint16_t)m->count;
    n->player = (uint8_t)m->player;
    if (m->has_priors)
        bough_ask_priors(m, n);
}

/* An outcome that cannot happen gets no edge. */
static void add_outcomes(simulator *m, mcts_node *n)
{
    rules_chances(&m->rules, m->state, m->moves, m->count, m->weights);
    for (int i = 0; i < m->count; i++)
        if (m->weights[i])
            n->edges[n->count++] =
                (edge){.move = m->moves[i], .proof = NO_VALUE, .weight = m->weights[i]};
    n->player = (uint8_t)m->player;
    n->is_chance = true;
}

/* MCTS-Solver: one winning move settles a position, and so does knowing all of them. Chance's is
 * settled only if all its outcomes agree. */
bool bough_try_to_prove(const simulator *m, mcts_node *n)
{
    value best = NO_VALUE;
    value worst = INFINITE;
    for (const edge *e = n->edges; e < n->edges + n->count; e++) {
        best = max_int(best, e->proof);
        worst = min_int(worst, e->proof);
    }
    if (!m->proves)
        return false;
    if (!n->is_chance && (worst != NO_VALUE || is_win(best)))
        n->proof = best;
    else if (n->is_chance && worst != NO_VALUE && reward_of(m, worst) == reward_of(m, best))
        n->proof = is_win(best) ? worst : best;
    return n->proof != NO_VALUE;
}

/* A win in one would otherwise be just one of many moves to try. */
static void look_for_a_win(simulator *m, mcts_node *n)
{
    bool found = false;
    for (edge *e = n->edges; e < n->edges + n->count && !found; e++) {
        if (!ends_the_game(m, m->state, e->move))
            continue;
        value end = value_of_result(&m->rules.game,
                                    rules_result(&m->rules, m->scratch_state, n->player), 1);
        e->proof = m->rules.stopped ? NO_VALUE : end;
        found = is_win(e->proof);
    }
    note_payoff(&m->quick_wins, found);
    bough_try_to_prove(m, n);
}

static mcts_node *expand_node(simulator *m, uint64_t key, bool is_chance)
{
    mcts_node *n = list_open_moves(m) ? bough_tree_add(&m->tree, key, m->count) : NULL;
    if (!n)
        return NULL;
    (is_chance ? add_outcomes : bough_add_edges)(m, n);
    const choice *last = &m->path[m->depth - 1];
    n->first_value = n->player == last->node->player ? last->edge->mean : -last->edge->mean;
    if (!is_chance && WIN_PERMILLE < 1000 && is_worth_trying(&m->quick_wins, WIN_PERMILLE))
        look_for_a_win(m, n);
    return m->rules.stopped ? NULL : n;
}

/* Returns false if the tree can go no further there. */
static bool step_down(simulator *m, bough_move move)
{
    step_traced(m, move);
    if (m->rules.game.repetitions || UNLIKELY(m->search->probes_in_tree))
        key_stack_push(&m->keys, &m->rules, m->ply, m->state, false);
    m->repeated = m->rules.game.repetitions &&
                  is_drawn_by_repetition(&m->keys, &m->rules, m->ply) && list_open_moves(m);
    return !m->rules.stopped && !m->repeated && m->ply < BOUGH_MAX_DEPTH;
}

/* A move gets its node at its second visit, since most never have one. Chance multiplies the ways
 * to a position, so there even a first visit goes on through what the tree already has. */
mcts_node *bough_follow(simulator *m, edge *e)
{
    if (!step_down(m, e->move) || e->proof != NO_VALUE ||
        (!e->visits && !has_chance(&m->rules.game)))
        return NULL;
    int player = rules_player(&m->rules, m->state);
    if (player != BOUGH_CHANCE)
        give_turn(m, player);
    uint64_t key = e->leads_to ? e->leads_to : node_key(m);
    e->leads_to = key;
    mcts_node *n = bough_tree_find(&m->tree, key);
    if (!n)
        return e->visits || player == BOUGH_CHANCE ? expand_node(m, key, player == BOUGH_CHANCE)
                                                   : NULL;
    return n->simulation == m->simulation ? NULL : n; /* the tree may have a cycle */
}
