/* The inside of a grid: its cells, and a layer for each kind of unit that has asked for a path. */
#ifndef LIB_GRID_GRID_H
#define LIB_GRID_GRID_H

#include "base/memory.h"
#include "base/system.h"
#include "base/threads.h"

#include <bough/grid.h>

/* Each diagonal lies between the straight way of its number less 4, and the next one. */
enum { EAST, SOUTH, WEST, NORTH, STRAIGHT_WAYS, SQUARE_WAYS = 8, HEXAGON_WAYS = 6 };

/* The map as a bit for each cell where the unit fits, laid out so that going one way is going up
 * through the bits. Each line ends in a closed cell, and a closed line lies on either side. */
typedef struct lane {
    unsigned char *bits;
    ptrdiff_t origin, per_x, per_y; /* give a cell's bit */
    ptrdiff_t line_bytes;
} lane;

/* Open cells side by side in a row. */
typedef struct run {
    uint16_t first, last;
    uint32_t region; /* the index of the first run that it is connected with */
} run;

typedef struct layer {
    lane lanes[STRAIGHT_WAYS];
    buffer runs;
    uint32_t *first_runs; /* of each row, and then their count */
    bool has_regions;     /* that are up to date */
} layer;

struct bough_grid {
    uint32_t moves;
    int width, height;
    float *costs;
    uint8_t *terrains;
    uint64_t version; /* changes whenever a cell does */

    float least_cost;
    uint32_t cheapest_count, open_count; /* of cells; if equal, all open cells cost the same */

    mutex lock; /* guards the rest, which queries fill in */
    budget memory;
    layer *layers[BOUGH_MAX_TERRAINS][BOUGH_MAX_UNIT_SIZE]; /* by growth */
};

/* A rectangle of cells, with both its corners. */
typedef struct area {
    bough_cell first, last;
} area;

static inline bool is_hexagonal(const bough_grid *g)
{
    return g->moves == BOUGH_GRID_HEXAGONAL;
}

static inline bool is_on_map(const bough_grid *g, bough_cell c)
{
    return (uint32_t)c.x < (uint32_t)g->width && (uint32_t)c.y < (uint32_t)g->height;
}

static inline size_t cell_index(const bough_grid *g, bough_cell c)
{
    return (size_t)c.y * (size_t)g->width + (size_t)c.x;
}

static inline bool is_same_cell(bough_cell a, bough_cell b)
{
    return a.x == b.x && a.y == b.y;
}

static inline size_t bit_of(const lane *l, bough_cell c)
{
    return (size_t)(l->origin + l->per_x * c.x + l->per_y * c.y);
}

/* The cell may lie one step off the map. */
static inline bool is_open(const layer *l, bough_cell c)
{
    size_t bit = (size_t)(l->lanes[EAST].origin + c.x + l->lanes[EAST].per_y * c.y);
    return l->lanes[EAST].bits[bit / 8] >> bit % 8 & 1;
}

static inline bough_cell square_step(bough_cell c, int way, int times)
{
    static const int across[] = {1, 0, -1, 0, 1, -1, -1, 1};
    static const int down[] = {0, 1, 0, -1, 1, 1, -1, -1};
    return (bough_cell){c.x + times * across[way], c.y + times * down[way]};
}

static inline bough_cell hexagon_step(bough_cell c, int way)
{
    static const int half_cells[] = {2, 1, -1, -2, -1, 1};
    static const int down[] = {0, 1, 1, 0, -1, -1};
    return (bough_cell){(2 * c.x + (c.y & 1) + half_cells[way] + 2) / 2 - 1, c.y + down[way]};
}

/* Whether the corner rule lets a step pass between two cells. */
static inline bool may_pass(uint32_t moves, bool one_is_open, bool other_is_open)
{
    return one_is_open + other_is_open + (moves == BOUGH_GRID_EIGHT_CUTTING) +
               2 * (moves == BOUGH_GRID_EIGHT_SQUEEZING) >=
           2;
}

/* In cells' widths. */
static inline double straight_distance(const bough_grid *g, bough_cell a, bough_cell b)
{
    double across = a.x - b.x + (is_hexagonal(g) ? ((a.y & 1) - (b.y & 1)) / 2.0 : 0);
    double down = a.y - b.y;
    return sqrt(across * across + down * down * (is_hexagonal(g) ? 0.75 : 1));
}

/* The error for a cell that is off the map. `what` is such as "the start". */
bough_status bough_check_cell(const bough_grid *g, bough_cell c, const char *what,
                              bough_error *error);

/* For whoever has written the costs directly. */
void bough_grid_count_costs(bough_grid *g);

/* In layer.c. A unit's growth is how often a single cell was widened to make it: by a row and a
 * column, or on hexagons by a ring. NULL when memory runs out. The lock is held. */
layer *bough_layer_for(bough_grid *g, uint32_t terrain, int growth);

/* Brings all layers up to date with the cells of an area. */
void bough_refresh_layers(bough_grid *g, area changed);
void bough_release_layers(bough_grid *g);

/* What a unit pays to enter a place where it fits. */
float bough_dearest_covered(const bough_grid *g, bough_cell c, int growth);

/* In regions.c. The lock is held. False when memory runs out. */
bool bough_find_regions(bough_grid *g, layer *l);

/* Of an open cell. */
uint32_t bough_region_of(const layer *l, bough_cell c);

/* The cell of the start's region that is nearest to any goal in a straight line. */
bough_cell bough_nearest_in_region(const bough_grid *g, const layer *l, bough_cell start,
                                   const bough_cell *goals, size_t goal_count);

#endif
