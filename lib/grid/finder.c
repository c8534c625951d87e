/* A finder's life: reading a query, running it within its limits, and reporting the result. */
#include "grid/finder.h"

#include "base/layout.h"
#include "base/sized.h"
#include "base/system.h"

enum {
    WIDE_FRONTIER = 512, /* cells */
    FLOODED_WORDS = 96,  /* beside each slice of the search */
    FREE_SLICES = 8      /* of other stages, beyond a limit on expansions */
};

static uint32_t *carve_heads(layout *l, int lines)
{
    uint32_t *heads = carve(l, sizeof *heads * ((size_t)lines + 2));
    return heads ? heads + 1 : NULL;
}

static bough_grid_finder *lay_out_grid_finder(layout *l, bough_grid *g)
{
    size_t cells = (size_t)g->width * (size_t)g->height;
    bough_grid_finder parts = {.grid = g,
                               .flood = {.moves = g->moves, .word_count = flood_words(g)}};
    bough_grid_finder *f = carve(l, sizeof *f);
    parts.nodes = carve(l, sizeof *parts.nodes * cells);
    parts.seen = carve(l, sizeof *parts.seen * (cells / 32 + 1));
    parts.looked_at = carve(l, sizeof *parts.looked_at * g->changes.ends);
    parts.flood.words = carve(l, sizeof *parts.flood.words * flood_words(g));
    parts.flood.stamps = carve(l, sizeof *parts.flood.stamps * flood_words(g));
    for (int axis = 0; axis < 2; axis++) {
        parts.aim_marks.heads[axis] = carve_heads(l, axis ? g->width : g->height);
        parts.obstacles.heads[axis] = carve_heads(l, axis ? g->width : g->height);
    }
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
    (*finder)->flood.obstacles = &(*finder)->obstacles;
    return BOUGH_OK;
}

void bough_grid_finder_destroy(bough_grid_finder *finder)
{
    if (!finder)
        return;
    buffer *all[] = {&finder->flood.queue,     &finder->goals.room,      &finder->aims.room,
                     &finder->aim_marks.spans, &finder->obstacles.spans, &finder->cells.room,
                     &finder->waypoints.room,  &finder->trail.room,      &finder->pulled.room,
                     &finder->costs_so_far};
    /* NOLINTNEXTLINE(bugprone-sizeof-expression): the list holds pointers */
    for (size_t i = 0; i < COUNT_OF(all); i++)
        bough_buffer_release(&finder->memory, all[i]);
    open_release(&finder->open, &finder->memory);
    bough_budget_release(&finder->memory, finder);
}

static bough_status check_ends(const bough_grid *g, grid_task t, const bough_grid_query *q,
                               const bough_cell *goals, bough_error *error)
{
    bough_status status =
        t == FLOW_TASK ? BOUGH_OK : bough_check_cell(g, q->start, "the start", error);
    for (uint32_t i = 0; t != RANGE_TASK && i < q->goal_count + !q->goals && !status; i++)
        status = bough_check_cell(g, goals[i], "the goal", error);
    return status;
}

static unit_kind unit_of_query(const bough_grid_finder *f)
{
    const bough_grid_query *q = &f->query;
    uint32_t first = 0;
    while (first + 1 < q->goal_count && bough_grid_cost(f->grid, q->goals[first]) == BOUGH_WALL)
        first++;
    return (unit_kind){
        bough_grid_terrain(f->grid, f->task == FLOW_TASK ? q->goals[first] : q->start),
        growth_of(f->grid, q)};
}

