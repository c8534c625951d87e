/* A finder's life: reading a query, running it within its limits, and reporting the result. */
#include "grid/finder.h"

#include "base/layout.h"
#include "base/sized.h"

enum {
    KNOWN_GRID_FLAGS = BOUGH_GRID_SMOOTH | BOUGH_GRID_NEAREST | BOUGH_GRID_NO_JUMPS,
    EXPANSIONS_BETWEEN_POLLS = 64
};

static bough_grid_finder *lay_out_grid_finder(layout *l, bough_grid *g)
{
    size_t cells = (size_t)g->width * (size_t)g->height;
    bough_grid_finder parts = {.grid = g};
    bough_grid_finder *f = carve(l, sizeof *f);
    parts.nodes = carve(l, sizeof *parts.nodes * cells);
    parts.goal_bits = carve(l, cells / 8 + 1);
    parts.has_goal[0] = carve(l, (size_t)g->height);
    parts.has_goal[1] = carve(l, (size_t)g->width);
    if (f)
        *f = parts;
    return f;
}

bough_status bough_grid_finder_create(bough_grid *grid, bough_grid_finder **finder,
                                      bough_error *error)
{
    budget memory;
    layout measured = {0};
    if (finder)
        *finder = NULL;
    if (!grid || !finder)
        return bad_argument(error, "a finder needs a grid, and a place for it");
    bough_budget_init(&memory, &grid->memory.allocator, 0, NULL);
    lay_out_grid_finder(&measured, grid);
    *finder =
        lay_out_grid_finder(&(layout){.block = bough_budget_take(&memory, measured.used)}, grid);
    if (!*finder)
        return out_of_memory(error, "a finder");
    (*finder)->memory = memory;
    return BOUGH_OK;
}

void bough_grid_finder_destroy(bough_grid_finder *finder)
{
    if (!finder)
        return;
    buffer *all[] = {&finder->open.heap, &finder->open.stack, &finder->goals,
                     &finder->cells,     &finder->waypoints,  &finder->costs_so_far};
    /* NOLINTNEXTLINE(bugprone-sizeof-expression): the list holds pointers */
    for (size_t i = 0; i < COUNT_OF(all); i++)
        bough_buffer_release(&finder->memory, all[i]);
    bough_budget_release(&finder->memory, finder);
}

static const char *grid_query_fault(const bough_grid *g, const bough_grid_query *q)
{
    if (q->flags & ~(uint32_t)KNOWN_GRID_FLAGS)
        return "flags has an unknown bit";
    if (!q->goal_count != !q->goals)
        return "goals and goal_count must be given together";
    if (q->unit_size > BOUGH_MAX_UNIT_SIZE)
        return "unit_size must be at most 32";
    if (is_hexagonal(g) && q->unit_size > 0 && q->unit_size % 2 == 0)
        return "unit_size must be odd on hexagons";
    if (!(q->max_cost >= 0))
        return "max_cost must not be negative";
    return q->reserved ? "reserved must be 0" : NULL;
}

static bough_status check_query(const bough_grid *g, grid_task t, const bough_grid_query *q,
                                const bough_cell *goals, bough_error *error)
{
    if (grid_query_fault(g, q))
        return bough_fail(error, BOUGH_ERROR_ARGUMENT, "bough_grid_query.%s",
                          grid_query_fault(g, q));
    bough_status status = t == FLOW ? BOUGH_OK : bough_check_cell(g, q->start, "the start", error);
    for (uint32_t i = 0; t != RANGE && i < q->goal_count + !q->goals && !status; i++)
        status = bough_check_cell(g, goals[i], "the goal", error);
    return status;
}

static bough_status read_grid_query(bough_grid_finder *f, grid_task t,
                                    const bough_grid_query *query, bough_error *error)
{
    bough_grid_query q;
    bough_status status = bough_struct_read(&q, sizeof q, query, "bough_grid_query", error);
    const bough_cell *goals = q.goals ? q.goals : &q.goal;
    if (status || (status = check_query(f->grid, t, &q, goals, error)))
        return status;
    bough_forget_aims(f);
    f->task = NO_TASK;
    f->path = (bough_grid_path){0};
    q.goal_count = t == RANGE ? 0 : q.goal_count + !q.goals;
    if (!buffer_fit(&f->memory, &f->goals, sizeof *goals * ((size_t)q.goal_count + 1)))
        return out_of_memory(error, "the goals");
    q.goals = memmove(f->goals.data, goals, sizeof *goals * q.goal_count);
    q.unit_size = q.unit_size ? q.unit_size : 1;
    q.max_cost = q.max_cost > 0 || t == RANGE ? q.max_cost : INFINITY;
    f->query = q;
    f->task = t;
    return BOUGH_OK;
}

void bough_announce_cell(bough_grid_finder *f, bough_cell c)
{
    double cost = node_of(f, c)->cost * (f->jumps ? f->grid->least_cost : 1);
    if ((f->answer = f->query.on_expand(f->query.user, c, cost)))
        f->stop_at = 0;
}

