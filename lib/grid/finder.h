/* The inside of a finder, and the loop that all its searches share. */
#ifndef LIB_GRID_FINDER_H
#define LIB_GRID_FINDER_H

#include "grid/grid.h"
#include "grid/open_list.h"

#include <stdlib.h>

/* The root of 2, cut to 30 binary places. Sums of it are then exact, so equal paths tie exactly. */
static const double diagonal_length = 1518500250.0 / (1 << 30);

/* A node's mark: the way by which it was entered, whether it is closed, and the query's stamp. */
enum { WAY_BITS = 7, CELL_CLOSED = 8, STAMP_STEP = 16 };
enum { FEW_GOALS = 8 };

/* A jump is a sweep, and then a straight run. */
enum { RUN_BITS = 14 };

typedef struct PACKED_BY_FOURS grid_node {
    double cost; /* 0 only at a start */
    uint16_t mark;
    uint16_t jump; /* the length of its run; above that, the way of its sweep modulo 4 */
} grid_node;

typedef enum grid_task { NO_TASK, PATH, FLOW, RANGE } grid_task;
typedef enum outcome { GRID_PAUSED, ARRIVED, GRID_EXHAUSTED, OUT_OF_MEMORY } outcome;

struct bough_grid_finder {
    bough_grid *grid;
    budget memory;
    grid_node *nodes;
    uint8_t *goal_bits;
    bool *has_goal[2]; /* of each row, and of each column */
    uint16_t stamp;
    open_list open;

    grid_task task;
    bough_grid_query query; /* whose `goals` are the finder's own */
    buffer goals;
    uint64_t version; /* of the grid, when the search began */
    layer *layer;
    int growth;
    bool jumps;
    double cost_limit;

    /* Those that are marked: the goals, or the cell that stands in for them. */
    const bough_cell *aims;
    uint32_t aim_count;
    area aim_area;
    bough_cell stand_in;

    uint64_t stop_at;          /* expansions */
    uint64_t check_regions_at; /* likewise */
    bool is_cut_off, is_out_of_memory;
    int answer; /* of `on_expand`, in this call */
    bough_cell end;

    bough_grid_path path;
    buffer cells, waypoints, costs_so_far;
};

static inline uint32_t cell_place(bough_cell c)
{
    return (uint32_t)c.y << 16 | (uint32_t)c.x;
}

static inline bough_cell cell_at(uint32_t place)
{
    return (bough_cell){(int32_t)(place & 0xffff), (int32_t)(place >> 16)};
}

static inline grid_node *node_of(const bough_grid_finder *f, bough_cell c)
{
    return &f->nodes[cell_index(f->grid, c)];
}

static inline bool is_cell_closed(const bough_grid_finder *f, bough_cell c)
{
    return (node_of(f, c)->mark & ~WAY_BITS) == (f->stamp | CELL_CLOSED);
}

static inline bough_cell step_back(const bough_grid *g, bough_cell c, int way)
{
    return is_hexagonal(g) ? hexagon_step(c, (way + HEXAGON_WAYS / 2) % HEXAGON_WAYS)
                           : square_step(c, way, -1);
}

static inline bool is_aim(const bough_grid_finder *f, bough_cell c)
{
    return UNLIKELY(f->has_goal[0][c.y]) &&
           f->goal_bits[cell_index(f->grid, c) / 8] >> cell_index(f->grid, c) % 8 & 1;
}

static inline double entry_cost(const bough_grid_finder *f, bough_cell c)
{
    return f->growth ? bough_dearest_covered(f->grid, c, f->growth)
                     : f->grid->costs[cell_index(f->grid, c)];
}

