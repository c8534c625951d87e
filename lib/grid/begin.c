/* Sets a search up, and decides what follows when it finds no way. */
#include "grid/expand.h"

enum {
    SHORT_PATH = 12,    /* cells */
    MOST_EXCLUSIONS = 8 /* of regions near a goal, before the start's own region is flooded */
};

static const double float_rounding = 1 + 2e-7;

static void mark_aims(bough_grid_finder *f, const cell_list *aims)
{
    mark_set *m = &f->aim_marks;
    clear_marks(m);
    if (!buffer_fit(&f->memory, &m->spans, 2 * sizeof(span) * aims->count)) {
        run_out_of_memory(f);
        return;
    }
    for (uint32_t i = 0; i < aims->count; i++) {
        bough_cell c = cells_in(aims)[i];
        add_span(m, 0, c.y, c.x, c.x, 0);
        add_span(m, 1, c.x, c.y, c.y, 0);
    }
}

/* The places from which the unit would cover a cell, in one row. They are a body turned round. */
static area places_covering(const bough_grid_finder *f, bough_cell c, int down)
{
    int back = is_hexagonal(f->grid) ? 0 : f->unit.growth;
    return within_map(f->grid, row_of_body(f->grid->moves, f->unit.growth,
                                           (bough_cell){c.x - back, c.y - back}, down));
}

static void mark_obstacle(bough_grid_finder *f, const bough_obstacle *o)
{
    const bough_grid *g = f->grid;
    int growth = f->unit.growth, top = top_of_body(g->moves, growth);
    if (f->task != FLOW_TASK && body_covers(g->moves, growth, f->query.start, o->cell))
        return;
    for (int down = top; down <= growth; down++) {
        area row = places_covering(f, o->cell, down);
        if (row.first.y == row.last.y && mark_within(&f->aim_marks, row) >= 0)
            return;
    }
    for (int down = top; down <= growth; down++) {
        area row = places_covering(f, o->cell, down);
        if (row.first.y == row.last.y)
            add_span(&f->obstacles, 0, row.first.y, row.first.x, row.last.x, (float)o->cost);
    }
    for (int x = max_int(o->cell.x - growth, 0); x <= o->cell.x; x++) /* only jumps read columns */
        add_span(&f->obstacles, 1, x, o->cell.y - growth, o->cell.y, (float)o->cost);
}

/* The usual case, which a crowd meets for each of its units in every query. */
static void mark_single_cells(bough_grid_finder *f)
{
    const bough_grid_query *q = &f->query;
    bough_cell start = f->task == FLOW_TASK ? *q->goals : q->start;
    for (const bough_obstacle *o = q->obstacles; o < q->obstacles + q->obstacle_count; o++)
        if (!is_same_cell(o->cell, start) && !is_aim(f, o->cell)) {
            add_span(&f->obstacles, 0, o->cell.y, o->cell.x, o->cell.x, (float)o->cost);
            add_span(&f->obstacles, 1, o->cell.x, o->cell.y, o->cell.y, (float)o->cost);
        }
}

void bough_mark_obstacles(bough_grid_finder *f)
{
    size_t count = (size_t)f->query.obstacle_count;
    clear_marks(&f->obstacles);
    if (count == 0)
        return;
    mark_aims(f, &f->goals);
    if (!buffer_fit(&f->memory, &f->obstacles.spans, 2 * sizeof(span) * count * f->query.unit_size))
        run_out_of_memory(f);
    else if (f->unit.growth == 0)
        mark_single_cells(f);
    else
        for (size_t i = 0; i < count; i++)
            mark_obstacle(f, &f->query.obstacles[i]);
}

/* A new stamp makes every node stale, without touching any. */
static void clear_search(bough_grid_finder *f)
{
    if ((uint32_t)++f->stamp == 0) {
        memset(f->seen, 0,
               sizeof *f->seen * ((size_t)f->grid->width * (size_t)f->grid->height / 32 + 1));
        f->stamp++;
    }
    open_clear(&f->open, usual_cost_of(&f->grid->classes));
    f->stage = EXPANDING;
}

static void start_from(bough_grid_finder *f, bough_cell c)
{
    if (is_passable(f, c))
        bough_open_cell(f, c, 0, 0, 0);
}

