/* Finds the states breadth first. The list of nodes is its own queue. */
#include "knowledge/state_graph.h"

#include "base/layout.h"

enum { GRAPH_BYTES_PER_CHAIN = 96 };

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
    g->used_end = (char *)n + g->node_bytes;
    return g->count - 1;
}

static bool has_room(const state_graph *g, int moves)
{
    size_t room =
        (size_t)((char *)(g->edges_end - g->edge_count) - (char *)graph_node_at(g, g->count));
    return room / (g->node_bytes + 2 * sizeof *g->edges_end) >= (size_t)moves &&
           g->edge_count < UINT32_MAX - 4 * UINT16_MAX;
}

static void add_edges(state_graph *g, graph_node *n, int count)
{
    const void *state = state_of(g, n);
    bool is_chance = n->player == BOUGH_CHANCE;
    if (is_chance)
        rules_chances(g->rules, state, g->moves, count, g->weights);
    n->first_edge = g->edge_count;
    for (int i = 0; i < count && !g->rules->stopped; i++) {
        if (is_chance && !g->weights[i])
            continue;
        rules_play_copy(g->rules, state, g->moves[i], g->child);
        count_node(g->rules);
        g->weights[n->edge_count] = g->weights[i];
        *edge_of(g, n, n->edge_count++) = find_or_add(g, g->child);
    }
    for (int i = 0; is_chance && i < n->edge_count; i++)
        *edge_weight(g, n, i) = g->weights[i];
    g->edge_count += (uint32_t)n->edge_count << is_chance;
}

bool bough_state_graph_expand(state_graph *g)
{
    graph_node *n = graph_node_at(g, g->expanded);
    n->player = (uint8_t)rules_player(g->rules, state_of(g, n));
    int count = rules_open_moves(g->rules, state_of(g, n), g->moves);
    if (!has_room(g, count))
        return false;
    g->expanded++;
    if (count > 0) {
        add_edges(g, n, count);
        return true;
    }
    for (int player = 0; player < values_kept(g->game); player++)
        n->values[player] = rules_reward(g->rules, state_of(g, n), player);
    count_node(g->rules);
    return true;
}

static void lay_out_graph(state_graph *g, layout *l)
{
    g->child = carve(l, g->game->state_size);
    g->moves = carve(l, sizeof *g->moves * g->game->max_moves);
    g->weights = carve(l, sizeof *g->weights * g->game->max_moves);
    g->chains = carve(l, sizeof *g->chains * g->chain_count);
    g->nodes = carve(l, g->node_bytes);
}

bool bough_state_graph_begin(state_graph *g, const void *start, char *block, size_t size)
{
    g->game = &g->rules->game;
    g->used_end = g->block = block;
    g->edges_end = (uint32_t *)block + size / sizeof *g->edges_end;
    layout measured = {0};
    g->state_at = round_up(sizeof(graph_node) + sizeof(double) * (size_t)values_held(g->game),
                           STATE_ALIGNMENT);
    g->node_bytes = g->state_at + state_stride(g->game);
    g->chain_count = (uint32_t)min_u64(size / GRAPH_BYTES_PER_CHAIN + 1, UINT32_MAX);
    g->count = g->expanded = g->edge_count = 0;
    lay_out_graph(g, &measured);
    if (measured.used > size)
        return false;
    lay_out_graph(g, &(layout){.block = block});
    memset(g->chains, 0, sizeof *g->chains * g->chain_count);
    find_or_add(g, start);
    return true;
}

bough_status bough_state_graph_explore(state_graph *g, const void *start, char *block, size_t size,
                                       bough_error *error)
{
    bool fits = bough_state_graph_begin(g, start, block, size);
    while (fits && g->expanded < g->count && !g->rules->stopped)
        fits = bough_state_graph_expand(g);
    return fits || g->rules->stopped ? bough_rules_status(g->rules, error)
                                     : out_of_memory(error, "the game's states");
}

/* Each sweep lengthens the longest known line from each node. Around a cycle that never stops. */
bool bough_state_graph_has_longer_line(const state_graph *g, uint32_t plies)
{
    bool has_grown = true;
    while (has_grown && graph_node_at(g, 0)->distance <= plies) {
        has_grown = false;
        for (uint32_t i = g->count; i-- > 0;) {
            graph_node *n = graph_node_at(g, i);
            for (int k = 0; k < n->edge_count; k++) {
                uint32_t through = graph_node_at(g, *edge_of(g, n, k))->distance + 1;
                has_grown |= through > n->distance;
                n->distance = through > n->distance ? through : n->distance;
            }
        }
    }
    bool is_longer = graph_node_at(g, 0)->distance > plies;
    for (uint32_t i = 0; i < g->count; i++)
        graph_node_at(g, i)->distance = 0;
    return is_longer;
}

void bough_state_graph_clear(const state_graph *g)
{
    memset(g->block, 0, (size_t)(g->used_end - g->block));
    memset(g->edges_end - g->edge_count, 0, sizeof *g->edges_end * g->edge_count);
}