/* Of the shortest way to the nearest cell of an area, if nothing were in it. */
static ALWAYS_INLINE double length_to(uint32_t moves, bough_cell c, bough_cell first,
                                      bough_cell last)
{
    int across = max_int(max_int(first.x - c.x, c.x - last.x), 0);
    int down = max_int(max_int(first.y - c.y, c.y - last.y), 0);
    if (moves == BOUGH_GRID_FOUR)
        return across + down;
    if (moves != BOUGH_GRID_HEXAGONAL)
        return across + down + (diagonal_length - 2) * min_int(across, down);
    int own = 2 * c.x + (c.y & 1);
    int is_one_row = first.y == last.y;
    int half_cells = max_int(2 * first.x + (first.y & is_one_row) - own,
                             own - 2 * last.x - (is_one_row ? last.y & 1 : 1));
    return down + max_int(half_cells - down, 0) / 2.0;
}

static ALWAYS_INLINE double length_to_aims(const bough_grid_finder *f, uint32_t moves, bough_cell c)
{
    if (!UNLIKELY(f->aim_count > 1 && f->aim_count <= FEW_GOALS))
        return length_to(moves, c, f->aim_area.first, f->aim_area.last);
    double least = INFINITY;
    for (const bough_cell *aim = f->aims; aim < f->aims + f->aim_count; aim++)
        least = fmin(least, length_to(moves, c, *aim, *aim));
    return least;
}

static ALWAYS_INLINE bool is_improved_by(const bough_grid_finder *f, const grid_node *n,
                                         double cost)
{
    unsigned standing = (n->mark ^ f->stamp) & ~(unsigned)WAY_BITS;
    return (standing >= STAMP_STEP) | ((standing == 0) & (cost < n->cost));
}

static ALWAYS_INLINE void open_cell(bough_grid_finder *f, bough_cell c, grid_node n,
                                    double priority)
{
    if (UNLIKELY(priority > f->cost_limit)) {
        f->is_cut_off = true;
        return;
    }
    n.mark |= f->stamp;
    *node_of(f, c) = n;
    if (UNLIKELY(!open_push(&f->open, &f->memory, cell_place(c), priority))) {
        f->is_out_of_memory = true;
        f->stop_at = 0;
    }
}

typedef void expansion(bough_grid_finder *f, bough_cell c, grid_node n);

/* In finder.c: tells the caller of an expansion, and heeds the answer. */
void bough_announce_cell(bough_grid_finder *f, bough_cell c);

/* A*, or without an estimate Dijkstra's algorithm. A cell that was found again by a better way is
 * simply pushed again, and its old entry is dropped when it comes out. */
static ALWAYS_INLINE outcome search_by(bough_grid_finder *f, expansion *expand)
{
    for (uint32_t place; f->path.expanded < f->stop_at;) {
        if (!open_pop(&f->open, &place))
            return GRID_EXHAUSTED;
        bough_cell c = cell_at(place);
        grid_node *n = node_of(f, c);
        if (n->mark & CELL_CLOSED)
            continue;
        n->mark |= CELL_CLOSED;
        if (is_aim(f, c)) {
            f->end = c;
            return ARRIVED;
        }
        f->path.expanded++;
        if (UNLIKELY(f->query.on_expand))
            bough_announce_cell(f, c);
        expand(f, c, *n);
    }
    return f->is_out_of_memory ? OUT_OF_MEMORY : GRID_PAUSED;
}

/* In steps.c and jumps.c. Each goes on until `stop_at`. */
outcome bough_search_by_steps(bough_grid_finder *f);
outcome bough_search_by_jumps(bough_grid_finder *f);

/* In begin.c. Both are false when memory runs out. */
bool bough_begin_grid_search(bough_grid_finder *f);

/* If no goal is in the start's region, ends the search or aims it at a stand-in. */
bool bough_check_regions(bough_grid_finder *f);

/* Unmarks the aims, before their memory changes. */
void bough_forget_aims(bough_grid_finder *f);

/* In route.c and smooth.c. The first fills in the path that ends at `end`, and the second replaces
 * its waypoints. False when memory runs out. */
bool bough_trace_route(bough_grid_finder *f);
bool bough_smooth_route(bough_grid_finder *f);

#endif