static outcome grid_search_until(bough_grid_finder *f, uint64_t expansions)
{
    if (f->path.expanded >= f->check_regions_at && !bough_check_regions(f))
        return OUT_OF_MEMORY;
    f->stop_at = min_u64(expansions, f->check_regions_at);
    outcome end = f->jumps ? bough_search_by_jumps(f) : bough_search_by_steps(f);
    if (end != GRID_EXHAUSTED || f->check_regions_at == UINT64_MAX)
        return end;
    f->check_regions_at = 0; /* a small region ran out before they were looked at */
    return GRID_PAUSED;
}

static outcome search_within_limits(bough_grid_finder *f)
{
    const bough_grid_query *q = &f->query;
    uint64_t last = f->path.expanded + min_u64(q->expansions - 1, INT64_MAX) + 1;
    uint64_t deadline = q->milliseconds ? bough_now() + (uint64_t)q->milliseconds * 1000 : 0;
    for (;;) {
        outcome end = grid_search_until(
            f, deadline ? min_u64(last, f->path.expanded + EXPANSIONS_BETWEEN_POLLS) : last);
        if (end != GRID_PAUSED || f->answer || f->path.expanded >= last ||
            (deadline && bough_now() >= deadline))
            return end;
    }
}

static uint32_t grid_ending_of(const bough_grid_finder *f, outcome end)
{
    if (end == GRID_PAUSED)
        return BOUGH_PATH_LIMIT;
    if (f->task != PATH)
        return f->path.expanded ? BOUGH_PATH_FOUND : BOUGH_PATH_UNREACHABLE;
    if (f->aim_count && f->aims != &f->stand_in && (end == ARRIVED || f->is_cut_off))
        return end == ARRIVED ? BOUGH_PATH_FOUND : BOUGH_PATH_LIMIT;
    return BOUGH_PATH_UNREACHABLE;
}

static bough_status run_grid_search(bough_grid_finder *f, bool begins, bough_grid_path *path,
                                    bough_error *error)
{
    f->answer = 0;
    outcome end = begins && !bough_begin_grid_search(f) ? OUT_OF_MEMORY : search_within_limits(f);
    f->path.can_continue = end == GRID_PAUSED && f->answer >= 0;
    if (f->answer < 0) {
        f->task = NO_TASK;
        return bough_fail(error, BOUGH_ERROR_CALLBACK, "on_expand() returned %d", f->answer);
    }
    if (end == OUT_OF_MEMORY || (end == ARRIVED && !bough_trace_route(f))) {
        f->task = NO_TASK;
        return out_of_memory(error, "the search");
    }
    f->path.ending = grid_ending_of(f, end);
    f->path.cells = f->cells.data;
    f->path.waypoints = f->waypoints.data;
    f->path.bytes = f->memory.used;
    bough_struct_write(path, &f->path, sizeof f->path);
    return BOUGH_OK;
}

static bough_status check_finder_call(const bough_grid_finder *f, bool has_query,
                                      const bough_grid_path *path, bough_error *error)
{
    if (!f || !has_query || !path)
        return bad_argument(error, "the search needs a finder, a query, and a place for the path");
    return check_output(path, "bough_grid_path", error);
}

static bough_status run_grid_query(bough_grid_finder *f, grid_task t, const bough_grid_query *query,
                                   bough_grid_path *path, bough_error *error)
{
    bough_status status = check_finder_call(f, query, path, error);
    if (status || (status = read_grid_query(f, t, query, error)))
        return status;
    return run_grid_search(f, true, path, error);
}

bough_status bough_grid_find(bough_grid_finder *finder, const bough_grid_query *query,
                             bough_grid_path *path, bough_error *error)
{
    return run_grid_query(finder, PATH, query, path, error);
}

bough_status bough_grid_flow(bough_grid_finder *finder, const bough_grid_query *query,
                             bough_grid_path *result, bough_error *error)
{
    return run_grid_query(finder, FLOW, query, result, error);
}

bough_status bough_grid_range(bough_grid_finder *finder, const bough_grid_query *query,
                              bough_grid_path *result, bough_error *error)
{
    return run_grid_query(finder, RANGE, query, result, error);
}

bough_status bough_grid_continue(bough_grid_finder *finder, bough_grid_path *path,
                                 bough_error *error)
{
    bough_status status = check_finder_call(finder, true, path, error);
    if (status)
        return status;
    if (!finder->path.can_continue)
        return bad_argument(error, "the finder has no paused search to continue");
    return run_grid_search(finder, finder->version != finder->grid->version, path, error);
}

double bough_grid_look_up(const bough_grid_finder *finder, bough_cell cell, bough_cell *next)
{
    bool is_known = (finder->task == FLOW || finder->task == RANGE) &&
                    is_on_map(finder->grid, cell) && is_cell_closed(finder, cell);
    grid_node n = is_known ? *node_of(finder, cell) : (grid_node){.cost = BOUGH_WALL};
    if (next)
        *next = is_known && n.cost > 0 ? step_back(finder->grid, cell, n.mark & WAY_BITS) : cell;
    return n.cost;
}
