/* A simulator's memory, and its contact with the world outside the search. */
#include "base/layout.h"
#include "game/information_set.h"
#include "search/monte-carlo/steps.h"

TUNABLE(MINIMAX_SHARE, 100); /* percent of the trust in the evaluation */

static size_t move_table_bytes(const bough_game *game)
{
    return sizeof(move_stats) * SLOTS * game->players;
}

static simulator *lay_out_simulator(layout *l, const bough_game *game, const bough_network *network)
{
    simulator parts = {0};
    simulator *m = carve(l, sizeof *m);
    parts.inherited = carve(l, sizeof(edge *) * SLOTS);
    parts.move_table = carve(l, move_table_bytes(game));
    parts.root = carve(l, node_bytes(game->max_moves));
    parts.posted = carve(l, sizeof(edge) * game->max_moves);
    parts.state = carve(l, game->state_size);
    parts.root_state = carve(l, game->state_size);
    parts.scratch_state = carve(l, game->state_size);
    parts.moves = carve(l, sizeof(bough_move) * game->max_moves);
    parts.scratch_moves = carve(l, sizeof(bough_move) * game->max_moves);
    parts.weights = carve(l, sizeof *parts.weights * game->max_moves);
    parts.trail = carve(l, sizeof *parts.trail * LONGEST_SIMULATION);
    parts.round_state = carve(l, has_secrets(game) ? game->state_size : 0);
    parts.past.states = carve(l, state_stride(game) * (size_t)remembered_plies(game));
    parts.past.luck = carve(l, has_secrets(game) ? sizeof(float) * REMEMBERED_DEALS : 0);
    parts.learner = has_lucky_playouts(game) ? carve(l, sizeof *parts.learner) : NULL;
    bough_evaluator_lay_out(&parts.evaluator, l, game, network, 1);
    if (m)
        *m = parts;
    return m;
}

static size_t simulator_bytes(const search *s)
{
    layout measured = {0};
    lay_out_simulator(&measured, &s->game, s->network);
    return measured.used;
}

size_t bough_simulators_bytes(const search *s)
{
    return (size_t)min_u64((uint64_t)simulator_bytes(s) * (uint64_t)s->thread_count, SIZE_MAX / 4);
}

static simulator *simulator_at(simulator *first, int index)
{
    return (simulator *)((char *)first + first->size * (size_t)index);
}

static uint64_t poll_simulator(rules *r)
{
    simulator *m = r->owner;
    bough_simulator_report_nodes(m);
    return bough_thread_poll(m->thread);
}

static void init_simulator(search_thread *t, char *block)
{
    search *s = t->search;
    simulator *m = lay_out_simulator(&(layout){.block = block}, &s->game, s->network);
    m->size = simulator_bytes(s);
    bough_rules_init(&m->rules, &t->game, poll_simulator, m, &t->error);
    m->search = s;
    m->thread = t;
    m->proves = s->game.players <= 2 && !has_secrets(&s->game);
    memset(m->inherited, 0, sizeof(edge *) * SLOTS);
    m->evaluator.rules = &m->rules;
}

static void *create_simulators(search *s)
{
    char *block = bough_budget_take_unzeroed(&s->memory, bough_simulators_bytes(s));
    for (int i = 0; block && i < s->thread_count; i++)
        init_simulator(&s->threads[i], block + simulator_bytes(s) * (size_t)i);
    return block;
}

static void forget_simulators(void *first)
{
    for (int i = 0; i < ((simulator *)first)->search->thread_count; i++)
        simulator_at(first, i)->remembers = false;
}

static void destroy_simulators(void *first)
{
    search *s = ((simulator *)first)->search;
    for (int i = 0; i < s->thread_count; i++)
        bough_buffer_release(&s->memory, &simulator_at(first, i)->traced);
    bough_budget_release(&s->memory, first);
}

static const workspace_kind simulators = {create_simulators, forget_simulators, destroy_simulators};

simulator *bough_simulator_at(search *s, int index)
{
    return simulator_at(bough_search_workspace(s, &simulators), index);
}

static void start_afresh(simulator *m)
{
    const search *s = m->search;
    size_t share = s->tree_bytes / (size_t)s->thread_count / CACHE_LINE * CACHE_LINE;
    bough_tree_init(&m->tree, s->tree_memory + share * (size_t)m->thread->index, share);
    memset(m->move_table, 0, move_table_bytes(&m->rules.game));
    memset(m->usual, 0, sizeof m->usual);
    *m->root = (mcts_node){0};
    m->simulation = 0;
    m->variance = m->ending_rate = 1;
    m->recurrence = 0;
    m->usual_margin = m->usual_length = m->usual_lead = 0;
    m->quick_wins = (payoff){0};
    m->revisits = (payoff){.rate = 0.1F};
}

/* The root lies outside the tree, so that it is never recycled and may leave moves out. */
static void set_root(simulator *m)
{
    const search *s = m->search;
    mcts_node *root = m->root;
    uint64_t key = node_key(m);
    bool is_same = root->key == key && root->count == s->root_move_count;
    for (int i = 0; is_same && i < root->count; i++)
        is_same = root->edges[i].move == s->root_moves[i];
    if (is_same)
        return;
    *root = (mcts_node){.key = key, .proof = NO_VALUE};
    m->count = s->root_move_count;
    memcpy(m->moves, s->root_moves, sizeof *m->moves * (size_t)m->count);
    bough_add_edges(m, root);
    const mcts_node *known = bough_tree_find(&m->tree, key);
    for (int i = 0, kept = 0; known && i < known->count && kept < root->count; i++)
        if (known->edges[i].move == root->edges[kept].move) {
            root->edges[kept++] = known->edges[i];
            root->visits += known->edges[i].visits;
        }
    bough_try_to_prove(m, root);
}

