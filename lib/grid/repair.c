/* Repairs a flow field after changes (Ramalingam and Reps, 1996).
 *
 * First the cells whose way has got dearer lose it, and so do those that led through them. Then
 * each of those, and each near a change, takes the best way that a neighbour offers, and Dijkstra's
 * algorithm spreads what has improved. Changes that come meanwhile wait for the next round. */
#include "grid/expand.h"

enum { ROUNDS_OF_REPAIR = 2 }; /* after which the field counts as whole, though changes go on */

double bough_link_cost(const bough_grid_finder *f, bough_cell c, int way)
{
    uint32_t moves = f->grid->moves;
    bough_cell next = cell_along(moves, c, way, 1);
    float own = price_at(f, c), other = price_at(f, next);
    if (own == INFINITY || other == INFINITY || !clears_corners(f, c, way))
        return INFINITY;
    return step_length(moves, way) * (f->task == FLOW_TASK ? other : own);
}

/* The best way that a closed neighbour offers, among those that cost less than `below`. */
static grid_node best_offer(bough_grid_finder *f, bough_cell c, double below)
{
    uint32_t moves = f->grid->moves;
    grid_node best = {.cost = INFINITY};
    f->fuel -= EXPANSION_FUEL * price_fuel(f);
    if (is_aim(f, c) && is_passable(f, c))
        return (grid_node){0};
    for (int way = 0; way < ways_of(moves); way++) {
        const grid_node *n = closed_node(f, cell_along(moves, c, way, 1));
        double cost = n && n->cost < below && n->cost < best.cost
                          ? n->cost + bough_link_cost(f, c, way)
                          : INFINITY;
        if (cost < best.cost)
            best = (grid_node){cost, 1, (uint8_t)opposite_way(moves, way)};
    }
    return best;
}

/* On a grid, another neighbour often offers just as good a way. */
static void check_way(bough_grid_finder *f, bough_cell c)
{
    uint32_t moves = f->grid->moves;
    grid_node *n = closed_node(f, c);
    if (!n)
        return;
    grid_node offer = best_offer(f, c, n->cost);
    if (offer.cost * CLEARLY_LESS <= n->cost) {
        n->jump = offer.jump;
        n->ways = offer.ways | CELL_CLOSED;
        return;
    }
    f->seen[cell_index(f->grid, c) / 32] &= ~((uint64_t)1 << cell_index(f->grid, c) % 32);
    append_cell(f, &f->pulled, c);
    for (int way = 0; way < ways_of(moves); way++) {
        const grid_node *child = closed_node(f, cell_along(moves, c, way, 1));
        if (child && child->jump && (child->ways & WAY_MASK) == way)
            append_cell(f, &f->trail, cell_along(moves, c, way, 1));
    }
}

static bool has_neighbours_in_field(const bough_grid_finder *f, bough_cell c)
{
    for (int way = 0; way < ways_of(f->grid->moves); way++)
        if (closed_node(f, cell_along(f->grid->moves, c, way, 1)))
            return true;
    return false;
}

static void take_in_change(bough_grid_finder *f)
{
    area a = bough_next_change(&f->grid->changes, &f->history.changes);
    a = within_map(f->grid, widened(a, f->unit.growth + 1));
    for (bough_cell c = a.first; c.y <= a.last.y; c.y++)
        for (c.x = a.first.x; c.x <= a.last.x; c.x++, f->fuel -= 2)
            if (is_aim(f, c) || has_neighbours_in_field(f, c)) {
                append_cell(f, &f->trail, c);
                append_cell(f, &f->pulled, c);
            }
}

static bool has_open_goal(const bough_grid_finder *f)
{
    for (uint32_t i = 0; i < f->goals.count; i++)
        if (closed_node(f, f->query.goals[i]))
            return true;
    return false;
}

void bough_begin_repair(bough_grid_finder *f)
{
    grid_history *h = &f->history;
    h->is_touched = has_changes(&f->grid->changes, &h->changes);
    if (h->is_touched && h->restarts++ < ROUNDS_OF_REPAIR) {
        f->trail.count = f->pulled.count = 0;
        h->round_ends_at = f->grid->changes.version;
        f->stage = RAISING;
        return;
    }
    h->restarts = 0;
    f->path.ending = has_open_goal(f) ? BOUGH_PATH_FOUND : BOUGH_PATH_UNREACHABLE;
    f->stage = FINISHED;
}

void bough_raise_costs(bough_grid_finder *f)
{
    for (; f->fuel > 0 && f->stage == RAISING; f->fuel--)
        if (f->trail.count)
            check_way(f, cells_in(&f->trail)[--f->trail.count]);
        else if (f->history.changes.version < f->history.round_ends_at)
            take_in_change(f);
        else
            f->stage = LOWERING;
}

void bough_lower_costs(bough_grid_finder *f)
{
    while (f->fuel > 0 && f->pulled.count) {
        bough_cell c = cells_in(&f->pulled)[--f->pulled.count];
        grid_node offer = best_offer(f, c, INFINITY);
        if (offer.cost < INFINITY)
            relax(f, false, c, offer);
    }
    if (!f->pulled.count)
        f->stage = EXPANDING;
}
