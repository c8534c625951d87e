/* A route through the remaining gold is a spanning tree of it, with a way in and a way out, so the
 * least such tree is a lower bound. The bound is weak where the tree branches. Held and Karp's cure
 * is a penalty on each stop, added to every link that touches it: a route touches each stop twice,
 * so its length is unchanged, but a tree now shuns the stops that it overused. */
#include "mine/plan.h"

#include <math.h>

enum { TUNING_ROUNDS = 1000, PATIENCE = 25 };

/* Prim's algorithm. `degree`, if given, counts the links at each stop. */
static double least_tree(const spanning *s, const uint32_t *stops, uint32_t count, int *degree)
{
    uint32_t outside[MOST_PROVED], link_from[MOST_PROVED];
    double link[MOST_PROVED];
    double total = 0;
    for (uint32_t i = 0; i < count; i++) {
        outside[i] = link_from[i] = stops[i];
        link[i] = INFINITY;
        total -= 2 * s->penalty[stops[i]];
    }
    for (uint32_t newest = count ? stops[--count] : 0; count > 0;) {
        uint32_t nearest = 0;
        double least = INFINITY;
        for (uint32_t i = 0; i < count; i++) {
            double cost = distance_between(s->plan, newest, outside[i]) + s->penalty[newest] +
                          s->penalty[outside[i]];
            link_from[i] = cost < link[i] ? newest : link_from[i];
            link[i] = cost < link[i] ? cost : link[i];
            nearest = link[i] < least ? i : nearest;
            least = link[i] < least ? link[i] : least;
        }
        total += least;
        newest = outside[nearest];
        if (degree) {
            degree[newest]++;
            degree[link_from[nearest]]++;
        }
        count--;
        outside[nearest] = outside[count];
        link[nearest] = link[count];
        link_from[nearest] = link_from[count];
    }
    return total;
}

typedef struct cheapest_two {
    uint32_t stop[2];
    double cost[2];
} cheapest_two;

static void offer(cheapest_two *c, uint32_t stop, double cost)
{
    if (cost < c->cost[0])
        *c = (cheapest_two){{stop, c->stop[0]}, {cost, c->cost[0]}};
    else if (cost < c->cost[1])
        *c = (cheapest_two){{c->stop[0], stop}, {c->cost[0], cost}};
}

/* The way in and the way out, which are at different stops unless only one remains. */
static double least_ends(const spanning *s, uint32_t from, const uint32_t *stops, uint32_t count,
                         int *degree)
{
    cheapest_two in = {{0, 0}, {INFINITY, INFINITY}};
    cheapest_two out = in;
    for (uint32_t i = 0; i < count; i++) {
        offer(&in, stops[i], distance_between(s->plan, from, stops[i]) + s->penalty[stops[i]]);
        offer(&out, stops[i], distance_to_end(s->plan, stops[i]) + s->penalty[stops[i]]);
    }
    bool clash = count > 1 && in.stop[0] == out.stop[0];
    bool second_in = clash && in.cost[1] + out.cost[0] < in.cost[0] + out.cost[1];
    bool second_out = clash && !second_in;
    if (degree) {
        degree[in.stop[second_in]]++;
        degree[out.stop[second_out]]++;
    }
    return in.cost[second_in] + out.cost[second_out];
}

double bough_spanning_tree(const spanning *s, const uint32_t *remaining, uint32_t count)
{
    return least_tree(s, remaining, count, NULL);
}

double bough_spanning_bound(const spanning *s, double tree, uint32_t from,
                            const uint32_t *remaining, uint32_t count)
{
    return tree + least_ends(s, from, remaining, count, NULL);
}

/* Raises the penalty of stops with more than two links and lowers the others', in ever smaller
 * steps. */
void bough_spanning_tune(spanning *s, const plan *p, double aim_for)
{
    uint32_t gold[MOST_PROVED];
    uint32_t count = p->stops - 1;
    for (uint32_t i = 0; i < count; i++)
        gold[i] = i + 1;
    spanning trial = *s = (spanning){.plan = p};
    double highest = -INFINITY;
    double pace = 1.5;
    for (int round = 0, idle = 0; round < TUNING_ROUNDS; round++) {
        int degree[MOST_PROVED + 1] = {0};
        double bound =
            least_tree(&trial, gold, count, degree) + least_ends(&trial, 0, gold, count, degree);
        if (bound > highest) {
            highest = bound;
            *s = trial;
            idle = 0;
        } else if (++idle % PATIENCE == 0) {
            pace *= 0.7;
        }
        int excess = 0;
        for (uint32_t stop = 1; stop <= count; stop++)
            excess += (degree[stop] - 2) * (degree[stop] - 2);
        if (excess == 0 || highest > aim_for - 0.99)
            return;
        for (uint32_t stop = 1; stop <= count; stop++)
            trial.penalty[stop] += pace * (aim_for - bound) / excess * (degree[stop] - 2);
    }
}
