/* Makes a grid, and changes its cells. */
#include "grid/grid.h"

#include "base/layout.h"
#include "grid/landmarks.h"
#include "grid/layer.h"

static const double least_cost = 1e-9, most_cost = 1e9;

static bough_grid *lay_out_grid(layout *l, int width, int height)
{
    size_t cells = (size_t)width * (size_t)height;
    bough_grid *g = carve(l, sizeof *g);
    float *costs = carve(l, sizeof *costs * cells);
    uint8_t *terrains = carve(l, cells / 4 + 1);
    tile_change *tiles =
        carve(l, sizeof *tiles * (size_t)(tiles_for(width) * tiles_for(height) + 1));
    if (!g)
        return NULL;
    *g = (bough_grid){.width = width, .height = height, .costs = costs, .terrains = terrains};
    bough_changes_init(&g->changes, tiles, width, height);
    for (size_t i = 0; i < cells; i++)
        costs[i] = 1;
    count_cost(&g->classes, 1, (int)cells);
    return g;
}

static bough_status read_grid_options(bough_grid_options *o, const bough_grid_options *options,
                                      bough_error *error)
{
    bough_status status = bough_struct_read(o, sizeof *o, options, "bough_grid_options", error);
    if (status)
        return status;
    if (o->moves > BOUGH_GRID_HEXAGONAL)
        return bad_argument(error, "bough_grid_options.moves is not one that exists");
    if (o->width - 1 >= BOUGH_MAX_GRID_SIDE || o->height - 1 >= BOUGH_MAX_GRID_SIDE)
        return bough_fail(error, BOUGH_ERROR_LIMIT,
                          "a grid's width and height must be from 1 to %d, not %d and %d",
                          BOUGH_MAX_GRID_SIDE, (int)o->width, (int)o->height);
    return BOUGH_OK;
}

bough_status bough_grid_create(const bough_grid_options *options, bough_grid **grid,
                               bough_error *error)
{
    bough_grid_options o;
    budget memory;
    layout measured = {0};
    if (!grid)
        return bad_argument(error, "there is no place for the new grid");
    *grid = NULL;
    bough_status status = read_grid_options(&o, options, error);
    if (status || (status = bough_budget_init(&memory, o.allocator, 0, error)))
        return status;
    lay_out_grid(&measured, (int)o.width, (int)o.height);
    bough_grid *g = lay_out_grid(&(layout){.block = bough_budget_take(&memory, measured.used)},
                                 (int)o.width, (int)o.height);
    if (!g)
        return out_of_memory(error, "the grid");
    g->moves = o.moves;
    g->memory = memory;
    bough_mutex_init(&g->lock);
    *grid = g;
    return BOUGH_OK;
}

void bough_grid_destroy(bough_grid *grid)
{
    if (!grid)
        return;
    bough_release_layers(grid);
    bough_release_landmarks(grid);
    bough_mutex_destroy(&grid->lock);
    bough_budget_release(&grid->memory, grid);
}

bough_cell bough_grid_size(const bough_grid *grid)
{
    return (bough_cell){grid->width, grid->height};
}

double bough_grid_cost(const bough_grid *grid, bough_cell cell)
{
    return is_on_map(grid, cell) ? grid->costs[cell_index(grid, cell)] : BOUGH_WALL;
}

uint32_t bough_grid_terrain(const bough_grid *grid, bough_cell cell)
{
    return is_on_map(grid, cell) ? terrain_at(grid, cell_index(grid, cell)) : 0;
}

bough_status bough_check_cell(const bough_grid *g, bough_cell c, const char *what,
                              bough_error *error)
{
    if (!g)
        return bad_argument(error, "the grid is NULL");
    if (is_on_map(g, c))
        return BOUGH_OK;
    bough_fail(error, BOUGH_ERROR_ARGUMENT, "%s (%d, %d) is off the map of %d by %d cells", what,
               c.x, c.y, g->width, g->height);
    return BOUGH_ERROR_ARGUMENT;
}

/* Returns whether the cell has changed. */
static bool change_cost(bough_grid *g, size_t index, float cost)
{
    if (g->costs[index] == cost)
        return false;
    count_cost(&g->classes, g->costs[index], -1);
    count_cost(&g->classes, g->costs[index] = cost, 1);
    return true;
}

void bough_grid_put(bough_grid *g, size_t index, float cost, uint32_t terrain)
{
    change_cost(g, index, cost);
    g->terrains[index / 4] ^= (uint8_t)((terrain ^ terrain_at(g, index)) << index % 4 * 2);
    g->has_terrains |= terrain > 0;
}

static bool is_a_cost(double cost)
{
    return cost == BOUGH_WALL || (cost >= least_cost && cost <= most_cost);
}

static bough_status refuse_cost(bough_cell c, double cost, bough_error *error)
{
    return bough_fail(error, BOUGH_ERROR_ARGUMENT,
                      "the cell (%d, %d) cannot cost %g: a cost is BOUGH_WALL, or from %g to %g",
                      c.x, c.y, cost, least_cost, most_cost);
}

