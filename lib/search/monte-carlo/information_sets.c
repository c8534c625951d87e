/* Information set Monte Carlo tree search (ISMCTS), for hidden cards and secret rounds. Each player
 * has nodes of their own, for what they can see, so no simulated player acts on a secret.
 *
 * A player who always took the best move could be read. So the nodes play by regret matching
 * (Lanctot, Lisy and Winands, 2014), whose average strategy nears an equilibrium. In each
 * simulation one player, the traverser, explores and learns, and the others play as they stand.
 * Only a root that is in no secret round chooses as UCT does, and compares its moves on the same
 * deals.
 *
 * If the mover always held their true cards, the others would learn them. So the others learn only
 * from simulations in which they have dealt the mover's cards anew (self-determinisation). */
#include "game/information_set.h"
#include "search/monte-carlo/steps.h"

#include <float.h>

TUNABLE(TRAVERSER_EXPLORATION, 40); /* percent of its moves that are random */
TUNABLE(REVISIT_PERMILLE, 10);      /* of the sets that must be known already, for a tree to pay */

/* In hundredths of the rewards' standard deviation. */
TUNABLE(CARD_EXPLORATION, 70);
TUNABLE(CARD_CPUCT, 60);

enum { BASELINE_MEMORY = 512 };

/* A choice that was made by regret matching. */
typedef struct regret_step {
    float regret_total; /* of its node's positive regrets */
    float chance;       /* with which it was drawn */
} regret_step;

typedef struct set_walk {
    int traverser;
    bool may_add; /* a node */
    regret_step steps[BOUGH_MAX_DEPTH];
} set_walk;

static float total_regret(const mcts_node *n)
{
    float total = 0;
    for (const edge *e = n->edges; e < n->edges + n->count; e++)
        total += e->regret > 0 ? e->regret : 0;
    return total;
}

static float share_of(const mcts_node *n, const edge *e, float regret_total)
{
    if (regret_total <= 0)
        return 1 / (float)n->count;
    return e->regret > 0 ? e->regret / regret_total : 0;
}

/* Later strategies count for more in the average. */
static edge *select_by_regret(simulator *m, mcts_node *n, bool explores, regret_step *step)
{
    float random_share = explores ? (float)TRAVERSER_EXPLORATION / 100 : 0;
    float point = (float)random_below(m, 1 << 24) / (1 << 24);
    float weight = (float)++n->visits;
    edge *chosen = n->edges;
    step->regret_total = total_regret(n);
    for (edge *e = n->edges; e < n->edges + n->count; e++) {
        float share = share_of(n, e, step->regret_total);
        float chance = share + (1 / (float)n->count - share) * random_share;
        e->strategy += share * weight;
        if (point >= 0 && chance > 0) {
            chosen = e;
            step->chance = chance;
        }
        point -= chance;
    }
    return chosen;
}

/* Each move's mean stands in for it where it was not tried, which keeps the regrets unbiased and
 * far less noisy (a baseline). Returns the node's value under its present strategy. */
static float update_regrets(mcts_node *n, edge *tried, const regret_step *step, float reward)
{
    for (edge *e = n->edges; !n->has_baselines && e < n->edges + n->count; e++)
        e->mean = reward;
    n->has_baselines = true;
    float surprise = (reward - tried->mean) / step->chance;
    float expected = share_of(n, tried, step->regret_total) * surprise;
    for (const edge *e = n->edges; e < n->edges + n->count; e++)
        expected += share_of(n, e, step->regret_total) * e->mean;
    for (edge *e = n->edges; e < n->edges + n->count; e++)
        e->regret += e->mean - expected;
    tried->regret += surprise;
    tried->visits += tried->visits < UINT32_MAX;
    tried->mean += (reward - tried->mean) / (float)min_u64(tried->visits, BASELINE_MEMORY);
    return expected;
}

bool bough_begins_a_round(simulator *m, const void *state, bough_move move)
{
    return m->rules.game.secret_plies && !ends_the_game(m, state, move) &&
           rules_secret_plies(&m->rules, m->scratch_state) > 0;
}

static mcts_node *add_set(simulator *m, uint64_t key, int secret_plies)
{
    mcts_node *n = bough_tree_add(&m->tree, key, m->count);
    if (!n)
        return NULL;
    for (int i = 0; i < m->count; i++)
        n->edges[i] = (edge){.move = m->moves[i], .proof = NO_VALUE};
    n->count = (uint16_t)m->count;
    n->player = (uint8_t)m->player;
    n->is_in_round = secret_plies || bough_begins_a_round(m, m->state, m->moves[0]);
    return n;
}

/* A simulation adds one node, or those of one round. In a game of many cards it hardly ever meets
 * a set again, and then seldom looks. Later rounds get nodes once those could have some visits.
 * NULL where it leaves the tree. */
static mcts_node *find_set(simulator *m, set_walk *w)
{
    rules *r = &m->rules;
    int secret_plies = rules_secret_plies(r, m->state);
    if (!r->game.secret_plies && m->depth && !is_worth_trying(&m->revisits, REVISIT_PERMILLE))
        return NULL;
    uint64_t count = (uint64_t)m->count;
    if (r->game.secret_plies && m->depth && !secret_plies &&
        m->simulations < 4 * count * count * count)
        return NULL;
    uint64_t key = information_key(r, secret_plies ? m->round_state : m->state, secret_plies,
                                   m->player, m->scratch_state);
    if (key == m->root->key && m->root->simulation != m->simulation)
        return m->root;
    mcts_node *n = bough_tree_find(&m->tree, key);
    if (m->depth == 1)
        note_payoff(&m->revisits, n);
    if (n || !(w->may_add || secret_plies))
        return n && n->simulation != m->simulation ? n : NULL;
    w->may_add = false;
    return add_set(m, key, secret_plies);
}

