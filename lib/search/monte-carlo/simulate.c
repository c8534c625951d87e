/* Monte Carlo tree search needs no evaluation: it values a move by how games tend to end after it.
 * Each simulation goes down the tree by the moves that have done best or been tried least, adds a
 * node, plays on from there, and tells the moves on its way how that went. The tree so grows
 * towards the lines that matter. */
#include "search/monte-carlo/steps.h"
#include "search/probe.h"

#include <float.h>

/* Exploration is in hundredths of the rewards' standard deviation, and bias in thousandths. Where
 * the same moves recur all through a game, RAVE says little, and the search must look for itself.
 */
TUNABLE(EXPLORATION, 8);
TUNABLE(RECURRING_EXPLORATION, 45);
TUNABLE(LUCKY_EXPLORATION, 300); /* over the square root of the number of moves */
TUNABLE(FORCED_VISIT_RATIO,
        16); /* visits to a node, for each move, before every move must have had one */
TUNABLE(RAVE_BIAS, 8);
TUNABLE(RECURRING_BIAS, 50);
TUNABLE(SHARPNESS, 60); /* percent; how much more a node's value owes to its favourite moves */

enum { LONGEST_MEMORY = 1 << 16 }; /* visits; a float could not add one to many more */

/* Close enough, and the same on every platform. */
static float logarithm(uint32_t n)
{
    int whole = highest_bit(n);
    return 0.693F * ((float)whole + (float)n / (float)(1U << whole) - 1);
}

/* UCT: the most promising move, with a bonus for those that have been tried least. The bonus is
 * small, so a few visits are forced as well, by which no move is overlooked for ever. */
static edge *select_uct(const simulator *m, mcts_node *n)
{
    int count = n->count;
    float bonus = m->exploration * m->exploration * m->variance * logarithm(n->visits + 2);
    bonus /= m->chance_seed ? (float)count : 1;
    uint32_t fewest = (uint32_t)sqrtf((float)n->visits / (float)(count * FORCED_VISIT_RATIO));
    edge *best = n->edges;
    float highest = -FLT_MAX;
    for (edge *e = n->edges; e < n->edges + count; e++) {
        float q = rave_value(e, m->rave_bias);
        if (UNLIKELY(m->minimax_share > 0))
            q += m->minimax_share * (e->visits ? (float)e->minimax / INT16_MAX - q : 0);
        float priority = q + sqrtf(bonus / ((float)e->visits + 1));
        if (UNLIKELY(e->proof != NO_VALUE))
            priority = priority_of_proof(m, n, e->proof);
        else if (UNLIKELY(e->visits < fewest))
            return e;
        best = priority > highest ? e : best;
        highest = priority > highest ? priority : highest;
    }
    return best;
}

/* Stratified sampling: outcomes take turns in proportion to their weights, which leaves less to
 * luck than a draw would. The first round starts anywhere. */
static edge *select_outcome(simulator *m, mcts_node *n)
{
    edge *best = n->edges;
    float highest = 0;
    for (edge *e = n->edges; e < n->edges + n->count; e++) {
        float due = weight_of(e) / ((float)e->visits + (float)(random_below(m, 1024) + 1) / 1024);
        best = due > highest ? e : best;
        highest = due > highest ? due : highest;
    }
    return best;
}

static edge *select_move(const simulator *m, mcts_node *n)
{
    return m->has_priors ? bough_select_puct(m, n) : select_uct(m, n);
}

static edge *select_edge(simulator *m, mcts_node *n)
{
    edge *e = n->is_chance ? select_outcome(m, n) : select_move(m, n);
    if (!n->is_chance)
        leave_trail(m, e->slot, e->move);
    assert(n->count <= n->capacity || n == m->root);
    assert(e >= n->edges && e < n->edges + n->count && m->depth < BOUGH_MAX_DEPTH);
    n->simulation = m->simulation;
    n->credit = (uint8_t)min_int(n->credit + 1, UINT8_MAX);
    m->path[m->depth++] = (choice){n, e};
    return e;
}

/* The root's move is chosen before the luck, so that the luck can follow from its visits. */
static edge *begin_simulation(simulator *m)
{
    const bough_game *game = &m->rules.game;
    copy_state(m->state, m->root_state, state_stride(game));
    m->simulation++;
    m->depth = m->ply = m->trail_length = 0;
    m->player = m->root->player;
    edge *e = select_edge(m, m->root);
    if (m->chance_seed) {
        m->chance_seed = mix(m->seed + e->visits) | 1;
        m->random = mix(m->chance_seed);
    }
    if (UNLIKELY(m->is_traced))
        bough_trace_arrival(m, 0);
    return e;
}

/* The proof of a node, for the player of the one above. */
static value seen_from(const mcts_node *above, const mcts_node *n)
{
    return value_from_table(n->player == above->player ? n->proof : -n->proof, 1);
}

/* A database takes the place of a playout, and may prove the move that led there. */
static bool ask_database(simulator *m, const mcts_node *above, edge *e)
{
    probe_result r;
    if (m->repeated || !list_open_moves(m) ||
        !bough_probe_database(m->thread, &m->rules, &m->keys, m->ply, m->state, &r))
        return false;
    for (int player = 0; player < (int)m->rules.game.players; player++)
        m->rewards[player] = r.lateness ? 0 : (float)r.entry.expected[player];
    if (r.is_certain && is_classic(&m->rules.game)) {
        int mover = rules_player(&m->rules, m->state);
        value proof = bough_value_of_probe_result(&m->rules.game, &r, mover, 1);
        e->proof = mover == above->player ? proof : -proof;
    }
    return true;
}

