/* With more than two players there are no bounds to close in from. Value iteration proposes values,
 * and they stand only if they are an equilibrium: play that keeps them really ends in them, and
 * nobody who is losing can make the game go on for ever instead. */
#include "knowledge/components.h"

#include <math.h>

enum { MOST_ATTEMPTS = 16 };

static const double at_rest = 1e-13, negligible = 1e-9;

static bool has_values_of(const state_graph *g, const graph_node *n, const double *values)
{
    for (int player = 0; player < (int)g->game->players; player++)
        if (fabs(n->values[player] - values[player]) > negligible * (1 + fabs(values[player])))
            return false;
    return true;
}

static double forget_ways(const component *c, graph_node *n)
{
    (void)c;
    n->marks &= (uint8_t)~CAN_LEAVE;
    return 0;
}

/* The node's distance holds the edge that its mover takes, meanwhile. */
static double find_way_out(const component *c, graph_node *n)
{
    for (int i = 0; i < n->edge_count && !(n->marks & CAN_LEAVE); i++) {
        const graph_node *next = end_of_edge(c->state_graph, n, i);
        if ((n->player == BOUGH_CHANCE || has_values_of(c->state_graph, next, n->values)) &&
            (next->marks & (IN_COMPONENT | CAN_LEAVE)) != IN_COMPONENT) {
            n->distance = (uint32_t)i;
            n->marks |= CAN_LEAVE;
            return 1;
        }
    }
    return 0;
}

/* Returns whether that changed the node. */
static bool make_drawn(const component *c, graph_node *n)
{
    bool was_drawn = has_values_of(c->state_graph, n, (double[BOUGH_MAX_PLAYERS]){0});
    memset(n->values, 0, sizeof(double) * c->state_graph->game->players);
    return !was_drawn;
}

static double draw_if_endless(const component *c, graph_node *n)
{
    return !(n->marks & CAN_LEAVE) && make_drawn(c, n);
}

static double hope_to_stay(const component *c, graph_node *n)
{
    n->marks =
        (uint8_t)((n->marks & ~CAN_STAY) | (n->values[c->player] < -negligible ? CAN_STAY : 0));
    return 0;
}

static double fail_to_stay(const component *c, graph_node *n)
{
    if (!(n->marks & CAN_STAY))
        return 0;
    int staying = 0;
    for (int i = 0; i < n->edge_count; i++)
        if (n->player == c->player || n->player == BOUGH_CHANCE || (uint32_t)i == n->distance)
            staying += (end_of_edge(c->state_graph, n, i)->marks & CAN_STAY) != 0;
    if (staying >= (n->player == BOUGH_CHANCE ? n->edge_count : 1))
        return 0;
    n->marks &= (uint8_t)~CAN_STAY;
    return 1;
}

static double draw_if_staying(const component *c, graph_node *n)
{
    bool stays = n->marks & CAN_STAY;
    n->marks &= (uint8_t)~CAN_STAY;
    return stays && make_drawn(c, n);
}

static void sweep_to_rest(component *c, step *update)
{
    while (bough_sweep(c, update) > at_rest && may_sweep(c))
        continue;
}

/* Where the values are no equilibrium, it sets them back to a draw and returns false. */
static bool is_equilibrium(component *c)
{
    bough_sweep(c, forget_ways);
    sweep_to_rest(c, find_way_out);
    if (bough_sweep(c, draw_if_endless) > 0)
        return false;
    for (c->player = 0; c->player < (int)c->state_graph->game->players; c->player++) {
        bough_sweep(c, hope_to_stay);
        sweep_to_rest(c, fail_to_stay);
        if (bough_sweep(c, draw_if_staying) > 0)
            return false;
    }
    return true;
}

/* The last of a node's values is the chance that play is still in the component, after as many
 * plies as there have been sweeps. It bounds what the iteration can have missed. */
static double begin_lingering(const component *c, graph_node *n)
{
    return n->values[c->state_graph->game->players] = (n->marks & CAN_LEAVE) != 0;
}

static double linger(const component *c, graph_node *n)
{
    int column = (int)c->state_graph->game->players;
    if (n->marks & CAN_LEAVE)
        n->values[column] = n->player == BOUGH_CHANCE
                                ? average_after(c->state_graph, n, column)
                                : end_of_edge(c->state_graph, n, (int)n->distance)->values[column];
    return n->values[column];
}

static double stop_lingering(const component *c, graph_node *n)
{
    return n->values[c->state_graph->game->players] = 0;
}

bool bough_settle_by_equilibrium(component *c)
{
    if (!member_at(c, 0)->edge_count)
        return true;
    bool has_settled = false;
    for (int attempt = 0; attempt < MOST_ATTEMPTS && !has_settled && may_sweep(c); attempt++) {
        sweep_to_rest(c, bough_revalue);
        has_settled = is_equilibrium(c);
    }
    if (has_settled && has_chance(c->state_graph->game)) {
        bough_sweep(c, begin_lingering);
        sweep_to_rest(c, linger);
        bough_sweep(c, stop_lingering);
    }
    return has_settled && may_sweep(c);
}
