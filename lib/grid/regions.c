/* Which cells are connected. It joins whole runs of cells, row by row (union-find), which is quick
 * enough to do again after any change. */
#include "base/bytes.h"
#include "grid/grid.h"

static run *run_at(const layer *l, uint32_t index)
{
    return (run *)l->runs.data + index;
}

/* The first x from here on whose cell is open, or closed; else the width. */
static int next_that_is(const bough_grid *g, const layer *l, bough_cell from, bool open)
{
    for (; from.x < g->width; from.x += 56) {
        size_t bit = bit_of(&l->lanes[EAST], from);
        uint64_t cells = little_endian_word(l->lanes[EAST].bits + bit / 8) >> bit % 8;
        uint64_t found = (open ? cells : ~cells) << 8;
        if (found)
            return min_int(from.x + lowest_bit(found) - 8, g->width);
    }
    return g->width;
}

static bool list_runs(bough_grid *g, layer *l)
{
    uint32_t count = 0;
    for (bough_cell c = {0, 0}; c.y < g->height; c = (bough_cell){0, c.y + 1}) {
        l->first_runs[c.y] = count;
        if (!buffer_fit(&g->memory, &l->runs, sizeof(run) * (count + (size_t)g->width / 2 + 1)))
            return false;
        for (int first; (first = c.x = next_that_is(g, l, c, true)) < g->width; count++) {
            c.x = next_that_is(g, l, c, false);
            *run_at(l, count) = (run){(uint16_t)first, (uint16_t)(c.x - 1), count};
        }
    }
    l->first_runs[g->height] = count;
    return true;
}

static uint32_t root_of(const layer *l, uint32_t index)
{
    while (run_at(l, index)->region != index)
        index = run_at(l, index)->region = run_at(l, run_at(l, index)->region)->region;
    return index;
}

static void join(const layer *l, uint32_t a, uint32_t b)
{
    a = root_of(l, a);
    b = root_of(l, b);
    run_at(l, a > b ? a : b)->region = a > b ? b : a;
}

/* A diagonal that needs an open cell beside it connects nothing new. */
static void join_with_row_above(const bough_grid *g, const layer *l, int y)
{
    bool squeezes = g->moves == BOUGH_GRID_EIGHT_SQUEEZING;
    int reach_left = squeezes || (is_hexagonal(g) && y % 2 == 0);
    int reach_right = squeezes || (is_hexagonal(g) && y % 2 == 1);
    uint32_t above = l->first_runs[y - 1];
    for (uint32_t own = l->first_runs[y]; own < l->first_runs[y + 1]; own++) {
        const run *r = run_at(l, own);
        while (above < l->first_runs[y] && run_at(l, above)->last < r->first - reach_left)
            above++;
        for (uint32_t i = above;
             i < l->first_runs[y] && run_at(l, i)->first <= r->last + reach_right; i++)
            join(l, own, i);
    }
}

bool bough_find_regions(bough_grid *g, layer *l)
{
    if (l->has_regions)
        return true;
    if (!list_runs(g, l))
        return false;
    for (int y = 1; y < g->height; y++)
        join_with_row_above(g, l, y);
    for (uint32_t i = 0; i < l->first_runs[g->height]; i++)
        run_at(l, i)->region = run_at(l, run_at(l, i)->region)->region;
    return l->has_regions = true;
}

uint32_t bough_region_of(const layer *l, bough_cell c)
{
    uint32_t low = l->first_runs[c.y];
    for (uint32_t high = l->first_runs[c.y + 1] - 1; low < high;) {
        uint32_t middle = low + (high - low) / 2;
        if (run_at(l, middle)->last < c.x)
            low = middle + 1;
        else
            high = middle;
    }
    return run_at(l, low)->region;
}

typedef struct approach {
    const bough_grid *grid;
    bough_cell start, goal, best;
    double distance;
} approach;

/* Among equals, the one on the start's side. */
static void consider(approach *a, bough_cell c)
{
    double distance = straight_distance(a->grid, c, a->goal);
    if (distance < a->distance ||
        (distance == a->distance &&
         straight_distance(a->grid, c, a->start) < straight_distance(a->grid, a->best, a->start))) {
        a->distance = distance;
        a->best = c;
    }
}

static void consider_row(approach *a, const layer *l, int y, uint32_t region)
{
    if (y < 0 || y >= a->grid->height)
        return;
    for (const run *r = run_at(l, l->first_runs[y]); r < run_at(l, l->first_runs[y + 1]); r++)
        for (int x = a->goal.x - 1; r->region == region && x <= a->goal.x + 1; x++)
            consider(a, (bough_cell){clamp_int(x, r->first, r->last), y});
}

bough_cell bough_nearest_in_region(const bough_grid *g, const layer *l, bough_cell start,
                                   const bough_cell *goals, size_t goal_count)
{
    uint32_t region = bough_region_of(l, start);
    approach a = {.grid = g, .start = start, .best = start, .distance = INFINITY};
    for (size_t i = 0; i < goal_count; i++) {
        a.goal = goals[i];
        for (int rows = 0; rows < g->height && 0.86 * rows <= a.distance; rows++) {
            consider_row(&a, l, a.goal.y - rows, region);
            consider_row(&a, l, a.goal.y + rows, region);
        }
    }
    return a.best;
}
