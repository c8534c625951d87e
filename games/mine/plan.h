/* The optimal agent's view: the start and the gold are stops, and the grid is only the distances
 * between them. */
#ifndef GAMES_MINE_PLAN_H
#define GAMES_MINE_PLAN_H

#include "mine/walker.h"

enum {
    MOST_PLANNED = 4096, /* pieces of gold; the table of distances grows with the square */
    MOST_PROVED = 128
};

typedef struct plan {
    walker *walker;
    const bough_allocator *allocator;
    uint32_t stops; /* the start is stop 0 */
    place *places;
    uint32_t *distances;
    bool exact; /* otherwise a distance may be too long */

    /* An order of stops, from the start; it leaves out the gold that it does not take. */
    uint32_t *order;
    uint32_t length;
} plan;

static inline uint32_t distance_between(const plan *p, uint32_t a, uint32_t b)
{
    return p->distances[(size_t)a * p->stops + b];
}

/* What it costs to end the route at a stop. */
static inline uint32_t distance_to_end(const plan *p, uint32_t stop)
{
    return returns_home(p->walker) ? distance_between(p, stop, 0) : 0;
}

/* Fills in the distances. */
bough_status bough_plan_measure(plan *p);

/* Finds a short order of all stops, without regard to the battery. */
bough_status bough_plan_improve(plan *p);

/* Searches for an order that beats the `known` route. If there is one, it becomes the plan's;
 * otherwise the plan's length is 0. `*proven` says whether the search was completed. */
bough_status bough_plan_prove(plan *p, const bough_mine_report *known, bool *proven);

/* Lower bounds on the moves still needed, from spanning trees of the remaining gold. */
typedef struct spanning {
    const plan *plan;
    double penalty[MOST_PROVED + 1];
} spanning;

/* Chooses the penalties that make the bound from the start highest. `aim` is a route's length. */
void bough_spanning_tune(spanning *s, const plan *p, double aim_for);

/* The part of the bound that does not depend on where the agent stands. */
double bough_spanning_tree(const spanning *s, const uint32_t *remaining, uint32_t count);

/* The bound from the stop `from`, given that part. There is at least one remaining stop. */
double bough_spanning_bound(const spanning *s, double tree, uint32_t from,
                            const uint32_t *remaining, uint32_t count);

#endif
