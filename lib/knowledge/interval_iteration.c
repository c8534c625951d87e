/* Interval iteration, for one or two players with chance. Plain value iteration cannot tell when it
 * is near the truth, and on a cycle that the players may keep to, it holds on to any passing
 * overestimate. So one bound rises from below and another falls from above, until they meet. */
#include "knowledge/components.h"

#include <math.h>

/* Columns of a node's values, which are all for player 0. */
enum { LOW, HIGH, ASSURED };

/* As shares of the largest result that is at stake. */
static const double wanted_gap = 1e-14, widest_gap = 1e-10;

static double best_after(const state_graph *g, const graph_node *n, int column)
{
    if (n->player == BOUGH_CHANCE)
        return average_after(g, n, column);
    double best = end_of_edge(g, n, 0)->values[column];
    for (int i = 1; i < n->edge_count; i++) {
        double next = end_of_edge(g, n, i)->values[column];
        best = (next > best) == (n->player == 0) ? next : best;
    }
    return best;
}

static double tighten(const component *c, graph_node *n)
{
    double gap = n->values[HIGH] - n->values[LOW];
    n->values[LOW] = fmax(n->values[LOW], best_after(c->state_graph, n, LOW));
    n->values[HIGH] = fmin(n->values[HIGH], best_after(c->state_graph, n, HIGH));
    return gap - (n->values[HIGH] - n->values[LOW]);
}

/* The least that the component's player is known to get from a node. */
static double floor_of(const component *c, const graph_node *n)
{
    return c->player == 0 ? n->values[LOW] : -n->values[HIGH];
}

static double hope_for_a_draw(const component *c, graph_node *n)
{
    n->values[ASSURED] = fmax(floor_of(c, n), 0);
    return 0;
}

static double give_up_hope(const component *c, graph_node *n)
{
    double best = n->player == c->player ? -INFINITY : INFINITY;
    for (int i = 0; i < n->edge_count; i++) {
        const graph_node *next = end_of_edge(c->state_graph, n, i);
        double assured = next->marks & IN_COMPONENT ? next->values[ASSURED] : floor_of(c, next);
        best = (assured > best) == (n->player == c->player) ? assured : best;
    }
    double before = n->values[ASSURED];
    n->values[ASSURED] = fmax(floor_of(c, n), fmin(best, before));
    return before - n->values[ASSURED];
}

static double raise_floor(const component *c, graph_node *n)
{
    double rise = n->values[ASSURED] - floor_of(c, n);
    n->values[c->player == 0 ? LOW : HIGH] = (c->player == 0 ? 1 : -1) * n->values[ASSURED];
    return rise;
}

/* A cycle holds a bound up by itself, but play that never ends is a draw. So each player is sure of
 * the lesser of a draw, and the worst way out that the other player and the dice can force. This is
 * the deflation of end components (Kelmendi, Kramer, Kretinsky and Weininger, 2018). */
static double deflate(component *c)
{
    double largest = 0;
    for (c->player = 0; c->player < 2; c->player++) {
        bough_sweep(c, hope_for_a_draw);
        while (bough_sweep(c, give_up_hope) > 0)
            continue;
        largest = fmax(largest, c->state_graph->rules->stopped ? 0 : bough_sweep(c, raise_floor));
    }
    return largest;
}

static double gap_at(const component *c, graph_node *n)
{
    (void)c;
    return n->values[HIGH] - n->values[LOW];
}

/* Starts the bounds around all ways out, and returns the widest gap that any of those has. */
static double begin_bounds(const component *c, double *stake)
{
    double low = 0, high = 0, inherited_gap = 0;
    for (uint32_t i = 0; i < c->count; i++)
        for (int k = 0; k < member_at(c, i)->edge_count; k++) {
            graph_node *next = end_of_edge(c->state_graph, member_at(c, i), k);
            if (next->marks & IN_COMPONENT)
                continue;
            low = fmin(low, next->values[LOW]);
            high = fmax(high, next->values[HIGH]);
            inherited_gap = fmax(inherited_gap, gap_at(c, next));
        }
    for (uint32_t i = 0; i < c->count; i++) {
        member_at(c, i)->values[LOW] = low;
        member_at(c, i)->values[HIGH] = high;
    }
    *stake = fmax(1, fmax(-low, high));
    return inherited_gap;
}

bool bough_settle_by_bounds(component *c)
{
    graph_node *first = member_at(c, 0);
    if (!first->edge_count) {
        first->values[HIGH] = first->values[LOW];
        return true;
    }
    double stake;
    double inherited_gap = begin_bounds(c, &stake);
    double gap = INFINITY;
    /* Deflating costs several sweeps, so it waits the longer, the more often it has been in vain.
     */
    for (uint64_t patience = 1, stalls = 0; may_sweep(c);) {
        double change = bough_sweep(c, tighten);
        if ((gap = bough_sweep(c, gap_at)) <= inherited_gap + wanted_gap * stake)
            break;
        if (change > 0 && (change > gap / 1024 || ++stalls < patience))
            continue;
        double deflation = deflate(c);
        if (change == 0 && deflation == 0)
            break;
        patience = deflation > change ? 1 : 2 * patience;
        stalls = 0;
    }
    return gap <= inherited_gap + widest_gap * stake;
}

/* Whole numbers are exact values, and the bounds of one close in on it only in the limit. */
void bough_choose_between_bounds(graph_node *n)
{
    double middle = (n->values[LOW] + n->values[HIGH]) / 2;
    double whole = round(middle) + 0.0;
    n->values[0] = n->values[LOW] <= whole && whole <= n->values[HIGH] ? whole : middle;
}
