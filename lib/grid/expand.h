/* The loop that all searches of a grid share, and the expansion of a cell by single steps. */
#ifndef LIB_GRID_EXPAND_H
#define LIB_GRID_EXPAND_H

#include "grid/finder.h"

enum { FEW_AIMS = 8 };

/* A way must be this much cheaper to count as better, so that rounding reopens nothing. */
#define CLEARLY_LESS (1 - 1e-12)

static ALWAYS_INLINE double length_to_aims(const bough_grid_finder *f, uint32_t moves, bough_cell c)
{
    if (!UNLIKELY(f->aims.count > 1 && f->aims.count <= FEW_AIMS))
        return length_to(moves, c, f->estimate.box);
    double least = INFINITY;
    for (uint32_t i = 0; i < f->aims.count; i++) {
        double length = length_to(moves, c, (area){cells_in(&f->aims)[i], cells_in(&f->aims)[i]});
        least = length < least ? length : least;
    }
    return least;
}

static ALWAYS_INLINE double higher_of(double a, double b)
{
    return a > b ? a : b;
}

static ALWAYS_INLINE double estimate_from(const bough_grid_finder *f, uint32_t moves, bough_cell c,
                                          size_t index)
{
    const grid_estimate *e = &f->estimate;
    double length = length_to_aims(f, moves, c);
    double bound = higher_of(length * e->least_cost, length * e->usual_cost - e->savings);
    if (!e->landmarks)
        return bound;
    const uint16_t *distances = e->landmarks->distances[index];
    int gap = 0;
    UNROLLED
    for (int i = 0; i < LANDMARKS; i++)
        gap = max_int(gap, max_int(e->least[i] - distances[i], distances[i] - e->most[i]));
    return higher_of(bound, gap * e->landmarks->quantum +
                                ((double)e->aim_cost - f->grid->costs[index]) / 2);
}

/* In steps.c. Gives a cell a new way, and puts it on the open list. */
void bough_open_cell(bough_grid_finder *f, bough_cell c, double cost, unsigned jump, unsigned ways);

/* A closed cell is opened again, since a cheap cell can make the estimate inconsistent. */
static ALWAYS_INLINE void relax(bough_grid_finder *f, bool has_aims, bough_cell c, grid_node n)
{
    size_t index = cell_index(f->grid, c);
    if (!is_seen(f, index) ||
        (n.cost < f->nodes[index].cost * CLEARLY_LESS &&
         (has_aims || f->task == FLOW_TASK || !(f->nodes[index].ways & CELL_CLOSED))))
        bough_open_cell(f, c, n.cost, n.jump, n.ways);
}

/* Returns the cell's own price. */
static ALWAYS_INLINE float read_prices_around(const bough_grid_finder *f, uint32_t moves,
                                              bough_cell c, float prices[SQUARE_WAYS])
{
    const bough_grid *g = f->grid;
    bool is_plain = !(f->unit.growth | g->has_terrains | (int)f->obstacles.count) && c.x > 0 &&
                    c.y > 0 && c.x < g->width - 1 && c.y < g->height - 1;
    if (!is_plain) {
        for (int way = 0; way < ways_of(moves); way++)
            prices[way] = price_at(f, cell_along(moves, c, way, 1));
        return price_at(f, c);
    }
    UNROLLED
    for (int way = 0; way < ways_of(moves); way++)
        prices[way] = g->costs[cell_index(g, cell_along(moves, c, way, 1))];
    return g->costs[cell_index(g, c)];
}

/* A flow field grows from the goals, so its units will enter the cell that it comes from. */
static ALWAYS_INLINE void step_to_neighbours(bough_grid_finder *f, uint32_t moves, bool has_aims,
                                             bough_cell c, double cost)
{
    float prices[SQUARE_WAYS] = {0};
    float own = read_prices_around(f, moves, c, prices);
    bool pays_for_own = !has_aims && f->task == FLOW_TASK;
    f->fuel -= ways_of(moves) * (price_fuel(f) - 1);
    if (UNLIKELY(own == INFINITY)) /* since it was opened */
        return;
    UNROLLED
    for (int way = 0; way < ways_of(moves); way++)
        if (prices[way] < INFINITY &&
            (!is_diagonal(moves, way) || may_pass(f->grid->moves, prices[way % 4] < INFINITY,
                                                  prices[(way + 1) % 4] < INFINITY)))
            relax(f, has_aims, cell_along(moves, c, way, 1),
                  (grid_node){cost + step_length(moves, way) * (pays_for_own ? own : prices[way]),
                              1, (uint8_t)way});
}

typedef void expansion(bough_grid_finder *f, bough_cell c, grid_node n);

/* In steps.c: what only a search that can pause does at an expansion. */
void bough_watch_expansion(bough_grid_finder *f, bough_cell c, double cost);

/* A*, or without aims Dijkstra's algorithm. A cell that was found again by a better way is simply
 * pushed again, and its old entry is dropped when it comes out. */
static ALWAYS_INLINE void expand_cells(bough_grid_finder *f, bool has_aims, expansion *expand)
{
    for (uint32_t place; f->fuel > 0 && f->path.expanded < f->stop_at; f->fuel -= 4) {
        if (!open_pop(&f->open, &f->memory, &place)) {
            bough_search_is_exhausted(f);
            return;
        }
        bough_cell c = unpacked_cell(place);
        grid_node *n = &f->nodes[cell_index(f->grid, c)];
        if (n->ways & CELL_CLOSED)
            continue;
        grid_node taken = {n->cost, n->jump, n->ways};
        n->ways |= CELL_CLOSED;
        if (has_aims && is_aim(f, c)) {
            f->attempt.best = c;
            f->trail.count = 0;
            f->stage = TRACING;
            return;
        }
        f->path.expanded++;
        f->fuel -= EXPANSION_FUEL - 4;
        if (UNLIKELY(f->is_sliced))
            bough_watch_expansion(f, c, n->cost);
        expand(f, c, taken);
    }
}

#endif