static bough_status take_query(bough_grid_finder *f, grid_task t, const bough_grid_query *query,
                               bough_error *error)
{
    bough_grid_query q;
    bough_status status = bough_read_grid_query(f->grid, query, &q, error);
    const bough_cell *goals = q.goals ? q.goals : &q.goal;
    if (status || (status = check_ends(f->grid, t, &q, goals, error)))
        return status;
    f->task = NO_TASK;
    f->is_out_of_memory = false;
    f->goals.count = q.goal_count = t == RANGE_TASK ? 0 : q.goal_count + !q.goals;
    if (!make_room_for_cells(f, &f->goals, (size_t)q.goal_count + 1))
        return out_of_memory(error, "the goals");
    q.goals = memmove(cells_in(&f->goals), goals, sizeof *goals * q.goal_count);
    q.max_cost = q.max_cost > 0 || t == RANGE_TASK ? q.max_cost : INFINITY;
    f->query = q;
    f->task = t;
    f->is_sliced = q.expansions || q.milliseconds || q.on_expand;
    unit_kind unit = unit_of_query(f);
    f->layer = unit.terrain == f->unit.terrain && unit.growth == f->unit.growth ? f->layer : NULL;
    f->unit = unit;
    f->path.expanded = 0;
    f->history = (grid_history){0};
    bough_mark_obstacles(f);
    return BOUGH_OK;
}

/* What would speed a search up is made beside it, in step with the work that it has done. */
static void expand_and_prepare(bough_grid_finder *f)
{
    (f->jumps ? bough_expand_by_jumps : bough_expand_by_steps)(f);
    f->is_out_of_memory |= f->open.has_lost_cells;
    f->chore_fuel += SLICE_FUEL - f->fuel;
    if (f->task != PATH_TASK || f->stage != EXPANDING || f->chore_fuel < SLICE_FUEL)
        return;
    f->chore_fuel = 0;
    bool had_jumps = f->jumps;
    bough_take_up_aids(f, SLICE_FUEL / EXPANSION_FUEL);
    /* Jumps from the start cost less than jumps from every cell that steps have left open. */
    if (f->jumps && !had_jumps && f->open.heap_count > WIDE_FRONTIER && !f->history.has_changed &&
        !f->nearest.rounds)
        bough_begin_attempt(f, f->attempt.from);
    bough_check_connection(f, FLOODED_WORDS);
}

static void flood_alone(bough_grid_finder *f)
{
    bough_check_connection(f, 4 * FLOODED_WORDS);
}

static void run_within_limits(bough_grid_finder *f, uint64_t deadline)
{
    static void (*const stages[])(bough_grid_finder *) = {
        [EXPANDING] = expand_and_prepare,  [FLOODING] = flood_alone,
        [AIMING] = bough_scan_for_nearest, [TRACING] = bough_trace_route,
        [PRICING] = bough_price_route,     [SMOOTHING] = bough_smooth_route,
        [RAISING] = bough_raise_costs,     [LOWERING] = bough_lower_costs};
    uint64_t expansions = min_u64(f->query.expansions - 1, INT64_MAX) + 1;
    uint64_t other_slices = FREE_SLICES + expansions / (SLICE_FUEL / EXPANSION_FUEL);
    f->stop_at = f->path.expanded + expansions;
    while (f->stage != FINISHED && !f->is_out_of_memory && !f->answer &&
           (f->stage == EXPANDING ? f->path.expanded < f->stop_at : other_slices-- > 0)) {
        f->fuel = SLICE_FUEL;
        stages[f->stage](f);
        if (deadline && bough_now() >= deadline)
            return;
    }
}

static uint64_t deadline_of(const bough_grid_finder *f)
{
    return f->query.milliseconds ? bough_now() + (uint64_t)f->query.milliseconds * 1000 : 0;
}

/* A range that changes have touched lists no cell that has been closed since. */
static void report_range(bough_grid_finder *f)
{
    if (f->stage == FINISHED && f->history.is_touched) {
        uint32_t kept = 0;
        for (uint32_t i = 0; i < f->cells.count; i++)
            if (is_passable(f, cells_in(&f->cells)[i]))
                cells_in(&f->cells)[kept++] = cells_in(&f->cells)[i];
        f->cells.count = kept;
    }
    f->path.cell_count = f->cells.count;
}

