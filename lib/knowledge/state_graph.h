/* A state graph is every state that a game can reach, with its moves and its value. It needs
 * nothing but the rules, and settles a small game outright, cycles and dice included. */
#ifndef LIB_KNOWLEDGE_STATE_GRAPH_H
#define LIB_KNOWLEDGE_STATE_GRAPH_H

#include "game/draws.h"
#include "knowledge/database_file.h"

#include <bough/database.h>

#define WHOLE_GAME "all" /* its name as a slice */

enum { ENDLESS = INT32_MAX }; /* the distance where best play need not end */

typedef struct graph_node {
    uint64_t identity;
    uint32_t next; /* in its chain, plus 1 */
    uint32_t first_edge;
    uint32_t distance;
    uint16_t edge_count; /* 0 where the game is over */
    uint8_t player;
    uint8_t marks;   /* that value_iteration.c sets as it works */
    double values[]; /* for each player, or only the first of two; the state follows them */
} graph_node;

/* It lives in one block. Nodes grow from the front, and edges from the back. An edge is the index
 * of the node that it leads to. Those of chance are followed by their weights. */
typedef struct state_graph {
    rules *rules; /* whose limits end the work with BOUGH_END */
    const bough_game *game;

    char *block;
    char *used_end; /* of the front of the block */
    uint32_t *chains;
    uint32_t chain_count;
    char *nodes;
    size_t state_at, node_bytes;
    uint32_t *edges_end;
    uint32_t count, edge_count;

    /* While it is explored. */
    uint32_t expanded; /* nodes that have their edges, which are the first ones */
    void *child;
    bough_move *moves;
    uint32_t *weights;
} state_graph;

static inline int values_kept(const bough_game *game)
{
    return game->players == 2 ? 1 : (int)game->players;
}

/* While its values are worked out, a node of a game with chance needs room for more. */
static inline int values_held(const bough_game *game)
{
    return has_chance(game) ? max_int((int)game->players, 2) + 1 : values_kept(game);
}

static inline graph_node *graph_node_at(const state_graph *g, uint32_t index)
{
    return (graph_node *)(g->nodes + g->node_bytes * index);
}

static inline void *state_of(const state_graph *g, const graph_node *n)
{
    return (char *)n + g->state_at;
}

static inline uint32_t *edge_of(const state_graph *g, const graph_node *n, int index)
{
    return g->edges_end - 1 - n->first_edge - index;
}

static inline uint32_t *edge_weight(const state_graph *g, const graph_node *n, int index)
{
    return edge_of(g, n, n->edge_count + index);
}

static inline uint64_t identity_of(const bough_game *game, const void *state)
{
    return mix(key_with_counters(game, state, state_key(game, state)));
}

/* Why the game can have no state graph, or NULL. */
const char *bough_state_graph_obstacle(const bough_game *game);

/* Finds the states from `start`, once `rules` is set. The block is aligned for any
 * type. If it is too small, that gives BOUGH_ERROR_MEMORY. */
bough_status bough_state_graph_explore(state_graph *g, const void *start, char *block, size_t size,
                                       bough_error *error);

/* The same in steps: begin, and then expand until every node is expanded. Each returns false if the
 * block is too small. */
bool bough_state_graph_begin(state_graph *g, const void *start, char *block, size_t size);
bool bough_state_graph_expand(state_graph *g);

/* Whether play from the start can last more plies than this. Ask before solving. */
bool bough_state_graph_has_longer_line(const state_graph *g, uint32_t plies);

/* NULL if the state is not in it. */
const graph_node *bough_state_graph_find(const state_graph *g, const void *state);

/* Zeroes all that the state graph has written to its block. */
void bough_state_graph_clear(const state_graph *g);

/* In value_iteration.c. Gives every node its values and its distance. It works in the rest of the
 * block, and gives BOUGH_ERROR_MEMORY if that is too small. */
bough_status bough_state_graph_solve(state_graph *g, bough_error *error);

void bough_describe_node(const bough_game *game, const graph_node *n, bough_entry *entry);

/* In state_graph_file.c. Writing destroys the state graph. */
bough_status bough_state_graph_write(state_graph *g, uint64_t fingerprint, const char *path,
                                     bough_error *error);
bough_status bough_state_graph_check_file(const database_file *f, const bough_game *game,
                                          bough_error *error);

/* BOUGH_END if the file does not have the state. */
bough_status bough_state_graph_read(const database_file *f, const bough_game *game,
                                    const void *state, bough_entry *entry, bough_error *error);

#endif