static bool take_up_layer(bough_grid_finder *f)
{
    if (!is_layer_ready(f->grid, f->layer) && !(f->layer = bough_refresh_layer(f->grid, f->unit)))
        return run_out_of_memory(f);
    return is_layer_ready(f->grid, f->layer);
}

void bough_take_up_aids(bough_grid_finder *f, uint64_t expansions)
{
    bool is_plain = f->query.flags & BOUGH_GRID_NO_JUMPS;
    f->attempt.is_short = false;
    f->jumps = take_up_layer(f) && !is_plain && !is_hexagonal(f->grid) && !f->history.avoids_jumps;
    if (!f->estimate.landmarks && !is_plain && f->aims.count)
        bough_adopt_landmarks(f, bough_ask_for_landmarks(f->grid, f->attempt.from, expansions));
}

void bough_begin_attempt(bough_grid_finder *f, bough_cell from)
{
    grid_attempt *a = &f->attempt;
    clear_search(f);
    *a = (grid_attempt){.from = from, .best = from, .best_estimate = INFINITY};
    f->jumps = false;
    f->chore_fuel = 0;
    f->traced = (bough_cell){-1, -1};
    mark_aims(f, &f->aims);
    bough_aim_estimate(f);
    start_from(f, from);
    a->is_short = length_to_aims(f, f->grid->moves, from) < SHORT_PATH && !f->query.on_expand;
    if (!a->is_short) {
        bough_take_up_aids(f, 0);
        bough_check_connection(f, 0);
    }
}

static void finish_without_path(bough_grid_finder *f, uint32_t ending)
{
    f->stage = FINISHED;
    f->path.ending = f->nearest.rounds ? BOUGH_PATH_UNREACHABLE : ending;
    f->path.cell_count = f->path.waypoint_count = 0;
    f->path.cost = f->path.waypoint_cost = 0;
}

static void flood_from_start(bough_grid_finder *f)
{
    f->attempt.has_flood = f->attempt.floods_from_aims = false;
    f->attempt.connection = NOT_KNOWN;
    f->nearest.rounds = max_int(f->nearest.rounds, MOST_EXCLUSIONS);
    f->stage = FLOODING;
}

/* No aim can be reached. A query for the nearest cell then aims at the nearest ones that are not
 * known to be out of reach. */
static void give_aims_up(bough_grid_finder *f)
{
    bool holds_start = f->attempt.has_flood && is_flooded(&f->flood, f->attempt.from);
    if (f->history.gap_last) {
        if (!bough_restart_if_able(f))
            f->stage = FINISHED;
    } else if (bough_restart_if_outdated(f)) {
        return;
    } else if (!(f->query.flags & BOUGH_GRID_NEAREST) || f->nearest.rounds > 2 * MOST_EXCLUSIONS) {
        finish_without_path(f, BOUGH_PATH_UNREACHABLE);
    } else if (!holds_start && f->aims.count &&
               (f->attempt.connection != SEPARATE || f->nearest.rounds >= MOST_EXCLUSIONS)) {
        f->nearest.rounds++;
        flood_from_start(f);
    } else {
        f->nearest = (nearest_scan){.rounds = f->nearest.rounds + 1, .distance = INT64_MAX};
        f->aims.count = 0;
        f->stage = AIMING;
    }
}

/* Jumps over a map that changed between them may have missed a way. */
static void explain_exhaustion(bough_grid_finder *f)
{
    if (f->attempt.is_cut_off && !f->history.gap_last) {
        if (!bough_restart_if_outdated(f))
            finish_without_path(f, BOUGH_PATH_LIMIT);
        return;
    }
    f->history.avoids_jumps = f->history.restarts > 1;
    if (!bough_restart_if_able(f))
        finish_without_path(f, BOUGH_PATH_LIMIT);
}

void bough_search_is_exhausted(bough_grid_finder *f)
{
    f->is_out_of_memory |= f->open.has_lost_cells;
    if (f->task == PATH_TASK && (f->attempt.is_cut_off || f->history.is_touched)) {
        f->stage = FLOODING;
    } else if (f->task == PATH_TASK) {
        give_aims_up(f);
    } else if (f->task == FLOW_TASK) {
        bough_begin_repair(f);
    } else {
        f->stage = FINISHED;
        f->path.ending = f->cells.count ? BOUGH_PATH_FOUND : BOUGH_PATH_UNREACHABLE;
    }
}