static bough_status run_grid_search(bough_grid_finder *f, uint64_t deadline, bough_grid_path *path,
                                    bough_error *error)
{
    f->answer = 0;
    run_within_limits(f, deadline);
    if (f->task == PATH_TASK && !f->is_out_of_memory &&
        (f->stage != FINISHED || f->history.gap_last))
        bough_report_progress(f);
    if (f->answer < 0 || f->is_out_of_memory) {
        f->task = NO_TASK;
        return f->answer < 0
                   ? bough_fail(error, BOUGH_ERROR_CALLBACK, "on_expand() returned %d", f->answer)
                   : out_of_memory(error, "the search");
    }
    if (f->task == RANGE_TASK)
        report_range(f);
    bough_grid_path result = f->path;
    result.can_continue = f->stage != FINISHED;
    result.ending = result.can_continue ? BOUGH_PATH_LIMIT : result.ending;
    result.is_outdated = f->history.is_touched;
    result.cells = cells_in(&f->cells);
    result.waypoints = cells_in(&f->waypoints);
    result.bytes = f->memory.used;
    bough_struct_write(path, &result, sizeof result);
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
    if (status || (status = take_query(f, t, query, error)))
        return status;
    uint64_t deadline = deadline_of(f);
    if (!f->is_out_of_memory)
        bough_begin_grid_search(f);
    return run_grid_search(f, deadline, path, error);
}

bough_status bough_grid_find(bough_grid_finder *finder, const bough_grid_query *query,
                             bough_grid_path *path, bough_error *error)
{
    return run_grid_query(finder, PATH_TASK, query, path, error);
}

bough_status bough_grid_flow(bough_grid_finder *finder, const bough_grid_query *query,
                             bough_grid_path *result, bough_error *error)
{
    return run_grid_query(finder, FLOW_TASK, query, result, error);
}

bough_status bough_grid_range(bough_grid_finder *finder, const bough_grid_query *query,
                              bough_grid_path *result, bough_error *error)
{
    return run_grid_query(finder, RANGE_TASK, query, result, error);
}

bough_status bough_grid_continue(bough_grid_finder *finder, bough_grid_path *path,
                                 bough_error *error)
{
    bough_status status = check_finder_call(finder, true, path, error);
    if (status)
        return status;
    if (finder->task == NO_TASK || (finder->stage == FINISHED && finder->task != FLOW_TASK))
        return bad_argument(error, "the finder has no paused search to continue");
    uint64_t deadline = deadline_of(finder);
    if (finder->task != FLOW_TASK)
        bough_catch_up_with_changes(finder);
    else if (finder->stage == FINISHED)
        bough_begin_repair(finder);
    return run_grid_search(finder, deadline, path, error);
}

static bool is_field_current(const bough_grid_finder *f)
{
    return f->stage == FINISHED && !f->history.is_touched &&
           !has_changes(&f->grid->changes, &f->history.changes);
}

double bough_grid_look_up(const bough_grid_finder *finder, bough_cell cell, bough_cell *next)
{
    uint32_t moves = finder->grid->moves;
    const grid_node *n =
        finder->task == FLOW_TASK || finder->task == RANGE_TASK ? closed_node(finder, cell) : NULL;
    int way = n ? opposite_way(moves, n->ways & WAY_MASK) : 0;
    if (n && n->jump && !is_field_current(finder) && bough_link_cost(finder, cell, way) == INFINITY)
        n = NULL;
    if (next)
        *next = n && n->jump ? cell_along(moves, cell, way, 1) : cell;
    return n ? n->cost : BOUGH_WALL;
}

int bough_grid_is_pending(const bough_grid_finder *finder, bough_cell cell)
{
    bool may_go_on = finder->task == FLOW_TASK
                         ? !is_field_current(finder)
                         : finder->task == RANGE_TASK && finder->stage != FINISHED;
    return may_go_on && is_passable(finder, cell) &&
           bough_grid_look_up(finder, cell, NULL) == BOUGH_WALL;
}
