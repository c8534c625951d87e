/* Tells whether a path can still be walked, without a finder. */
#include "grid/grid.h"

typedef struct path_check {
    const bough_grid *grid;
    unit_kind unit;
    const bough_cell *cells;
    uint32_t count;
    const bough_obstacle *obstacles;
    size_t obstacle_count; /* that are heeded */
} path_check;

static bool is_in_the_way(const path_check *p, const bough_obstacle *o)
{
    return o->cost == BOUGH_WALL &&
           !body_covers(p->grid->moves, p->unit.growth, *p->cells, o->cell) &&
           !body_covers(p->grid->moves, p->unit.growth, p->cells[p->count - 1], o->cell);
}

static bool is_place_free(const path_check *p, bough_cell c)
{
    for (size_t i = 0; i < p->obstacle_count; i++)
        if (body_covers(p->grid->moves, p->unit.growth, c, p->obstacles[i].cell) &&
            is_in_the_way(p, &p->obstacles[i]))
            return false;
    return price_for(p->grid, p->unit, c) < INFINITY;
}

static bool can_enter(const path_check *p, uint32_t i)
{
    bough_cell to = p->cells[i], from = p->cells[i - (i > 0)];
    return is_place_free(p, to) &&
           (is_hexagonal(p->grid) || from.x == to.x || from.y == to.y ||
            may_pass(p->grid->moves, is_place_free(p, (bough_cell){from.x, to.y}),
                     is_place_free(p, (bough_cell){to.x, from.y})));
}

/* A path moves one cell at a time, so from far off many of its cells can be skipped. */
static uint32_t count_before_obstacle(const path_check *p, bough_cell obstacle, uint32_t count)
{
    for (uint32_t i = 0; i < count;) {
        int gap = max_int(abs(p->cells[i].x - obstacle.x), abs(p->cells[i].y - obstacle.y)) -
                  p->unit.growth - 1;
        if (gap <= 0 && !can_enter(p, i))
            return i;
        i += (uint32_t)max_int(gap, 1);
    }
    return count;
}

bough_status bough_grid_check_path(const bough_grid *grid, const bough_grid_query *query,
                                   const bough_cell *cells, uint32_t count, uint32_t *open_count,
                                   bough_error *error)
{
    bough_grid_query q;
    if (!grid || (count && !cells) || !open_count)
        return bad_argument(error,
                            "checking a path needs a grid, its cells, and a place for the count");
    bough_status status = bough_read_grid_query(grid, query, &q, error);
    for (uint32_t i = 0; i < count && !status; i++)
        if (!is_on_map(grid, cells[i]))
            status = bough_check_cell(grid, cells[i], "the path's cell", error);
        else if (i > 0 && way_between(grid->moves, cells[i - 1], cells[i]) < 0)
            status = bough_fail(error, BOUGH_ERROR_ARGUMENT,
                                "cells %u and %u of the path are no neighbours; give its cells, "
                                "not its waypoints",
                                i - 1, i);
    if (status)
        return status;
    path_check p = {
        grid,        {count ? bough_grid_terrain(grid, *cells) : 0, growth_of(grid, &q)},
        cells,       count,
        q.obstacles, 0};
    for (*open_count = 0; *open_count < count && can_enter(&p, *open_count);)
        ++*open_count;
    p.obstacle_count = (size_t)q.obstacle_count;
    for (size_t i = 0; i < p.obstacle_count; i++)
        *open_count = count_before_obstacle(&p, q.obstacles[i].cell, *open_count);
    return BOUGH_OK;
}
