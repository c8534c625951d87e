/* Follows the parents back from the end, and lists the cells and turns on the way. */
#include "grid/finder.h"

static const double root_of_two = 1.4142135623730951;

static int sign_of(int number)
{
    return (number > 0) - (number < 0);
}

static bough_cell parent_of(const bough_grid_finder *f, bough_cell c)
{
    return cell_at(node_of(f, c)->parent);
}

static int steps_between(const bough_grid_finder *f, bough_cell a, bough_cell b)
{
    int across = abs(a.x - b.x);
    int down = abs(a.y - b.y);
    return f->grid->moves == BOUGH_GRID_FOUR ? across + down : max_int(across, down);
}

/* A jump goes diagonally first, or with four neighbours vertically. */
static void write_steps(const bough_grid_finder *f, bough_cell from, bough_cell to, bough_cell *out)
{
    while (!is_same_cell(from, to)) {
        from.x += f->grid->moves == BOUGH_GRID_FOUR && from.y != to.y ? 0 : sign_of(to.x - from.x);
        from.y += sign_of(to.y - from.y);
        *out++ = from;
    }
}

static bool list_cells(bough_grid_finder *f)
{
    size_t count = 1;
    for (bough_cell c = f->end; !is_same_cell(c, f->query.start); c = parent_of(f, c))
        count += (size_t)steps_between(f, c, parent_of(f, c));
    if (!buffer_fit(&f->memory, &f->cells, sizeof(bough_cell) * count))
        return false;
    bough_cell *out = (bough_cell *)f->cells.data + count;
    for (bough_cell c = f->end; !is_same_cell(c, f->query.start); c = parent_of(f, c))
        write_steps(f, parent_of(f, c), c, out -= steps_between(f, c, parent_of(f, c)));
    out[-1] = f->query.start;
    f->path.cell_count = (uint32_t)count;
    return true;
}

/* In half cells across, so that a straight line of hexagons has equal steps. */
static bough_cell heading(const bough_grid *g, const bough_cell *step)
{
    int shift = is_hexagonal(g) ? (step[1].y & 1) - (step[0].y & 1) : 0;
    return (bough_cell){2 * (step[1].x - step[0].x) + shift, step[1].y - step[0].y};
}

/* A line between two cells' middles lies half in each. */
static void add_up_costs(bough_grid_finder *f, double *so_far)
{
    const bough_cell *cells = f->cells.data;
    double cost = 0;
    double along = so_far[0] = 0;
    double left = entry_cost(f, cells[0]);
    for (uint32_t i = 1; i < f->path.cell_count; i++) {
        bool is_diagonal = cells[i].x != cells[i - 1].x && cells[i].y != cells[i - 1].y;
        double length = is_diagonal && !is_hexagonal(f->grid) ? root_of_two : 1;
        double entered = f->jumps ? left : entry_cost(f, cells[i]);
        cost += length * entered;
        so_far[i] = along += length * (left + entered) / 2;
        left = entered;
    }
    f->path.cost = cost;
    f->path.waypoint_cost = along;
}

static void list_turns(bough_grid_finder *f)
{
    const bough_cell *cells = f->cells.data;
    bough_cell *out = f->waypoints.data;
    uint32_t last = f->path.cell_count - 1;
    for (uint32_t i = 0; i <= last; i++)
        if (i == 0 || i == last ||
            !is_same_cell(heading(f->grid, cells + i - 1), heading(f->grid, cells + i)))
            out[f->path.waypoint_count++] = cells[i];
}

bool bough_trace_route(bough_grid_finder *f)
{
    if (!list_cells(f) ||
        !buffer_fit(&f->memory, &f->waypoints, sizeof(bough_cell) * f->path.cell_count) ||
        !buffer_fit(&f->memory, &f->costs_so_far, sizeof(double) * f->path.cell_count))
        return false;
    add_up_costs(f, f->costs_so_far.data);
    (f->query.flags & BOUGH_GRID_SMOOTH ? bough_smooth_route : list_turns)(f);
    return true;
}
