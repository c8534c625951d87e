/* The order in which the values of an atlas are worked out, and the kinds of step that do it. */
#ifndef LIB_KNOWLEDGE_ATLAS_ORDER_H
#define LIB_KNOWLEDGE_ATLAS_ORDER_H

#include "knowledge/atlas.h"

/* site.marks */
enum { ENDS_COMPONENT = 1, IN_COMPONENT = 2, QUEUED = 4, CAN_LEAVE = 8, CAN_STAY = 16 };

typedef struct ordering {
    atlas *atlas;
    uint32_t *order;        /* each strongly connected component after those that it leads to */
    uint32_t *first_source; /* where the sites that lead to each site begin in... */
    uint32_t *sources;
    uint32_t *queue;
} ordering;

/* Sites that all lead to each other. */
typedef struct component {
    const atlas *atlas;
    const uint32_t *members;
    uint32_t count;
    uint64_t sweeps_left;
    int player; /* for the steps that concern one */
} component;

/* Updates a site from those that it leads to, and returns how far that moved it. */
typedef double step(const component *c, site *s);

/* Takes its memory from the atlas's block. False if there is too little. */
bool bough_order_atlas(ordering *o, atlas *a);

/* Updates every site, and again whenever one that it leads to has changed. */
void bough_propagate(const ordering *o, step *update);

/* Updates each member once, using each new value at once (Gauss-Seidel). Returns the largest
 * change. */
double bough_sweep(component *c, step *update);

static inline bool may_sweep(const component *c)
{
    return c->sweeps_left > 0 && !c->atlas->rules->stopped;
}

static inline site *member_at(const component *c, uint32_t index)
{
    return site_at(c->atlas, c->members[index]);
}

static inline site *end_of_road(const atlas *a, const site *s, int index)
{
    return site_at(a, *road_of(a, s, index));
}

/* Of one of the values of the outcomes of chance. */
static inline double average_after(const atlas *a, const site *s, int column)
{
    double sum = 0;
    double weights = 0;
    for (int i = 0; i < s->road_count; i++) {
        sum += *weight_of_road(a, s, i) * end_of_road(a, s, i)->values[column];
        weights += *weight_of_road(a, s, i);
    }
    return sum / weights;
}

/* In atlas_values.c. Gives a site the values of its mover's best move, or chance's average. */
step bough_revalue;

/* In atlas_bounds.c, for one or two players with chance. The first settles a component, and gives
 * false if it cannot. The second then turns a site's bounds into its value. */
bool bough_settle_by_bounds(component *c);
void bough_choose_between_bounds(site *s);

/* In atlas_equilibrium.c, for more than two players. */
bool bough_settle_by_equilibrium(component *c);

#endif