/* Where a node knows little as yet, the playouts' policy knows more. */
static edge *choose_at_set(simulator *m, mcts_node *n, set_walk *w)
{
    bool explores = n->player == w->traverser;
    edge *e = select_by_regret(m, n, explores, &w->steps[m->depth]);
    if (!explores && n != m->root && n->visits < 4U * n->count && n->count == m->count)
        return &n->edges[bough_draw_from_policy(m)];
    return e;
}

/* A game whose `redeal` or `secret_plies` is wrong could offer a move that is not legal. */
static bool follow_edge(simulator *m, mcts_node *n, edge *e)
{
    if (find_move(m->moves, m->count, e->move) < 0) {
        if (!m->rules.stopped)
            bough_game_bad_secrets(&m->rules.game, n->player, bough_rules_fail(&m->rules));
        return false;
    }
    n->simulation = m->simulation;
    n->credit = (uint8_t)min_int(n->credit + 1, UINT8_MAX);
    m->path[m->depth++] = (choice){n, e};
    leave_trail(m, slot_of(m, m->player, e->move), e->move);
    add_to_trick(m, e->move);
    step_traced(m, e->move);
    return true;
}

static void walk_sets(simulator *m, set_walk *w)
{
    while (m->ply < BOUGH_MAX_DEPTH && list_open_moves(m)) {
        if (begin_ply(m) == BOUGH_CHANCE) {
            step_traced(m, m->moves[draw_outcome(m)]);
            continue;
        }
        mcts_node *n = find_set(m, w);
        if (!n || (n == m->root && !n->is_in_round) || !follow_edge(m, n, choose_at_set(m, n, w)))
            return;
    }
}

/* UCB, with a bonus for the priors as in PUCT. */
static edge *select_by_results(const simulator *m)
{
    mcts_node *n = m->root;
    float deviation = sqrtf(m->variance + 1e-6F) / 100;
    float visits = (float)n->visits + 1;
    float doublings = (float)highest_bit(n->visits + 2);
    edge *best = n->edges;
    float highest = -FLT_MAX;
    for (edge *e = n->edges; e < n->edges + n->count; e++) {
        if (e->visits == 0)
            return e;
        float priority = e->mean +
                         deviation * (float)CARD_EXPLORATION * sqrtf(doublings / (float)e->visits) +
                         deviation * (float)CARD_CPUCT * sqrtf(visits) * (float)e->prior /
                             WHOLE_PRIOR / (float)e->visits;
        best = priority > highest ? e : best;
        highest = priority > highest ? priority : highest;
    }
    return best;
}

/* Moves have been tried on different numbers of deals. So each deal's luck, as the first move to
 * meet it found it, is taken off for all of them (a control variate). */
static void update_root(simulator *m, edge *tried, float reward)
{
    float *luck = &m->past.luck[tried->visits % REMEMBERED_DEALS];
    if (tried->visits == m->past.deals) {
        m->past.usual_reward += (reward - m->past.usual_reward) / (float)++m->past.deals;
        *luck = reward - m->past.usual_reward;
    }
    reward -= m->past.deals - tried->visits <= REMEMBERED_DEALS ? *luck : 0;
    m->root->visits++;
    tried->mean += (reward - tried->mean) / (float)++tried->visits;
}

/* The root's move is chosen before the deal, so that the deal can follow from its visits. */
static edge *begin_walk(simulator *m, set_walk *w)
{
    const bough_game *game = &m->rules.game;
    int mover = m->root->player;
    int players = (int)game->players;
    bool imagines = game->redeal && players > 1 && m->simulation % 2 == 0 &&
                    m->revisits.rate * 1000 >= (float)REVISIT_PERMILLE && m->simulations > 16;
    edge *e = imagines || m->root->is_in_round ? NULL : select_by_results(m);
    w->traverser = imagines       ? (int)(m->simulation / 2 % game->players)
                   : game->redeal ? mover
                                  : (int)(m->simulation % game->players);
    w->may_add = true;
    m->chance_seed = mix(m->seed + (e ? e->visits : ~(uint64_t)m->simulation)) | 1;
    m->random = mix(m->chance_seed);
    if (game->redeal)
        bough_deal_cards(m, m->chance_seed);
    else
        copy_state(m->state, m->root_state, m->rules.stride);
    int viewer = w->traverser != mover ? w->traverser : (mover + 1) % players;
    if (imagines)
        rules_redeal(&m->rules, m->state, viewer, mix(m->chance_seed + 1));
    return e;
}

void bough_simulate_with_secrets(simulator *m)
{
    set_walk w;
    m->simulation++;
    m->depth = m->ply = m->trail_length = 0;
    m->player = m->root->player;
    edge *first = begin_walk(m, &w);
    if (UNLIKELY(m->is_traced))
        bough_trace_arrival(m, 0);
    if (!first || (list_open_moves(m) && follow_edge(m, m->root, first)))
        walk_sets(m, &w);
    m->deepest = max_int(m->deepest, m->depth);
    m->tree_trail_length = m->trail_length;
    m->traced_plies = m->ply;
    bough_evaluate_leaf(m);
    if (UNLIKELY(m->is_traced))
        bough_trace_return(m);
    if (m->rules.stopped)
        return;
    bough_learn_from_trail(m);
    float reward = m->rewards[w.traverser];
    for (int depth = m->depth; depth-- > (first != NULL);)
        if (m->path[depth].node->player == w.traverser)
            reward =
                update_regrets(m->path[depth].node, m->path[depth].edge, &w.steps[depth], reward);
    if (first)
        update_root(m, first, reward);
    m->simulations++;
}
