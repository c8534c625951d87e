/* Sets a search up, and spares it a goal that cannot be reached. */
#include "grid/finder.h"

/* After a change the regions must be found again, which a short search need not wait for. So that
 * is put off until the search has cost about as much. */
enum { LEAST_PATIENCE = 64, RUNS_PER_EXPANSION = 16 };

static const double float_rounding = 1 + 2e-7;

static void mark_aims(bough_grid_finder *f, bool is_marked)
{
    for (const bough_cell *c = f->aims; c < f->aims + f->aim_count; c++) {
        size_t index = cell_index(f->grid, *c);
        f->goal_bits[index / 8] =
            is_marked ? (uint8_t)(f->goal_bits[index / 8] | 1 << index % 8) : 0;
        f->has_goal[0][c->y] = f->has_goal[1][c->x] = is_marked;
    }
}

void bough_forget_aims(bough_grid_finder *f)
{
    if (f->aim_count)
        mark_aims(f, false);
    f->aim_count = 0;
}

static void aim_at(bough_grid_finder *f, const bough_cell *aims, uint32_t count)
{
    area *a = &f->aim_area;
    f->aims = aims;
    f->aim_count = count;
    mark_aims(f, true);
    *a = (area){*aims, *aims};
    for (const bough_cell *c = aims; c < aims + count; c++)
        *a = (area){{min_int(a->first.x, c->x), min_int(a->first.y, c->y)},
                    {max_int(a->last.x, c->x), max_int(a->last.y, c->y)}};
}

/* A new stamp makes every node stale, without touching any. */
static void clear_search(bough_grid_finder *f)
{
    bough_forget_aims(f);
    if ((f->stamp += STAMP_STEP) == 0) {
        memset(f->nodes, 0, sizeof *f->nodes * (size_t)f->grid->width * (size_t)f->grid->height);
        f->stamp = STAMP_STEP;
    }
    f->open = (open_list){.heap = f->open.heap, .stack = f->open.stack};
    f->is_cut_off = f->is_out_of_memory = false;
    f->path.cell_count = 0;
}

static void start_from(bough_grid_finder *f, bough_cell c)
{
    if (is_open(f->layer, c))
        open_cell(f, c, (grid_node){0}, 0);
}

static uint32_t terrain_of_query(const bough_grid_finder *f)
{
    const bough_grid_query *q = &f->query;
    uint32_t first = 0;
    while (first + 1 < q->goal_count && bough_grid_cost(f->grid, q->goals[first]) == BOUGH_WALL)
        first++;
    return bough_grid_terrain(f->grid, f->task == FLOW ? q->goals[first] : q->start);
}

static bool any_goal_is_open(const bough_grid_finder *f)
{
    for (uint32_t i = 0; i < f->query.goal_count; i++)
        if (is_open(f->layer, f->query.goals[i]))
            return true;
    return false;
}

static bool take_layer(bough_grid_finder *f)
{
    bough_grid *g = f->grid;
    bough_mutex_lock(&g->lock);
    const layer *l = f->layer = bough_layer_for(g, terrain_of_query(f), f->growth);
    f->check_regions_at = f->task == PATH ? f->path.expanded : UINT64_MAX;
    if (l && f->task == PATH && !l->has_regions && l->runs.data && any_goal_is_open(f))
        f->check_regions_at += LEAST_PATIENCE + l->first_runs[g->height] / RUNS_PER_EXPANSION;
    bough_mutex_unlock(&g->lock);
    return l;
}

bool bough_begin_grid_search(bough_grid_finder *f)
{
    const bough_grid *g = f->grid;
    const bough_grid_query *q = &f->query;
    clear_search(f);
    f->version = g->version;
    f->growth = is_hexagonal(g) ? (int)q->unit_size / 2 : (int)q->unit_size - 1;
    f->jumps = f->task == PATH && !is_hexagonal(g) && g->cheapest_count == g->open_count &&
               !(q->flags & BOUGH_GRID_NO_JUMPS);
    f->cost_limit = q->max_cost * float_rounding / (f->jumps ? g->least_cost : 1);
    if (!take_layer(f))
        return false;
    if (f->task == PATH)
        aim_at(f, q->goals, q->goal_count);
    for (uint32_t i = 0; i < (f->task == FLOW ? q->goal_count : 1); i++)
        start_from(f, f->task == FLOW ? q->goals[i] : q->start);
    return !f->is_out_of_memory;
}

static bool any_goal_is_connected(const bough_grid_finder *f)
{
    uint32_t region = bough_region_of(f->layer, f->query.start);
    for (const bough_cell *c = f->query.goals; c < f->query.goals + f->query.goal_count; c++)
        if (is_open(f->layer, *c) && bough_region_of(f->layer, *c) == region)
            return true;
    return false;
}

/* Once they are found, the regions stay as they are until the grid changes. */
bool bough_check_regions(bough_grid_finder *f)
{
    const bough_grid_query *q = &f->query;
    f->check_regions_at = UINT64_MAX;
    bough_mutex_lock(&f->grid->lock);
    bool has_regions = bough_find_regions(f->grid, f->layer);
    bough_mutex_unlock(&f->grid->lock);
    if (!has_regions || !is_open(f->layer, q->start) || any_goal_is_connected(f))
        return has_regions;
    clear_search(f);
    if (q->flags & BOUGH_GRID_NEAREST) {
        f->stand_in = bough_nearest_in_region(f->grid, f->layer, q->start, q->goals, q->goal_count);
        aim_at(f, &f->stand_in, 1);
        start_from(f, q->start);
    }
    return !f->is_out_of_memory;
}
