/* Goes from each cell to its neighbours, which works with any costs and any shape. */
#include "grid/expand.h"

void bough_open_cell(bough_grid_finder *f, bough_cell c, double cost, unsigned jump, unsigned ways)
{
    size_t index = cell_index(f->grid, c);
    double priority =
        f->task == PATH_TASK ? cost + estimate_from(f, f->grid->moves, c, index) : cost;
    if (UNLIKELY(priority > f->cost_limit)) {
        f->attempt.is_cut_off = true;
        return;
    }
    uint64_t *word = &f->seen[index / 32];
    *word = (*word >> 32 == (uint32_t)f->stamp ? *word : f->stamp << 32) | (uint64_t)1
                                                                               << index % 32;
    grid_node *n = &f->nodes[index];
    n->cost = cost;
    n->jump = (uint16_t)jump;
    n->ways = (uint8_t)ways;
    if (UNLIKELY(!open_push(&f->open, &f->memory, packed_cell(c), priority)))
        run_out_of_memory(f);
}

void bough_watch_expansion(bough_grid_finder *f, bough_cell c, double cost)
{
    if (f->task != FLOW_TASK)
        bough_note_looking(f, (area){c, c});
    double left =
        f->task == PATH_TASK ? estimate_from(f, f->grid->moves, c, cell_index(f->grid, c)) : 0;
    if (left < f->attempt.best_estimate) {
        f->attempt.best_estimate = left;
        f->attempt.best = c;
    }
    if (f->query.on_expand && (f->answer = f->query.on_expand(f->query.user, c, cost)))
        f->stop_at = 0;
}

/* Costs that tie may differ by rounding, and the list must be in order all the same. */
static void list_in_range(bough_grid_finder *f, bough_cell c)
{
    grid_node *n = closed_node(f, c);
    if (f->cells.count)
        n->cost = higher_of(n->cost, closed_node(f, cells_in(&f->cells)[f->cells.count - 1])->cost);
    append_cell(f, &f->cells, c);
}

/* Each shape gets code of its own, with aims and without. */
#define STEPS(name, moves)                                                                     \
    static ALWAYS_INLINE void name##_to_aims(bough_grid_finder *f, bough_cell c, grid_node n)  \
    {                                                                                          \
        step_to_neighbours(f, moves, true, c, n.cost);                                         \
    }                                                                                          \
    static ALWAYS_INLINE void name##_outwards(bough_grid_finder *f, bough_cell c, grid_node n) \
    {                                                                                          \
        if (f->task == RANGE_TASK)                                                             \
            list_in_range(f, c);                                                               \
        step_to_neighbours(f, moves, false, c, n.cost);                                        \
    }                                                                                          \
    static void name(bough_grid_finder *f)                                                     \
    {                                                                                          \
        if (f->task == PATH_TASK)                                                              \
            expand_cells(f, true, name##_to_aims);                                             \
        else                                                                                   \
            expand_cells(f, false, name##_outwards);                                           \
    }
STEPS(step_four_ways, BOUGH_GRID_FOUR)
STEPS(step_six_ways, BOUGH_GRID_HEXAGONAL)
STEPS(step_eight_ways, BOUGH_GRID_EIGHT)

void bough_expand_by_steps(bough_grid_finder *f)
{
    int ways = ways_of(f->grid->moves);
    (ways == STRAIGHT_WAYS  ? step_four_ways
     : ways == HEXAGON_WAYS ? step_six_ways
                            : step_eight_ways)(f);
}
