/* How many cells have which costs, kept cell by cell. An estimate reads from it what a step costs
 * at least, and how little a few cheap cells can save. */
#ifndef LIB_GRID_COST_CLASSES_H
#define LIB_GRID_COST_CLASSES_H

#include "base/common.h"

#include <math.h>

/* There are eight classes to each doubling, from 2^-32 on. */
enum { COST_CLASSES = 512, FIRST_COST_CLASS = (127 - 32) * 8 };

typedef struct cost_classes {
    uint32_t open_cells;
    uint64_t in_use[COST_CLASSES / 64];
    uint32_t counts[COST_CLASSES];
    float least[COST_CLASSES]; /* that a cell has had, since the class was last empty */
} cost_classes;

/* `count` cells have got this cost, or if it is negative, have lost it. */
static inline void count_cost(cost_classes *c, float cost, int count)
{
    uint32_t bits;
    if (cost == INFINITY)
        return;
    memcpy(&bits, &cost, sizeof bits);
    uint32_t i = (bits >> 20) - FIRST_COST_CLASS;
    if (c->counts[i] == 0 || cost < c->least[i])
        c->least[i] = cost;
    c->open_cells += (uint32_t)count;
    c->counts[i] += (uint32_t)count;
    c->in_use[i / 64] &= ~((uint64_t)1 << i % 64);
    c->in_use[i / 64] |= (uint64_t)(c->counts[i] > 0) << i % 64;
}

/* The first class from `i` on that has cells, or COST_CLASSES. */
static inline int next_cost_class(const cost_classes *c, int i)
{
    for (; i < COST_CLASSES; i += 64 - i % 64)
        if (c->in_use[i / 64] >> i % 64)
            return i + lowest_bit(c->in_use[i / 64] >> i % 64);
    return COST_CLASSES;
}

/* The least cost in the class that has most cells. */
static inline double usual_cost_of(const cost_classes *c)
{
    int usual = next_cost_class(c, 0);
    for (int i = usual; i < COST_CLASSES; i = next_cost_class(c, i + 1))
        usual = c->counts[i] > c->counts[usual] ? i : usual;
    return usual < COST_CLASSES ? c->least[usual] : 1;
}

#endif
