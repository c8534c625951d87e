#include "support/graph_game.h"

const int graph_start = 0;

static const graph_node *node_of(void *user, const void *state)
{
    return &((const graph *)user)->nodes[*(const int *)state];
}

static int list(int count, bough_move *out, int capacity)
{
    for (int i = 0; i < count && i < capacity; i++)
        out[i] = (bough_move)i;
    return count;
}

static int moves(void *user, const void *state, bough_move *out, int capacity)
{
    return list(node_of(user, state)->edge_count, out, capacity);
}

int graph_noisy_moves(void *user, const void *state, bough_move *out, int capacity)
{
    return list(node_of(user, state)->noisy_count, out, capacity);
}

static int play(void *user, void *state, bough_move move)
{
    REQUIRE(move < (bough_move)node_of(user, state)->edge_count, "an illegal move was played");
    *(int *)state = node_of(user, state)->edges[move];
    return 0;
}

static int player(void *user, const void *state)
{
    return node_of(user, state)->player;
}

static bough_score score(void *user, const void *state, int side)
{
    return side ? -node_of(user, state)->score : node_of(user, state)->score;
}

bough_game graph_game(graph *g, uint32_t flags)
{
    return (bough_game){.size = sizeof(bough_game),
                        .state_size = sizeof(int),
                        .user = g,
                        .moves = moves,
                        .play = play,
                        .player = player,
                        .result = score,
                        .evaluate = score,
                        .max_moves = GRAPH_EDGES,
                        .hint_slots = 8,
                        .flags = flags};
}

graph random_graph(uint64_t seed, bool cycles)
{
    graph g = {0};
    for (int i = 0; i < GRAPH_NODES; i++) {
        graph_node *n = &g.nodes[i];
        int ahead = GRAPH_NODES - 1 - i < 9 ? GRAPH_NODES - 1 - i : 9;
        n->player = (int)bough_random_below(&seed, 2);
        n->score = (int)bough_random_below(&seed, 13) - 6;
        if (ahead > 0 && (i == 0 || bough_random_below(&seed, 7) > 0))
            n->edge_count = 1 + (int)bough_random_below(&seed, GRAPH_EDGES);
        for (int e = 0; e < n->edge_count; e++) {
            int back = i - (int)bough_random_below(&seed, 5);
            n->edges[e] = i + 1 + (int)bough_random_below(&seed, (uint32_t)ahead);
            if (cycles && back >= 0 && bough_random_below(&seed, 4) == 0)
                n->edges[e] = back;
        }
    }
    return g;
}

int graph_value(const graph *g, const bough_game *game, int node, int depth, int ply,
                int times[GRAPH_NODES])
{
    const graph_node *n = &g->nodes[node];
    if (n->edge_count == 0 && n->score != 0 && !(game->flags & BOUGH_MARGIN_COUNTS))
        return n->score > 0 ? GRAPH_WIN - ply : ply - GRAPH_WIN;
    if (n->edge_count > 0 && game->repetitions && times[node] + 1 >= (int)game->repetitions)
        return 0;
    if (n->edge_count == 0 || depth == 0)
        return n->score;
    int best = 0;
    times[node]++;
    for (int e = 0; e < n->edge_count; e++) {
        int value = graph_value(g, game, n->edges[e], depth - 1, ply + 1, times);
        if (e == 0 || (n->player == 0 ? value > best : value < best))
            best = value;
    }
    times[node]--;
    return best;
}

int line_value(const bough_line *line, int mover)
{
    int value = line->score;
    if (line->distance)
        value = line->verdict == BOUGH_WIN ? GRAPH_WIN - (int)line->distance
                                           : (int)line->distance - GRAPH_WIN;
    return mover ? -value : value;
}
