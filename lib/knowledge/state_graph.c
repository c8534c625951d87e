/* Finds the states breadth first. The list of nodes is its own queue. */
#include "knowledge/state_graph.h"

#include "base/layout.h"

enum { GRAPH_BYTES_PER_CHAIN = 96 };

typedef struct explorer {
    state_graph *state_graph;
    void *child;
    bough_move *moves;
    uint32_t *weights;
} explorer;

const char *bough_state_graph_obstacle(const bough_game *game)
{
    if (has_secrets(game))
        return "a game with hidden information has no exact values to store";
    if (game->repetitions && (has_chance(game) || game->players > 2))
        return "with chance or more than two players, repetitions make a value depend on the past";
    return NULL;
}

static uint32_t *graph_chain_of(const state_graph *g, uint64_t identity)
{
    return &g->chains[(identity >> 32) * g->chain_count >> 32];
}

/* The index plus 1, or 0. */
static uint32_t find_graph_node(const state_graph *g, uint64_t identity)
{
    uint32_t place = *graph_chain_of(g, identity);
    while (place && graph_node_at(g, place - 1)->identity != identity)
        place = graph_node_at(g, place - 1)->next;
    return place;
}

const graph_node *bough_state_graph_find(const state_graph *g, const void *state)
{
    uint32_t place = find_graph_node(g, identity_of(g->game, state));
    return place ? graph_node_at(g, place - 1) : NULL;
}

static uint32_t find_or_add(state_graph *g, const void *state)
{
    uint64_t identity = identity_of(g->game, state);
    uint32_t place = find_graph_node(g, identity);
    if (place)
        return place - 1;
    graph_node *n = memset(graph_node_at(g, g->count), 0, g->node_bytes);
    *n = (graph_node){.identity = identity, .next = *graph_chain_of(g, identity)};
    memcpy(state_of(g, n), state, g->game->state_size);
    *graph_chain_of(g, identity) = ++g->count;
    return g->count - 1;
}

static bool has_room(const state_graph *g, int moves)
{
    size_t room =
        (size_t)((char *)(g->edges_end - g->edge_count) - (char *)graph_node_at(g, g->count));
    return room / (g->node_bytes + 2 * sizeof *g->edges_end) >= (size_t)moves &&
           g->edge_count < UINT32_MAX - 4 * UINT16_MAX;
}

static void add_edges(const explorer *e, graph_node *n, int count)
{
    state_graph *g = e->state_graph;
    const void *state = state_of(g, n);
    bool is_chance = n->player == BOUGH_CHANCE;
    if (is_chance)
        rules_chances(g->rules, state, e->moves, count, e->weights);
    n->first_edge = g->edge_count;
    for (int i = 0; i < count && !g->rules->stopped; i++) {
        if (is_chance && !e->weights[i])
            continue;
        rules_play_copy(g->rules, state, e->moves[i], e->child);
        count_node(g->rules);
        e->weights[n->edge_count] = e->weights[i];
        *edge_of(g, n, n->edge_count++) = find_or_add(g, e->child);
    }
    for (int i = 0; is_chance && i < n->edge_count; i++)
        *edge_weight(g, n, i) = e->weights[i];
    g->edge_count += (uint32_t)n->edge_count << is_chance;
}

/* False if there is no room for the node's moves. */
static bool add_graph_node(const explorer *e, graph_node *n)
{
    const state_graph *g = e->state_graph;
    n->player = (uint8_t)rules_player(g->rules, state_of(g, n));
    int count = rules_open_moves(g->rules, state_of(g, n), e->moves);
    if (!has_room(g, count))
        return false;
    if (count > 0) {
        add_edges(e, n, count);
        return true;
    }
    for (int player = 0; player < values_kept(g->game); player++)
        n->values[player] = rules_reward(g->rules, state_of(g, n), player);
    count_node(g->rules);
    return true;
}

static void lay_out_graph(explorer *e, layout *l)
{
    state_graph *g = e->state_graph;
    e->child = carve(l, g->game->state_size);
    e->moves = carve(l, sizeof *e->moves * g->game->max_moves);
    e->weights = carve(l, sizeof *e->weights * g->game->max_moves);
    g->chains = carve(l, sizeof *g->chains * g->chain_count);
    g->nodes = carve(l, g->node_bytes);
}

bough_status bough_state_graph_explore(state_graph *g, const void *start, char *block, size_t size,
                                       bough_error *error)
{
    explorer e = {.state_graph = g};
    g->game = &g->rules->game;
    g->used_end = g->block = block;
    g->edges_end = (uint32_t *)block + size / sizeof *g->edges_end;
    layout measured = {0};
    g->state_at = round_up(sizeof(graph_node) + sizeof(double) * (size_t)values_held(g->game),
                           STATE_ALIGNMENT);
    g->node_bytes = g->state_at + state_stride(g->game);
    g->chain_count = (uint32_t)min_u64(size / GRAPH_BYTES_PER_CHAIN + 1, UINT32_MAX);
    g->count = g->edge_count = 0;
    lay_out_graph(&e, &measured);
    if (measured.used > size)
        return out_of_memory(error, "the game's states");
    lay_out_graph(&e, &(layout){.block = block});
    memset(g->chains, 0, sizeof *g->chains * g->chain_count);

    bool fits = true;
    for (uint32_t i = find_or_add(g, start); i < g->count && fits && !g->rules->stopped; i++)
        fits = add_graph_node(&e, graph_node_at(g, i));
    g->used_end = (char *)graph_node_at(g, g->count);
    return fits || g->rules->stopped ? bough_rules_status(g->rules, error)
                                     : out_of_memory(error, "the game's states");
}

void bough_state_graph_clear(const state_graph *g)
{
    memset(g->block, 0, (size_t)(g->used_end - g->block));
    memset(g->edges_end - g->edge_count, 0, sizeof *g->edges_end * g->edge_count);
}
