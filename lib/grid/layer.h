/* The map as one kind of unit meets it, in bits, so that a jump or a flood reads many cells at
 * once.
 *
 * A place is rough if a neighbour that is open has another price. Jump point search holds only
 * where the ground is even, so a jump stops there. The bits also cover a closed ring around the
 * map. */
#ifndef LIB_GRID_LAYER_H
#define LIB_GRID_LAYER_H

#include "grid/grid.h"

typedef struct layer {
    unit_kind unit;
    size_t line_bytes[2];                /* of a row, and of a column */
    unsigned char *open, *rough;         /* by rows */
    unsigned char *stops[STRAIGHT_WAYS]; /* walls, corners and rough places, by rows or columns */

    change_reader changes;
    uint64_t *made_at;         /* the grid's version, for each of the layer's tiles */
    ATOMIC(uint64_t) ready_at; /* the version for which all of them hold */
} layer;

/* Among the bits by rows, or for axis 1 by columns. The cell may lie one step off the map. */
static ALWAYS_INLINE size_t layer_bit(const layer *l, int axis, bough_cell c)
{
    return 8 * l->line_bytes[axis] * (size_t)((axis ? c.x : c.y) + 1) +
           (size_t)((axis ? c.y : c.x) + 1);
}

static ALWAYS_INLINE bool has_bit(const unsigned char *bits, size_t bit)
{
    return bits[bit / 8] >> bit % 8 & 1;
}

static ALWAYS_INLINE bool is_open(const layer *l, bough_cell c)
{
    return has_bit(l->open, layer_bit(l, 0, c));
}

static ALWAYS_INLINE bool is_rough(const layer *l, bough_cell c)
{
    return has_bit(l->rough, layer_bit(l, 0, c));
}

/* Finds or makes a layer, and brings a slice of it up to date. NULL when memory runs out. */
const layer *bough_refresh_layer(bough_grid *g, unit_kind unit);

static inline bool is_layer_ready(const bough_grid *g, const layer *l)
{
    return l && load_acquire(&l->ready_at) == g->changes.version;
}

void bough_release_layers(bough_grid *g);

#endif
