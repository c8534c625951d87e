/* Value iteration: every node takes the best, or the average, of those that it leads to, until
 * nothing changes. Play that never ends is a draw. Without chance, and with at most two players,
 * values that start at 0 move away from it only when that is forced, so they end exact. Other games
 * are settled one strongly connected component at a time, and their values are proven apart. */
#include "knowledge/components.h"

#include <math.h>

/* A component gets this many sweeps, or as many as update so many nodes if that is more. */
enum { FEWEST_SWEEPS = 50000, FEWEST_UPDATES = 1 << 26 };

static const double equal = 1e-9;

static double value_for(const bough_game *game, const graph_node *n, int player)
{
    if (game->players == 2)
        return player == 1 ? -n->values[0] : n->values[0];
    return n->values[player];
}

static const graph_node *best_choice(const state_graph *g, const graph_node *n)
{
    const graph_node *best = end_of_edge(g, n, 0);
    for (int i = 1; i < n->edge_count; i++)
        if (value_for(g->game, end_of_edge(g, n, i), n->player) >
            value_for(g->game, best, n->player))
            best = end_of_edge(g, n, i);
    return best;
}

double bough_revalue(const component *c, graph_node *n)
{
    const state_graph *g = c->state_graph;
    const graph_node *best = n->player == BOUGH_CHANCE ? NULL : best_choice(g, n);
    double change = 0;
    for (int player = 0; player < values_kept(g->game); player++) {
        double fresh = best ? best->values[player] : average_after(g, n, player);
        change += fabs(fresh - n->values[player]) / (1 + fabs(fresh));
        n->values[player] = fresh;
    }
    return change;
}

/* A move that keeps the value may still lead round a cycle, but not one that also gets nearer the
 * end. A loser puts the end off; with chance, the distance is that of the luckiest run. */
static double remeasure(const component *c, graph_node *n)
{
    const state_graph *g = c->state_graph;
    bool is_chance = n->player == BOUGH_CHANCE;
    double own = is_chance ? 0 : value_for(g->game, n, n->player);
    bool resists = own < 0 && is_classic(g->game);
    uint32_t distance = resists ? 0 : ENDLESS;
    for (int i = 0; i < n->edge_count; i++) {
        const graph_node *next = end_of_edge(g, n, i);
        uint32_t by_it = next->distance + (next->distance < ENDLESS);
        if ((is_chance || value_for(g->game, next, n->player) >= own - equal) &&
            (resists ? by_it > distance : by_it < distance))
            distance = by_it;
    }
    double change = distance != n->distance;
    n->distance = distance;
    return change;
}

static bool settle_components(const ordering *o, bool (*settle)(component *c))
{
    const state_graph *g = o->state_graph;
    for (component c = {.state_graph = g, .members = o->order}; c.members < o->order + g->count;
         c.members += c.count) {
        c.count = 0;
        do
            member_at(&c, c.count)->marks |= IN_COMPONENT;
        while (!(member_at(&c, c.count++)->marks & ENDS_COMPONENT));
        c.sweeps_left = (uint64_t)max_int(FEWEST_SWEEPS, (int)(FEWEST_UPDATES / c.count));
        if (!settle(&c) || g->rules->stopped)
            return false;
        for (uint32_t i = 0; i < c.count; i++)
            member_at(&c, i)->marks = 0;
    }
    return true;
}

static bool find_values(const ordering *o)
{
    const state_graph *g = o->state_graph;
    if (g->game->players > 2)
        return settle_components(o, bough_settle_by_equilibrium);
    if (!has_chance(g->game)) {
        bough_propagate(o, bough_revalue);
        return true;
    }
    bool has_settled = settle_components(o, bough_settle_by_bounds);
    for (uint32_t i = 0; i < g->count && has_settled; i++)
        bough_choose_between_bounds(graph_node_at(g, i));
    return has_settled;
}

bough_status bough_state_graph_solve(state_graph *g, bough_error *error)
{
    ordering o;
    if (!bough_order_state_graph(&o, g))
        return out_of_memory(error, "the game's states");
    if (!g->rules->stopped && !find_values(&o) && !g->rules->stopped)
        return bough_fail(error, BOUGH_ERROR_LIMIT,
                          "the game's values do not settle: play can stay in a cycle too long%s",
                          g->game->players > 2 ? ", or the players cannot agree to leave one" : "");
    if (g->rules->stopped)
        return bough_rules_status(g->rules, error);
    for (uint32_t i = 0; i < g->count; i++)
        graph_node_at(g, i)->distance = graph_node_at(g, i)->edge_count ? ENDLESS : 0;
    bough_propagate(&o, remeasure);
    return bough_rules_status(g->rules, error);
}

void bough_describe_node(const bough_game *game, const graph_node *n, bough_entry *entry)
{
    *entry = (bough_entry){.size = sizeof *entry, .distance = n->distance};
    for (int player = 0; player < (int)game->players; player++)
        entry->expected[player] = value_for(game, n, player);
    if (has_chance(game) || game->players > 2)
        return;
    double own = entry->expected[n->player];
    entry->verdict = own > 0 ? BOUGH_WIN : own < 0 ? BOUGH_LOSS : BOUGH_DRAW;
    entry->distance = own != 0 ? n->distance : 0;
}
