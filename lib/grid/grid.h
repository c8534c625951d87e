/* The inside of a grid: its cells, and what searches have worked out from them.
 *
 * A change only writes the cells and logs itself. Layers and landmarks follow the log, in slices,
 * when searches need them, and a search goes on without them until they are ready. */
#ifndef LIB_GRID_GRID_H
#define LIB_GRID_GRID_H

#include "base/memory.h"
#include "base/threads.h"
#include "grid/changes.h"
#include "grid/cost_classes.h"

typedef struct unit_kind {
    uint32_t terrain;
    int growth;
} unit_kind;

struct bough_grid {
    uint32_t moves;
    int width, height;
    float *costs;
    uint8_t *terrains; /* two bits for each cell */
    bool has_terrains; /* other than 0 */
    cost_classes classes;
    change_log changes;

    mutex lock; /* guards the rest, which queries fill in */
    budget memory;
    struct layer *layers[BOUGH_MAX_TERRAINS][BOUGH_MAX_UNIT_SIZE]; /* by growth */
    struct landmarks *landmarks;
    uint64_t unguided_expansions; /* that long searches have made without landmarks */
};

static inline bool is_hexagonal(const bough_grid *g)
{
    return g->moves == BOUGH_GRID_HEXAGONAL;
}

static inline bool is_on_map(const bough_grid *g, bough_cell c)
{
    return (uint32_t)c.x < (uint32_t)g->width && (uint32_t)c.y < (uint32_t)g->height;
}

static inline area within_map(const bough_grid *g, area a)
{
    return overlap_of(a, (area){{0, 0}, {g->width - 1, g->height - 1}});
}

static inline size_t cell_index(const bough_grid *g, bough_cell c)
{
    return (size_t)c.y * (size_t)g->width + (size_t)c.x;
}

static inline uint32_t terrain_at(const bough_grid *g, size_t index)
{
    return (uint32_t)g->terrains[index / 4] >> index % 4 * 2 & 3;
}

/* INFINITY for another terrain. The cell is on the map. */
static inline float cost_on_terrain(const bough_grid *g, uint32_t terrain, size_t index)
{
    return UNLIKELY(g->has_terrains) && terrain_at(g, index) != terrain ? INFINITY
                                                                        : g->costs[index];
}

float bough_dearest_covered(const bough_grid *g, unit_kind unit, bough_cell place);

/* What a unit pays to enter a place, which is INFINITY where it does not fit. So a search never
 * knows a unit's size: it moves a point. */
static ALWAYS_INLINE float price_for(const bough_grid *g, unit_kind unit, bough_cell place)
{
    if (UNLIKELY(unit.growth))
        return bough_dearest_covered(g, unit, place);
    return is_on_map(g, place) ? cost_on_terrain(g, unit.terrain, cell_index(g, place)) : INFINITY;
}

/* The error for a cell that is off the map. `what` is such as "the start". */
bough_status bough_check_cell(const bough_grid *g, bough_cell c, const char *what,
                              bough_error *error);

/* Sets a cell of a grid that no search has seen yet. */
void bough_grid_put(bough_grid *g, size_t index, float cost, uint32_t terrain);

/* Copies a caller's query, and checks all but its start and its goals. */
bough_status bough_read_grid_query(const bough_grid *g, const bough_grid_query *theirs,
                                   bough_grid_query *ours, bough_error *error);

static inline int growth_of(const bough_grid *g, const bough_grid_query *q)
{
    return is_hexagonal(g) ? (int)q->unit_size / 2 : (int)q->unit_size - 1;
}

#endif
