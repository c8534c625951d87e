/* Goes from each cell to its neighbours, which works with any costs and any shape. */
#include "grid/finder.h"

static void list_in_range(bough_grid_finder *f, bough_cell c)
{
    if (buffer_fit(&f->memory, &f->cells, sizeof c * (f->path.cell_count + 1))) {
        ((bough_cell *)f->cells.data)[f->path.cell_count++] = c;
    } else {
        f->is_out_of_memory = true;
        f->stop_at = 0;
    }
}

/* A flow field grows from the goals, so its units will enter the cell that it comes from. */
static ALWAYS_INLINE void step_to(bough_grid_finder *f, uint32_t moves, bough_cell from,
                                  double cost, int way)
{
    bool hexagons = moves == BOUGH_GRID_HEXAGONAL;
    bough_cell to = hexagons ? hexagon_step(from, way) : square_step(from, way, 1);
    double length = hexagons || way < STRAIGHT_WAYS ? 1 : diagonal_length;
    cost += length * entry_cost(f, f->task == FLOW ? from : to);
    if (!is_improved_by(f, node_of(f, to), cost))
        return;
    double estimate = f->task == PATH ? f->grid->least_cost * length_to_aims(f, moves, to) : 0;
    open_cell(f, to, (grid_node){cost, (uint16_t)way, 0}, cost + estimate);
}

static ALWAYS_INLINE void expand_square(bough_grid_finder *f, bough_cell c, grid_node n)
{
    uint32_t moves = f->grid->moves == BOUGH_GRID_FOUR ? BOUGH_GRID_FOUR : BOUGH_GRID_EIGHT;
    bool open[STRAIGHT_WAYS];
    if (f->task == RANGE)
        list_in_range(f, c);
    UNROLLED
    for (int way = 0; way < STRAIGHT_WAYS; way++)
        if ((open[way] = is_open(f->layer, square_step(c, way, 1))))
            step_to(f, moves, c, n.cost, way);
    if (moves == BOUGH_GRID_FOUR)
        return;
    UNROLLED
    for (int way = 0; way < STRAIGHT_WAYS; way++)
        if (may_pass(f->grid->moves, open[way], open[(way + 1) % STRAIGHT_WAYS]) &&
            is_open(f->layer, square_step(c, STRAIGHT_WAYS + way, 1)))
            step_to(f, moves, c, n.cost, STRAIGHT_WAYS + way);
}

static ALWAYS_INLINE void expand_hexagon(bough_grid_finder *f, bough_cell c, grid_node n)
{
    if (f->task == RANGE)
        list_in_range(f, c);
    for (int way = 0; way < HEXAGON_WAYS; way++)
        if (is_open(f->layer, hexagon_step(c, way)))
            step_to(f, BOUGH_GRID_HEXAGONAL, c, n.cost, way);
}

outcome bough_search_by_steps(bough_grid_finder *f)
{
    return is_hexagonal(f->grid) ? search_by(f, expand_hexagon) : search_by(f, expand_square);
}
