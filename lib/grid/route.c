/* Goes back from the end, leg by straight leg, and lists the cells and the turns on the way. */
#include "grid/finder.h"

static const double root_of_two = 1.4142135623730951;

typedef struct leg {
    int way, steps;
} leg;

/* Lengths add up exactly, so a sweep began where a closed cell has just the cost that is left. */
static leg sweep_before(const bough_grid_finder *f, bough_cell end, leg last)
{
    bool is_diagonal = f->grid->moves != BOUGH_GRID_FOUR;
    bough_cell c = square_step(end, last.way, -last.steps);
    double cost = node_of(f, end)->cost - last.steps;
    leg l = {(node_of(f, end)->jump >> RUN_BITS) + is_diagonal * STRAIGHT_WAYS, 0};
    for (; is_same_cell(c, end) || !is_cell_closed(f, c) || node_of(f, c)->cost != cost;
         l.steps++) {
        c = square_step(c, l.way, -1);
        cost -= is_diagonal ? diagonal_length : 1;
    }
    return l;
}

/* The last first. Either may have no steps. */
static void legs_into(const bough_grid_finder *f, bough_cell c, leg legs[2])
{
    grid_node n = *node_of(f, c);
    legs[0] = (leg){n.mark & WAY_BITS, f->jumps ? n.jump % (1 << RUN_BITS) : 1};
    legs[1] = f->jumps ? sweep_before(f, c, legs[0]) : (leg){0};
}

/* A line between two cells' middles lies half in each. */
static void add_costs(bough_grid_finder *f, leg l, bough_cell from, bough_cell to)
{
    double length = l.steps * (l.way < STRAIGHT_WAYS || is_hexagonal(f->grid) ? 1 : root_of_two);
    f->path.cost += length * entry_cost(f, to);
    f->path.waypoint_cost += length * (entry_cost(f, from) + entry_cost(f, to)) / 2;
}

/* Both lists grow from the end of the path. */
static bool go_back(bough_grid_finder *f, leg l, bough_cell *c, int *last_way)
{
    bough_grid_path *p = &f->path;
    bough_cell end = *c;
    if (!buffer_fit(&f->memory, &f->cells, sizeof *c * (p->cell_count + (size_t)l.steps + 1)) ||
        !buffer_fit(&f->memory, &f->waypoints, sizeof *c * (p->waypoint_count + 2)))
        return false;
    if (l.steps == 0)
        return true;
    if (l.way != *last_way)
        ((bough_cell *)f->waypoints.data)[p->waypoint_count++] = end;
    bough_cell *cells = (bough_cell *)f->cells.data + p->cell_count;
    for (int i = 0; i < l.steps; i++)
        cells[i] = square_step(end, l.way, -i);
    p->cell_count += (uint32_t)l.steps;
    *c = step_back(f->grid, cells[l.steps - 1], *last_way = l.way);
    add_costs(f, l, *c, end);
    return true;
}

static void finish_list(bough_cell *cells, uint32_t *count, bough_cell start)
{
    cells[(*count)++] = start;
    for (bough_cell *low = cells, *high = cells + *count - 1; low < high; low++, high--) {
        bough_cell swapped = *low;
        *low = *high;
        *high = swapped;
    }
}

bool bough_trace_route(bough_grid_finder *f)
{
    bough_cell c = f->end;
    int last_way = -1;
    if (!go_back(f, (leg){0}, &c, &last_way))
        return false;
    for (leg legs[2]; node_of(f, c)->cost > 0;) {
        legs_into(f, c, legs);
        if (!go_back(f, legs[0], &c, &last_way) || !go_back(f, legs[1], &c, &last_way))
            return false;
    }
    finish_list(f->cells.data, &f->path.cell_count, c);
    finish_list(f->waypoints.data, &f->path.waypoint_count, c);
    return !(f->query.flags & BOUGH_GRID_SMOOTH) || bough_smooth_route(f);
}
