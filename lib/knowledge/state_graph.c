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

static uint32_t *graph_chain_of(const state_graph *a, uint64_t identity)
{
    return &a->chains[(identity >> 32) * a->chain_count >> 32];
}

/* The index plus 1, or 0. */
static uint32_t find_graph_node(const state_graph *a, uint64_t identity)
{
    uint32_t place = *graph_chain_of(a, identity);
    while (place && graph_node_at(a, place - 1)->identity != identity)
        place = graph_node_at(a, place - 1)->next;
    return place;
}

const graph_node *bough_state_graph_find(const state_graph *a, const void *state)
{
    uint32_t place = find_graph_node(a, identity_of(a->game, state));
    return place ? graph_node_at(a, place - 1) : NULL;
}

static uint32_t find_or_add(state_graph *a, const void *state)
{
    uint64_t identity = identity_of(a->game, state);
    uint32_t place = find_graph_node(a, identity);
    if (place)
        return place - 1;
    graph_node *s = memset(graph_node_at(a, a->count), 0, a->node_bytes);
    *s = (graph_node){.identity = identity, .next = *graph_chain_of(a, identity)};
    memcpy(state_of(a, s), state, a->game->state_size);
    *graph_chain_of(a, identity) = ++a->count;
    return a->count - 1;
}

static bool has_room(const state_graph *a, int moves)
{
    size_t room =
        (size_t)((char *)(a->edges_end - a->edge_count) - (char *)graph_node_at(a, a->count));
    return room / (a->node_bytes + 2 * sizeof *a->edges_end) >= (size_t)moves &&
           a->edge_count < UINT32_MAX - 4 * UINT16_MAX;
}

static void add_edges(const explorer *e, graph_node *s, int count)
{
    state_graph *a = e->state_graph;
    const void *state = state_of(a, s);
    bool is_chance = s->player == BOUGH_CHANCE;
    if (is_chance)
        rules_chances(a->rules, state, e->moves, count, e->weights);
    s->first_edge = a->edge_count;
    for (int i = 0; i < count && !a->rules->stopped; i++) {
        if (is_chance && !e->weights[i])
            continue;
        rules_play_copy(a->rules, state, e->moves[i], e->child);
        count_node(a->rules);
        e->weights[s->edge_count] = e->weights[i];
        *edge_of(a, s, s->edge_count++) = find_or_add(a, e->child);
    }
    for (int i = 0; is_chance && i < s->edge_count; i++)
        *edge_weight(a, s, i) = e->weights[i];
    a->edge_count += (uint32_t)s->edge_count << is_chance;
}

/* False if there is no room for the node's moves. */
static bool add_graph_node(const explorer *e, graph_node *s)
{
    const state_graph *a = e->state_graph;
    s->player = (uint8_t)rules_player(a->rules, state_of(a, s));
    int count = rules_open_moves(a->rules, state_of(a, s), e->moves);
    if (!has_room(a, count))
        return false;
    if (count > 0) {
        add_edges(e, s, count);
        return true;
    }
    for (int player = 0; player < values_kept(a->game); player++)
        s->values[player] = rules_reward(a->rules, state_of(a, s), player);
    count_node(a->rules);
    return true;
}

static void lay_out_graph(explorer *e, layout *l)
{
    state_graph *a = e->state_graph;
    e->child = carve(l, a->game->state_size);
    e->moves = carve(l, sizeof *e->moves * a->game->max_moves);
    e->weights = carve(l, sizeof *e->weights * a->game->max_moves);
    a->chains = carve(l, sizeof *a->chains * a->chain_count);
    a->nodes = carve(l, a->node_bytes);
}

bough_status bough_state_graph_explore(state_graph *a, const void *start, char *block, size_t size,
                                       bough_error *error)
{
    explorer e = {.state_graph = a};
    a->game = &a->rules->game;
    a->used_end = a->block = block;
    a->edges_end = (uint32_t *)block + size / sizeof *a->edges_end;
    layout measured = {0};
    a->state_at = round_up(sizeof(graph_node) + sizeof(double) * (size_t)values_held(a->game),
                           STATE_ALIGNMENT);
    a->node_bytes = a->state_at + state_stride(a->game);
    a->chain_count = (uint32_t)min_u64(size / GRAPH_BYTES_PER_CHAIN + 1, UINT32_MAX);
    a->count = a->edge_count = 0;
    lay_out_graph(&e, &measured);
    if (measured.used > size)
        return out_of_memory(error, "the game's states");
    lay_out_graph(&e, &(layout){.block = block});
    memset(a->chains, 0, sizeof *a->chains * a->chain_count);

    bool fits = true;
    for (uint32_t i = find_or_add(a, start); i < a->count && fits && !a->rules->stopped; i++)
        fits = add_graph_node(&e, graph_node_at(a, i));
    a->used_end = (char *)graph_node_at(a, a->count);
    return fits || a->rules->stopped ? bough_rules_status(a->rules, error)
                                     : out_of_memory(error, "the game's states");
}

void bough_state_graph_clear(const state_graph *a)
{
    memset(a->block, 0, (size_t)(a->used_end - a->block));
    memset(a->edges_end - a->edge_count, 0, sizeof *a->edges_end * a->edge_count);
}