bough_status bough_grid_fill(bough_grid *grid, bough_cell corner, bough_cell opposite, double cost,
                             bough_error *error)
{
    bough_status status = bough_check_cell(grid, corner, "the cell", error);
    if (status || (status = bough_check_cell(grid, opposite, "the cell", error)))
        return status;
    if (!is_a_cost(cost))
        return refuse_cost(corner, cost, error);
    area a = area_around((area){corner, corner}, (area){opposite, opposite});
    bool has_changed = false;
    for (bough_cell c = a.first; c.y <= a.last.y; c.y++)
        for (c.x = a.first.x; c.x <= a.last.x; c.x++)
            has_changed |= change_cost(grid, cell_index(grid, c), (float)cost);
    if (has_changed)
        bough_log_change(&grid->changes, a);
    return BOUGH_OK;
}

bough_status bough_grid_set(bough_grid *grid, bough_cell cell, double cost, bough_error *error)
{
    return bough_grid_fill(grid, cell, cell, cost, error);
}

bough_status bough_grid_set_terrain(bough_grid *grid, bough_cell cell, uint32_t terrain,
                                    bough_error *error)
{
    bough_status status = bough_check_cell(grid, cell, "the cell", error);
    if (status || terrain == bough_grid_terrain(grid, cell))
        return status;
    if (terrain >= BOUGH_MAX_TERRAINS)
        return bough_fail(error, BOUGH_ERROR_ARGUMENT, "the terrains are 0 to %d, not %u",
                          BOUGH_MAX_TERRAINS - 1, terrain);
    bough_grid_put(grid, cell_index(grid, cell), grid->costs[cell_index(grid, cell)], terrain);
    bough_log_change(&grid->changes, (area){cell, cell});
    return BOUGH_OK;
}

bough_status bough_grid_scale(const bough_grid *grid, bough_cell size, bough_grid **copy,
                              bough_error *error)
{
    if (copy)
        *copy = NULL;
    if (!grid)
        return bad_argument(error, "the grid is NULL");
    bough_grid_options o = {sizeof o, grid->moves, (uint32_t)size.x, (uint32_t)size.y,
                            &grid->memory.allocator};
    bough_status status = bough_grid_create(&o, copy, error);
    if (status)
        return status;
    for (bough_cell c = {0, 0}; c.y < size.y; c.y++)
        for (c.x = 0; c.x < size.x; c.x++) {
            size_t from = cell_index(
                grid, (bough_cell){c.x * grid->width / size.x, c.y * grid->height / size.y});
            bough_grid_put(*copy, cell_index(*copy, c), grid->costs[from], terrain_at(grid, from));
        }
    return BOUGH_OK;
}

float bough_dearest_covered(const bough_grid *g, unit_kind unit, bough_cell place)
{
    float dearest = 0;
    for (int down = top_of_body(g->moves, unit.growth); down <= unit.growth && dearest < INFINITY;
         down++) {
        area row = row_of_body(g->moves, unit.growth, place, down);
        if (!is_on_map(g, row.first) || !is_on_map(g, row.last))
            return INFINITY;
        for (size_t i = cell_index(g, row.first); i <= cell_index(g, row.last); i++) {
            float cost = cost_on_terrain(g, unit.terrain, i);
            dearest = cost > dearest ? cost : dearest;
        }
    }
    return dearest;
}

static const char *grid_query_fault(const bough_grid *g, const bough_grid_query *q)
{
    if (q->flags & ~(uint32_t)(BOUGH_GRID_SMOOTH | BOUGH_GRID_NEAREST | BOUGH_GRID_NO_JUMPS))
        return "flags has an unknown bit";
    if (!q->goal_count != !q->goals)
        return "goals and goal_count must be given together";
    if (q->obstacle_count > INT32_MAX / 4 / BOUGH_MAX_UNIT_SIZE ||
        (q->obstacle_count && !q->obstacles))
        return "obstacles must hold obstacle_count of them, and under 2^24";
    if (q->unit_size > BOUGH_MAX_UNIT_SIZE)
        return "unit_size must be at most 32";
    if (is_hexagonal(g) && q->unit_size > 0 && q->unit_size % 2 == 0)
        return "unit_size must be odd on hexagons";
    if (!(q->max_cost >= 0))
        return "max_cost must not be negative";
    return q->reserved ? "reserved must be 0" : NULL;
}

bough_status bough_read_grid_query(const bough_grid *g, const bough_grid_query *theirs,
                                   bough_grid_query *ours, bough_error *error)
{
    bough_status status = bough_struct_read(ours, sizeof *ours, theirs, "bough_grid_query", error);
    if (status)
        return status;
    if (grid_query_fault(g, ours))
        return bough_fail(error, BOUGH_ERROR_ARGUMENT, "bough_grid_query.%s",
                          grid_query_fault(g, ours));
    ours->unit_size = ours->unit_size ? ours->unit_size : 1;
    for (size_t i = 0; i < ours->obstacle_count; i++) {
        const bough_obstacle *o = &ours->obstacles[i];
        if (!is_on_map(g, o->cell))
            return bough_check_cell(g, o->cell, "the obstacle", error);
        if (!is_a_cost(o->cost))
            return refuse_cost(o->cell, o->cost, error);
    }
    return BOUGH_OK;
}