/* Returns with the rewards set, and with the last edge proven if its outcome is certain. */
static void select_and_evaluate(simulator *m)
{
    const mcts_node *above = m->root;
    edge *e = begin_simulation(m);
    mcts_node *n;
    for (; (n = bough_follow(m, e)) && n->proof == NO_VALUE; above = n)
        e = select_edge(m, n);
    m->deepest = max_int(m->deepest, m->depth);
    m->traced_plies = m->depth;
    m->tree_trail_length = m->trail_length;
    if (n)
        e->proof = seen_from(above, n);
    if (m->proves && e->proof != NO_VALUE) {
        m->rewards[above->player] = reward_of(m, e->proof);
        m->rewards[!above->player] = -m->rewards[above->player];
    } else if (UNLIKELY(m->search->probes_in_tree) && ask_database(m, above, e)) {
        return;
    } else if (bough_evaluate_leaf(m) && !m->rules.stopped) {
        bough_score result = m->repeated ? 0 : rules_result(&m->rules, m->state, above->player);
        e->proof = value_of_result(&m->rules.game, result, 1);
    }
}

static void update_amaf(const simulator *m, mcts_node *n, float reward)
{
    for (edge *e = n->edges; e < n->edges + n->count; e++) {
        float made = (float)(m->move_table[e->slot].simulation == m->simulation);
        e->amaf_visits += made;
        e->amaf_total += made * reward;
    }
}

/* Chance's outcomes count by their weights. A player's moves count the more the more they have been
 * tried, so that the value nears the best one's sooner than a plain mean would. */
static float node_value(const mcts_node *n)
{
    float sharpness = (float)SHARPNESS / 100;
    float weights = n->is_chance ? 0 : 1;
    float total = weights * n->first_value;
    for (const edge *e = n->edges; e < n->edges + n->count; e++) {
        float visits = (float)e->visits;
        float weight = visits * (1 - sharpness + sharpness * visits);
        if (n->is_chance)
            weight = e->visits ? weight_of(e) : 0;
        else if (UNLIKELY(e->proof != NO_VALUE && is_loss(e->proof)))
            continue;
        total += weight * e->mean;
        weights += weight;
    }
    return total / weights;
}

/* A move's mean is that of its own simulations, or else the value of the node that it leads to
 * (Monte Carlo graph search), which also knows what came there by other ways. */
static void back_up(simulator *m)
{
    bool by_node_value = m->proves && (m->chance_seed || m->recurrence > 0.5F || !m->plays_out);
    float q = 0;
    for (const choice *c = m->path + m->depth; c-- > m->path;) {
        mcts_node *n = c->node;
        edge *e = c->edge;
        float reward = m->rewards[n->player];
        n->visits += n->visits < UINT32_MAX - 2;
        e->visits += e->visits < UINT32_MAX;
        if (by_node_value && c + 1 < m->path + m->depth)
            e->mean = c[1].node->player == n->player ? q : -q;
        else
            e->mean += (reward - e->mean) / (float)min_u64(e->visits, LONGEST_MEMORY);
        if (by_node_value)
            q = node_value(n);
        if (uses_rave(m) && !n->is_chance && n->visits < LONGEST_MEMORY) {
            m->move_table[e->slot].simulation = m->simulation;
            update_amaf(m, n, reward);
        }
        if (e->proof != NO_VALUE && bough_try_to_prove(m, n) && c > m->path)
            c[-1].edge->proof = seen_from(c[-1].node, n);
    }
}

/* Implicit minimax backups (Lanctot and others, 2014): beside its mean, each move keeps the minimax
 * value of the evaluations in the tree below it. */
static void back_up_minimax(simulator *m)
{
    const choice *last = m->path + m->depth - 1;
    float guess = last->edge->proof != NO_VALUE
                      ? reward_of(m, last->edge->proof)
                      : (last->node->player ? -m->leaf_guess : m->leaf_guess);
    last->edge->minimax = (int16_t)(guess * INT16_MAX);
    for (const choice *c = last; c > m->path; c--) {
        int best = -INT16_MAX;
        for (const edge *e = c->node->edges; e < c->node->edges + c->node->count; e++)
            best = e->visits ? max_int(best, e->minimax) : best;
        c[-1].edge->minimax = (int16_t)(c->node->player == c[-1].node->player ? best : -best);
    }
}

static void adapt_to_the_game(simulator *m)
{
    float exploration = (float)EXPLORATION + (float)RECURRING_EXPLORATION * m->recurrence;
    m->exploration = (m->chance_seed ? (float)LUCKY_EXPLORATION : exploration) / 100;
    m->rave_bias = ((float)RAVE_BIAS + (float)RECURRING_BIAS * m->recurrence) / 1000;
}

void bough_simulate(simulator *m)
{
    bough_tree_make_room(&m->tree);
    adapt_to_the_game(m);
    if (has_secrets(&m->rules.game)) {
        bough_simulate_with_secrets(m);
        return;
    }
    select_and_evaluate(m);
    if (UNLIKELY(m->is_traced))
        bough_trace_return(m);
    if (m->rules.stopped)
        return; /* unfinished, so never learned from */
    bough_learn_from_trail(m);
    back_up(m);
    if (m->minimax_share > 0)
        back_up_minimax(m);
    m->simulations++;
}
