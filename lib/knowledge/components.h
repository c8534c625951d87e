/* The order in which the values of a state graph are worked out, and the kinds of step that do it.
 */
#ifndef LIB_KNOWLEDGE_COMPONENTS_H
#define LIB_KNOWLEDGE_COMPONENTS_H

#include "knowledge/state_graph.h"

/* The bits of a graph_node's `marks`. */
enum { ENDS_COMPONENT = 1, IN_COMPONENT = 2, QUEUED = 4, CAN_LEAVE = 8, CAN_STAY = 16 };

typedef struct ordering {
    state_graph *state_graph;
    uint32_t *order;        /* each strongly connected component after those that it leads to */
    uint32_t *first_source; /* where the nodes that lead to each node begin in... */
    uint32_t *sources;
    uint32_t *queue;
} ordering;

/* Nodes that all lead to each other. */
typedef struct component {
    const state_graph *state_graph;
    const uint32_t *members;
    uint32_t count;
    uint64_t sweeps_left;
    int player; /* for the steps that concern one */
} component;

/* Updates a node from those that it leads to, and returns how far that moved it. */
typedef double step(const component *c, graph_node *n);

/* Takes its memory from the state graph's block. False if there is too little. */
bool bough_order_state_graph(ordering *o, state_graph *g);

/* Updates every node, and again whenever one that it leads to has changed. */
void bough_propagate(const ordering *o, step *update);

/* Updates each member once, using each new value at once (Gauss-Seidel). Returns the largest
 * change. */
double bough_sweep(component *c, step *update);

static inline bool may_sweep(const component *c)
{
    return c->sweeps_left > 0 && !c->state_graph->rules->stopped;
}

static inline graph_node *member_at(const component *c, uint32_t index)
{
    return graph_node_at(c->state_graph, c->members[index]);
}

static inline graph_node *end_of_edge(const state_graph *g, const graph_node *n, int index)
{
    return graph_node_at(g, *edge_of(g, n, index));
}

/* Of one of the values of the outcomes of chance. */
static inline double average_after(const state_graph *g, const graph_node *n, int column)
{
    double sum = 0;
    double weights = 0;
    for (int i = 0; i < n->edge_count; i++) {
        sum += *edge_weight(g, n, i) * end_of_edge(g, n, i)->values[column];
        weights += *edge_weight(g, n, i);
    }
    return sum / weights;
}

/* In value_iteration.c. Gives a node the values of its mover's best move, or chance's average. */
step bough_revalue;

/* In interval_iteration.c, for one or two players with chance. The first settles a component, and
 * gives false if it cannot. The second then turns a node's bounds into its value. */
bool bough_settle_by_bounds(component *c);
void bough_choose_between_bounds(graph_node *n);

/* In equilibrium.c, for more than two players. */
bool bough_settle_by_equilibrium(component *c);

#endif