/* The search begins from what the mover last saw, with the hidden cards in a standard order. */
static void set_secret_root(simulator *m, const bough_record *record)
{
    const search *s = m->search;
    mcts_node *root = m->root;
    int secret_plies;
    const void *seen = state_last_seen(&m->rules, record, &secret_plies);
    stand_in_for(&m->rules, seen ? seen : m->state, m->player, m->root_state);
    copy_state(m->state, m->root_state, m->rules.stride);
    *root = (mcts_node){
        .key = information_key(&m->rules, m->state, secret_plies, m->player, m->scratch_state),
        .proof = NO_VALUE,
        .is_in_round = secret_plies || bough_begins_a_round(m, m->state, *s->root_moves)};
    m->count = s->root_move_count;
    memcpy(m->moves, s->root_moves, sizeof *m->moves * (size_t)m->count);
    bool asks_priors = m->has_priors;
    m->has_priors &= !root->is_in_round;
    bough_add_edges(m, root);
    m->has_priors = asks_priors;
    for (edge *e = root->edges; root->is_in_round && e < root->edges + root->count; e++)
        e->regret = e->strategy = 0;
    bough_remember_past(m, record);
}

/* What the playouts have learned holds for the rest of a game. With hidden cards it must not pass
 * to another player, or to another deal. */
static bool keeps_lessons(simulator *m, const bough_record *record)
{
    const bough_game *game = &m->rules.game;
    if (!m->remembers || m->rules.failed || record->plies <= m->root_plies)
        return false;
    const void *earlier = bough_record_state_at(record, m->root_plies);
    if (!game->redeal)
        return state_key(game, earlier) == state_key(game, m->root_state);
    return m->root->player == m->search->player &&
           information_key(&m->rules, earlier, 0, m->root->player, m->scratch_state) ==
               m->root->key;
}

/* A tree from an earlier search may have come from another player's cards. */
static bool place_at_root(simulator *m, const bough_record *record)
{
    search *s = m->search;
    const bough_game *game = &m->rules.game;
    m->is_traced = m->thread->index == 0 && s->request.on_trace;
    if (m->is_traced && !buffer_fit(&s->memory, &m->traced, bough_trace_bytes(game)))
        return false;
    if (m->learner && !keeps_lessons(m, record))
        memset(m->learner, 0, offsetof(playout_learner, steps));
    m->root_plies = record->plies;
    /* After a failure, it may have kept what stood in for a bad answer. */
    if (!m->remembers || m->rules.failed || has_secrets(game))
        start_afresh(m);
    m->remembers = true;
    m->evaluator.network = s->evaluates_by_hand ? NULL : s->network;
    m->evaluator.asks_game = game->evaluate;
    m->minimax_share = m->surveyed_scale = 0;
    m->has_priors = has_priors(&m->evaluator);
    m->plays_out = !m->evaluator.network || m->evaluator.network->style == BY_BOTH ||
                   m->evaluator.network->style == BY_PLAYOUTS;
    m->last_move =
        record->plies && !has_secrets(game) ? bough_record_moves(record)[record->plies - 1] : 0;
    m->salt = mix(s->handicap.salt + 1 + !m->evaluator.network);
    m->line_count = s->line_count;
    m->report_interval = bough_report_interval(s);
    bough_rules_restart(&m->rules);
    m->reported_nodes = m->simulations = 0;
    m->depth = m->deepest = m->ply = 0;
    m->player = s->player;
    memcpy(m->root_state, bough_record_state(record), game->state_size);
    memcpy(m->state, m->root_state, game->state_size);
    bough_key_stack_begin(&m->keys, &m->rules, &s->played, m->root_state);
    m->random = m->seed = mix(s->seed + (uint64_t)m->thread->index);
    m->chance_seed = has_chance(game) || has_secrets(game);
    memset(m->times_made, 0, sizeof m->times_made);
    for (uint32_t ply = 0; !has_secrets(game) && ply < record->plies; ply++)
        m->times_made[move_hash(bough_record_moves(record)[ply])]++;
    if (has_secrets(game))
        set_secret_root(m, record);
    else
        set_root(m);
    if (m->learner)
        bough_critic_follow(&m->learner->critic, &m->rules, m->root_state, false,
                            &m->learner->critic.root);
    memcpy(m->posted, m->root->edges, sizeof(edge) * m->root->count);
    return true;
}

bough_status bough_prepare_simulators(search *s, const bough_record *record, bough_error *error)
{
    simulator *first = bough_search_workspace(s, &simulators);
    for (int i = 0; i < s->thread_count; i++)
        if (!first || !place_at_root(simulator_at(first, i), record))
            return out_of_memory(error, "the Monte Carlo search");
    return thread_status(s->threads, error);
}

void bough_weigh_evaluation(search *s, float trust, float scale)
{
    bool is_of_use = scale > 0 && !counts_margin(&s->game);
    for (int i = 0; i < s->thread_count; i++) {
        simulator *m = bough_simulator_at(s, i);
        m->evaluator.asks_game = is_of_use;
        m->surveyed_scale = is_of_use ? scale : 0;
        m->minimax_share =
            is_of_use && !m->has_priors ? fminf(trust * (float)MINIMAX_SHARE / 100, 0.6F) : 0;
    }
}

void bough_simulator_report_nodes(simulator *m)
{
    thread_add_nodes(m->thread, m->rules.nodes - m->reported_nodes);
    m->reported_nodes = m->rules.nodes;
}
