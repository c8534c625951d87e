/* Goes back from the end to list a path's cells, and then forwards to price them and find the
 * turns. */
#include "grid/finder.h"

enum { LONGEST_PROGRESS = 8192 }; /* fuel: a longer path so far is not brought up to date */

static void trace_leg(bough_grid_finder *f, bough_cell *c, int way, int steps)
{
    uint32_t moves = f->grid->moves;
    bough_cell *cells = cells_in(&f->trail) + f->trail.count;
    bough_cell back = cell_along(moves, *c, way, -1);
    bough_cell stride = {back.x - c->x, back.y - c->y}; /* on hexagons, a leg is one step */
    for (int i = 0; i < steps; i++)
        cells[i] = *c = (bough_cell){c->x + stride.x, c->y + stride.y};
    f->trail.count += (uint32_t)steps;
}

/* Returns true once the trail has reached the start. */
static bool extend_trail(bough_grid_finder *f)
{
    if (f->trail.count == 0)
        append_cell(f, &f->trail, f->attempt.best);
    while (f->fuel > 0) {
        bough_cell c = cells_in(&f->trail)[f->trail.count - 1];
        grid_node n = f->nodes[cell_index(f->grid, c)];
        int run = n.jump & LONGEST_RUN, sweep = n.jump >> RUN_BITS;
        if (!n.jump)
            return true;
        if (!make_room_for_cells(f, &f->trail, f->trail.count + (size_t)(run + sweep)))
            return false;
        trace_leg(f, &c, n.ways & WAY_MASK, run);
        trace_leg(f, &c, n.ways >> SWEEP_WAY_SHIFT & WAY_MASK, sweep);
        f->fuel -= 1 + (run + sweep) / 8;
    }
    return false;
}

static void restart_pricing(bough_grid_finder *f)
{
    f->path.cell_count = f->waypoints.count = 0;
    f->path.cost = f->path.waypoint_cost = 0;
    f->history.route_is_touched = false;
}

/* The trail becomes the route, or fills the gap in it. */
static void lay_trail(bough_grid_finder *f)
{
    grid_history *h = &f->history;
    uint32_t before = h->gap_last ? h->gap_first : 0;
    uint32_t after = h->gap_last ? f->cells.count - h->gap_last - 1 : 0;
    uint32_t count = f->trail.count;
    if (!make_room_for_cells(f, &f->cells, (size_t)before + count + after))
        return;
    bough_cell *cells = cells_in(&f->cells) + before;
    const bough_cell *trail = cells_in(&f->trail);
    if (after)
        memmove(cells + count, cells_in(&f->cells) + h->gap_last + 1, sizeof *cells * after);
    for (uint32_t i = 0; i < count; i++)
        cells[i] = trail[count - 1 - i];
    f->cells.count = before + count + after;
    h->gap_last = 0;
    restart_pricing(f);
}

void bough_trace_route(bough_grid_finder *f)
{
    if (!extend_trail(f))
        return;
    lay_trail(f);
    f->stage = PRICING;
}

static bool is_same_step(const bough_grid *g, const bough_cell three[3])
{
    if (is_hexagonal(g))
        return way_between(g->moves, three[0], three[1]) ==
               way_between(g->moves, three[1], three[2]);
    return three[0].x + three[2].x == 2 * three[1].x && three[0].y + three[2].y == 2 * three[1].y;
}

/* Prices up to `most` more cells, and ends the waypoints there. A line between two cells' middles
 * lies half in each. Returns false at a step that has been closed. */
static bool price_cells(bough_grid_finder *f, uint32_t most)
{
    const bough_grid *g = f->grid;
    bough_grid_path *p = &f->path;
    const bough_cell *cells = cells_in(&f->cells);
    uint32_t i = p->cell_count, end = (uint32_t)min_u64((uint64_t)i + most, f->cells.count);
    double cost = 0, cost_behind = 0;
    bool is_square = !is_hexagonal(g), checks = f->history.is_touched;
    float behind = end ? price_at(f, cells[i - (i > 0)]) : INFINITY;
    if (i == 0 && behind < INFINITY)
        append_cell(f, &f->waypoints, cells[i++]);
    for (; i > 0 && i < end; i++) {
        bough_cell from = cells[i - 1], to = cells[i];
        float price = price_at(f, to);
        if (checks &&
            (price == INFINITY || !clears_corners(f, from, way_between(g->moves, from, to))))
            break;
        double length = is_square && from.x != to.x && from.y != to.y ? DIAGONAL_LENGTH : 1;
        cost += length * price;
        cost_behind += length * behind;
        behind = price;
        if (i > 1 && !is_same_step(g, &cells[i - 2]))
            append_cell(f, &f->waypoints, from);
    }
    p->cost += cost;
    p->waypoint_cost += (cost + cost_behind) / 2;
    p->cell_count = i;
    p->waypoint_count = f->waypoints.count + (i > 1);
    if (i > 1 && make_room_for_cells(f, &f->waypoints, p->waypoint_count))
        cells_in(&f->waypoints)[f->waypoints.count] = cells[i - 1];
    return i == end;
}

void bough_reprice_route(bough_grid_finder *f)
{
    restart_pricing(f);
    price_cells(f, UINT32_MAX);
}

/* A route that changes keep touching is priced all at once, or it might never be whole. */
void bough_price_route(bough_grid_finder *f)
{
    bough_grid_path *p = &f->path;
    bool is_open = true;
    if (f->history.route_is_touched || (f->history.is_touched && p->cell_count == 0)) {
        bough_reprice_route(f);
        is_open = p->cell_count == f->cells.count;
    } else {
        price_cells(f, (uint32_t)(1 + 4 * SLICE_FUEL / price_fuel(f)));
    }
    if (!is_open) {
        bough_mend_route(f);
    } else if (p->cost > f->cost_limit && f->history.is_touched) {
        if (!bough_restart_if_able(f))
            f->stage = FINISHED;
    } else if (p->cell_count == f->cells.count) {
        p->ending = f->nearest.rounds ? BOUGH_PATH_UNREACHABLE : BOUGH_PATH_FOUND;
        f->stage = FINISHED;
        if (f->query.flags & BOUGH_GRID_SMOOTH && p->waypoint_count > 2)
            bough_begin_smoothing(f);
    }
}

void bough_report_progress(bough_grid_finder *f)
{
    bool has_moved = f->stage == EXPANDING && !f->history.gap_last &&
                     !is_same_cell(f->attempt.best, f->traced) && closed_node(f, f->attempt.best);
    if (has_moved) {
        f->fuel = LONGEST_PROGRESS;
        f->trail.count = 0;
        f->traced = f->attempt.best;
        has_moved = extend_trail(f) && (uint64_t)f->trail.count * (uint64_t)price_fuel(f) <
                                           8 * (uint64_t)LONGEST_PROGRESS;
    }
    if (has_moved)
        lay_trail(f);
    if (has_moved || (f->history.route_is_touched && f->stage != SMOOTHING))
        bough_reprice_route(f);
}
