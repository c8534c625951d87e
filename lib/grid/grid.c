/* Makes a grid, and changes its cells. */
#include "grid/grid.h"

#include "base/layout.h"

static const double least_cost = 1e-9, most_cost = 1e9;

static bough_grid *lay_out_grid(layout *l, size_t cells)
{
    bough_grid *g = carve(l, sizeof *g);
    float *costs = carve(l, sizeof *costs * cells);
    uint8_t *terrains = carve(l, cells);
    if (g)
        *g = (bough_grid){.costs = costs, .terrains = terrains};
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
    uint32_t cells = o.width * o.height;
    lay_out_grid(&measured, cells);
    bough_grid *g =
        lay_out_grid(&(layout){.block = bough_budget_take(&memory, measured.used)}, cells);
    if (!g)
        return out_of_memory(error, "the grid");
    g->moves = o.moves;
    g->width = (int)o.width;
    g->height = (int)o.height;
    g->memory = memory;
    g->least_cost = 1;
    g->cheapest_count = g->open_count = cells;
    for (uint32_t i = 0; i < cells; i++)
        g->costs[i] = 1;
    bough_mutex_init(&g->lock);
    *grid = g;
    return BOUGH_OK;
}

void bough_grid_destroy(bough_grid *grid)
{
    if (!grid)
        return;
    bough_release_layers(grid);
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
    return is_on_map(grid, cell) ? grid->terrains[cell_index(grid, cell)] : 0;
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

static void count_in(bough_grid *g, float cost)
{
    if (cost < g->least_cost) {
        g->least_cost = cost;
        g->cheapest_count = 0;
    }
    g->cheapest_count += (cost == g->least_cost) & (cost < INFINITY);
    g->open_count += cost < INFINITY;
}

void bough_grid_count_costs(bough_grid *g)
{
    g->least_cost = (float)most_cost;
    g->cheapest_count = g->open_count = 0;
    for (size_t i = 0; i < (size_t)g->width * (size_t)g->height; i++)
        count_in(g, g->costs[i]);
}

/* Returns whether it has opened or closed. */
static bool change_cost(bough_grid *g, float *cell, float cost)
{
    bool was_open = *cell < INFINITY;
    g->version += *cell != cost;
    g->cheapest_count -= *cell == g->least_cost;
    g->open_count -= was_open;
    count_in(g, *cell = cost);
    return was_open != (cost < INFINITY);
}

bough_status bough_grid_fill(bough_grid *grid, bough_cell corner, bough_cell opposite, double cost,
                             bough_error *error)
{
    bough_status status = bough_check_cell(grid, corner, "the cell", error);
    if (status || (status = bough_check_cell(grid, opposite, "the cell", error)))
        return status;
    if (cost != BOUGH_WALL && !(cost >= least_cost && cost <= most_cost))
        return bough_fail(
            error, BOUGH_ERROR_ARGUMENT,
            "the cell (%d, %d) cannot cost %g: a cost is BOUGH_WALL, or from %g to %g", corner.x,
            corner.y, cost, least_cost, most_cost);
    area a = {{min_int(corner.x, opposite.x), min_int(corner.y, opposite.y)},
              {max_int(corner.x, opposite.x), max_int(corner.y, opposite.y)}};
    bool walls_changed = false;
    for (bough_cell c = a.first; c.y <= a.last.y; c.y++)
        for (c.x = a.first.x; c.x <= a.last.x; c.x++)
            walls_changed |= change_cost(grid, &grid->costs[cell_index(grid, c)], (float)cost);
    if (grid->cheapest_count == 0 && grid->open_count > 0)
        bough_grid_count_costs(grid);
    if (walls_changed)
        bough_refresh_layers(grid, a);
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
    if (status || terrain == grid->terrains[cell_index(grid, cell)])
        return status;
    if (terrain >= BOUGH_MAX_TERRAINS)
        return bough_fail(error, BOUGH_ERROR_ARGUMENT, "the terrains are 0 to %d, not %u",
                          BOUGH_MAX_TERRAINS - 1, terrain);
    grid->terrains[cell_index(grid, cell)] = (uint8_t)terrain;
    grid->version++;
    bough_refresh_layers(grid, (area){cell, cell});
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
            (*copy)->costs[cell_index(*copy, c)] = grid->costs[from];
            (*copy)->terrains[cell_index(*copy, c)] = grid->terrains[from];
        }
    bough_grid_count_costs(*copy);
    return BOUGH_OK;
}
