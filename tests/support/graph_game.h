/* A game given as a graph, by hand or at random. A state is a node's number, and a move the index
 * of an edge. */
#ifndef TESTS_GRAPH_GAME_H
#define TESTS_GRAPH_GAME_H

#include "support/testing.h"

enum { GRAPH_NODES = 40, GRAPH_EDGES = 4 };

typedef struct graph_node {
    int player;
    int score; /* for player 0: the result where there are no edges, else the evaluation */
    int edge_count;
    int edges[GRAPH_EDGES];
    int noisy_count; /* the first edges */
} graph_node;

typedef struct graph {
    graph_node nodes[GRAPH_NODES];
} graph;

extern const int graph_start;

/* With `evaluate`, but no other optional part. */
bough_game graph_game(graph *g, uint32_t flags);
int graph_noisy_moves(void *user, const void *state, bough_move *out, int capacity);

/* With transpositions, extra turns and early endings; with cycles only on request. */
graph random_graph(uint64_t seed, bool cycles);

/* Plain recursion over the graph, for player 0. Unless margins count, a win is GRAPH_WIN less its
 * ply. `times` counts the visits to each node; the `repetitions`-th one draws. */
enum { GRAPH_WIN = 2000000 };
int graph_value(const graph *g, const bough_game *game, int node, int depth, int ply,
                int times[GRAPH_NODES]);

/* A line's score on that scale. */
int line_value(const bough_line *line, int mover);

#endif