static uint32_t flooded_aims(const bough_grid_finder *f)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < f->aims.count; i++)
        count += is_flooded(&f->flood, cells_in(&f->aims)[i]);
    return count;
}

/* Takes up an earlier query's flood if it bears on this one. Otherwise it begins one, if there are
 * `words` to spend on it. */
static void begin_flood(bough_grid_finder *f, int words)
{
    grid_attempt *a = &f->attempt;
    flood *fill = &f->flood;
    bool from_start = f->nearest.rounds >= MOST_EXCLUSIONS && f->stage == FLOODING;
    if (fill->layer == f->layer && fill->version == f->grid->changes.version &&
        !f->obstacles.count &&
        (is_flooded(fill, a->from) || (!from_start && flooded_aims(f) == f->aims.count))) {
        a->has_flood = true;
    } else if (words) {
        bough_flood_restart(fill, f->layer);
        for (uint32_t i = 0; i < (from_start ? 1 : f->aims.count); i++)
            bough_flood_from(fill, &f->memory, from_start ? a->from : cells_in(&f->aims)[i]);
        fill->version = (from_start || f->aims.count == 1) && !f->obstacles.count
                            ? f->grid->changes.version
                            : 0;
        a->has_flood = true;
        a->floods_from_aims = !from_start;
    }
}

void bough_check_connection(bough_grid_finder *f, int words)
{
    grid_attempt *a = &f->attempt;
    if (a->connection == NOT_KNOWN &&
        (f->stage == FLOODING ? take_up_layer(f) : is_layer_ready(f->grid, f->layer))) {
        if (!a->has_flood)
            begin_flood(f, words);
        if (!a->has_flood)
            return;
        bough_flood_on(&f->flood, &f->memory, words);
        if (f->flood.is_out_of_memory)
            f->flood.version = run_out_of_memory(f);
        else if (is_flooded(&f->flood, a->from) && (a->floods_from_aims || flooded_aims(f)))
            a->connection = CONNECTED;
        else if (is_flood_complete(&f->flood))
            a->connection = SEPARATE;
    }
    if (a->connection == SEPARATE)
        give_aims_up(f);
    else if (a->connection == CONNECTED && f->stage == FLOODING)
        explain_exhaustion(f);
}

static void begin_path(bough_grid_finder *f)
{
    bough_cell start = f->query.start;
    f->aims.count = 0;
    f->nearest.rounds = 0;
    for (uint32_t i = 0; i < f->goals.count; i++) {
        bough_cell goal = f->query.goals[i];
        if (f->is_sliced)
            bough_note_looking(f, (area){goal, goal});
        if (is_passable(f, goal))
            append_cell(f, &f->aims, goal);
    }
    f->attempt = (grid_attempt){.from = start};
    if (!is_passable(f, start))
        finish_without_path(f, BOUGH_PATH_UNREACHABLE);
    else if (f->aims.count)
        bough_begin_attempt(f, start);
    else
        give_aims_up(f);
}

void bough_begin_grid_search(bough_grid_finder *f)
{
    grid_history *h = &f->history;
    *h = (grid_history){.changes = reader_from_now(&f->grid->changes),
                        .restarts = h->restarts,
                        .avoids_jumps = h->avoids_jumps};
    f->path = (bough_grid_path){.ending = BOUGH_PATH_LIMIT, .expanded = f->path.expanded};
    f->cost_limit = f->query.max_cost * float_rounding;
    f->cells.count = 0;
    f->jumps = false;
    clear_search(f);
    f->first_stamp = f->stamp;
    if (f->task == PATH_TASK) {
        begin_path(f);
        return;
    }
    mark_aims(f, &f->goals);
    for (uint32_t i = 0; i < (f->task == FLOW_TASK ? f->goals.count : 1); i++)
        start_from(f, f->task == FLOW_TASK ? f->query.goals[i] : f->query.start);
}
