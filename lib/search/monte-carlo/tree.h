/* The Monte Carlo tree. Nodes are found by key and hold no pointers, so that move orders which
 * transpose share a node, the next search finds what this one learned, and any node may be dropped
 * to make room: its parent's edge still knows what the move was worth. */
#ifndef LIB_SEARCH_MONTE_CARLO_TREE_H
#define LIB_SEARCH_MONTE_CARLO_TREE_H

#include "search/value.h"

/* A move, and the rewards that its maker has had from it. */
typedef struct edge {
    bough_move move;
    uint64_t leads_to; /* the next node's key; 0 if not known yet, and in a game with secrets */
    uint32_t visits;
    float mean;
    union {
        struct {
            float amaf_visits,
                amaf_total; /* of the times that it was made here or at any later turn */
        };
        struct {
            float regret, strategy; /* sums, at a node that plays by regret matching */
        };
    };
    value proof; /* counted from its node; NO_VALUE until it is certain */
    union {
        struct {
            uint16_t slot; /* in the table of moves */
            union {
                uint16_t prior;  /* out of WHOLE_PRIOR */
                int16_t minimax; /* without priors: of the evaluations below, out of INT16_MAX */
            };
        };
        uint32_t weight; /* of an outcome of chance */
    };
} edge;

typedef struct mcts_node {
    uint64_t key;
    uint32_t next;       /* in its chain */
    uint32_t visits;     /* of its edges, in all */
    uint32_t simulation; /* the last one that came here */
    value proof;
    float first_value;        /* to its player, by the playout from before it had edges */
    uint16_t count, capacity; /* of edges */
    uint8_t player;           /* who moves; where chance does, someone from whose side it is seen */
    bool is_chance;
    bool is_in_round : 1, has_baselines : 1; /* of an information set */
    uint8_t credit; /* rises with use, and falls whenever the node is spared */
    edge edges[];
} mcts_node;

/* Nodes lie end to end: the newer ones before `write`, and the older from `read` to `end`. */
typedef struct tree {
    uint32_t *chains;
    size_t chain_count;
    char *nodes;
    size_t capacity, write, read, end;
    size_t wanted; /* room for the next simulation */
} tree;

static inline float weight_of(const edge *outcome)
{
    return (float)outcome->weight;
}

static inline size_t node_bytes(size_t edges)
{
    return sizeof(mcts_node) + sizeof(edge) * edges;
}

/* Makes an empty tree in a block that is aligned for nodes. */
void bough_tree_init(tree *t, char *block, size_t size);

mcts_node *bough_tree_find(const tree *t, uint64_t key);

/* A new node with room for so many edges, which hides any other of its key; NULL without room. */
mcts_node *bough_tree_add(tree *t, uint64_t key, int capacity);

/* Recycles a few old nodes if room is short. This moves nodes, so it is done between simulations.
 */
void bough_tree_make_room(tree *t);

#endif
