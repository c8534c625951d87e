/* The inside of a finder. A query passes through stages, each of which works in short slices, so
 * that it can be paused anywhere. */
#ifndef LIB_GRID_FINDER_H
#define LIB_GRID_FINDER_H

#include "grid/flood.h"
#include "grid/landmarks.h"

typedef enum grid_task { NO_TASK, PATH_TASK, FLOW_TASK, RANGE_TASK } grid_task;

typedef enum grid_stage {
    EXPANDING,
    FLOODING, /* alone, since the search has nothing left */
    AIMING,   /* at the nearest cells that may be reached */
    TRACING,
    PRICING,
    SMOOTHING,
    RAISING, /* these two repair a flow field */
    LOWERING,
    FINISHED
} grid_stage;

/* The work of one slice, in units of a few nanoseconds. */
enum { SLICE_FUEL = 1024, EXPANSION_FUEL = 16 };

/* The way to a node is a sweep, and then a straight run. A step is a run of 1. */
typedef struct PACKED grid_node {
    double cost;
    uint16_t jump; /* the length of the run, and above it that of the sweep */
    uint8_t ways;  /* the last one taken, then the sweep's, and CELL_CLOSED */
} grid_node;

enum { RUN_BITS = 11, LONGEST_RUN = (1 << RUN_BITS) - 1, LONGEST_SWEEP = UINT16_MAX >> RUN_BITS };
enum { WAY_MASK = 7, SWEEP_WAY_SHIFT = 3, CELL_CLOSED = 64 };

/* A lower bound on the cost from a cell to the aims. */
typedef struct grid_estimate {
    area box; /* around the aims */
    double least_cost;
    double usual_cost, savings; /* all that the cells below that cost could save together */
    const landmarks *landmarks;
    uint64_t revision;
    int least[LANDMARKS], most[LANDMARKS]; /* of the aims' distances */
    float aim_cost;
} grid_estimate;

typedef struct cell_list {
    buffer room;
    uint32_t count;
} cell_list;

typedef enum connection { NOT_KNOWN, CONNECTED, SEPARATE } connection;

/* One run of a search, from a start to some aims. */
typedef struct grid_attempt {
    bough_cell from, best; /* the second is the most promising cell so far, and at last the end */
    double best_estimate;
    connection connection;
    bool has_flood, floods_from_aims;
    bool is_cut_off; /* by the limit on the cost */
    bool is_short;   /* so far, so that steps are quicker than anything that needs preparing */
} grid_attempt;

/* The search for the cells that are nearest to a goal. */
typedef struct nearest_scan {
    uint32_t goal;
    int rows; /* above and below it that have been read */
    int64_t distance;
    int rounds;
} nearest_scan;

/* How a paused query has fared while the grid changed. */
typedef struct grid_history {
    change_reader changes;
    bool has_changed, is_touched; /* since it last began; the second where it had looked */
    bool has_just_changed;
    bool route_is_touched; /* since it was priced */
    int restarts, mends;
    uint32_t gap_first,
        gap_last; /* in the route, while that is being mended; the second is above 0 */
    bool avoids_jumps;
    uint64_t round_ends_at; /* the version up to which a flow field is being repaired */
} grid_history;

/* The smoothing of a route. Its numbers are places in the route. */
typedef struct string_pull {
    uint32_t from, good, bad; /* a line reaches the second, and not the third, which may be 0 */
    uint32_t summed;
    double cost;
    uint64_t version; /* of the grid, when it began */
} string_pull;

struct bough_grid_finder {
    bough_grid *grid;
    budget memory;
    grid_node *nodes;
    uint64_t
        *seen; /* for each 32 nodes, a bit each, and above them the stamp for which they hold */
    uint64_t stamp;
    uint64_t *looked_at; /* the stamp of the last paused search to read each tile */
    uint64_t first_stamp;
    open_list open;
    flood flood;

    grid_task task;
    bough_grid_query query; /* whose `goals` are the finder's own */
    unit_kind unit;
    bool is_sliced;
    cell_list goals, aims;
    mark_set aim_marks, obstacles;
    const layer *layer;
    bool jumps;
    grid_estimate estimate;
    double cost_limit;

    grid_stage stage;
    grid_attempt attempt;
    nearest_scan nearest;
    grid_history history;
    int fuel, chore_fuel;
    uint64_t stop_at; /* expansions */
    bool is_out_of_memory;
    int answer; /* of `on_expand`, in this call */

    bough_grid_path path;
    cell_list cells, waypoints;
    cell_list
        trail; /* from the end back; for a flow field, the cells that may have lost their way */
    cell_list
        pulled; /* the smoothed waypoints; for a flow field, the cells that may find a better one */
    bough_cell traced; /* the end of the path so far in `cells` */
    buffer costs_so_far;
    string_pull smoothing;
};

static inline bough_cell *cells_in(const cell_list *l)
{
    return l->room.data;
}

/* Ends the slice too. Returns false. */
static inline bool run_out_of_memory(bough_grid_finder *f)
{
    f->is_out_of_memory = true;
    f->fuel = 0;
    return false;
}

static inline bool make_room_for_cells(bough_grid_finder *f, cell_list *l, size_t count)
{
    return buffer_fit(&f->memory, &l->room, sizeof(bough_cell) * count) || run_out_of_memory(f);
}

static inline void append_cell(bough_grid_finder *f, cell_list *l, bough_cell c)
{
    if (make_room_for_cells(f, l, (size_t)l->count + 1))
        cells_in(l)[l->count++] = c;
}

static inline int price_fuel(const bough_grid_finder *f)
{
    return 1 + (int)(f->query.unit_size * f->query.unit_size) / 4;
}

/* What the query's unit pays to enter a place, with the obstacles. */
static ALWAYS_INLINE float price_at(const bough_grid_finder *f, bough_cell c)
{
    float price = price_for(f->grid, f->unit, c);
    if (!UNLIKELY(f->obstacles.count) || price == INFINITY)
        return price;
    float least = mark_within(&f->obstacles, (area){c, c});
    return least > price ? least : price;
}

static inline bool is_passable(const bough_grid_finder *f, bough_cell c)
{
    return price_at(f, c) < INFINITY;
}

/* Whether the corner rule allows a step. */
static inline bool clears_corners(const bough_grid_finder *f, bough_cell from, int way)
{
    return !is_diagonal(f->grid->moves, way) ||
           may_pass(f->grid->moves, is_passable(f, square_step(from, way % 4, 1)),
                    is_passable(f, square_step(from, (way + 1) % 4, 1)));
}

static ALWAYS_INLINE bool is_seen(const bough_grid_finder *f, size_t index)
{
    uint64_t word = f->seen[index / 32];
    return (word >> 32 == (uint32_t)f->stamp) & (word >> index % 32);
}

/* NULL unless the search has closed the cell. */
static inline grid_node *closed_node(const bough_grid_finder *f, bough_cell c)
{
    size_t index = cell_index(f->grid, c);
    return is_on_map(f->grid, c) && is_seen(f, index) && (f->nodes[index].ways & CELL_CLOSED)
               ? &f->nodes[index]
               : NULL;
}

static ALWAYS_INLINE bool is_aim(const bough_grid_finder *f, bough_cell c)
{
    return UNLIKELY(f->aim_marks.heads[0][c.y]) && mark_within(&f->aim_marks, (area){c, c}) >= 0;
}

/* begin.c: setting a search up, and what follows when it ends without a path */
void bough_mark_obstacles(bough_grid_finder *f);
void bough_begin_grid_search(bough_grid_finder *f);
void bough_begin_attempt(bough_grid_finder *f, bough_cell from); /* towards the `aims` */
void bough_search_is_exhausted(bough_grid_finder *f);

/* Readies a slice of the layer, and of the landmarks, and takes them up if they are ready. */
void bough_take_up_aids(bough_grid_finder *f, uint64_t expansions);

/* Floods a little, and acts on a verdict. */
void bough_check_connection(bough_grid_finder *f, int words);

/* estimate.c */
void bough_aim_estimate(bough_grid_finder *f);
void bough_adopt_landmarks(bough_grid_finder *f, const landmarks *m);

/* Brings the estimate up to date with the grid. False if what it said before may be too high now.
 */
bool bough_revise_estimate(bough_grid_finder *f);

/* history.c: changes while a path or a range is paused */
void bough_note_looking(bough_grid_finder *f, area a);
void bough_catch_up_with_changes(bough_grid_finder *f);

/* Begins the query again if the grid's changes call for that, and it has not done so too often. */
bool bough_restart_if_outdated(bough_grid_finder *f);
bool bough_restart_if_able(bough_grid_finder *f);

/* Searches for a way round the first closed step of the route. */
void bough_mend_route(bough_grid_finder *f);

/* route.c: fills the path in with the best so far, for a pause */
void bough_report_progress(bough_grid_finder *f);

/* Prices the route from its start again, as far as it is open. */
void bough_reprice_route(bough_grid_finder *f);
void bough_begin_smoothing(bough_grid_finder *f);

/* repair.c: the cost of a flow field's or a range's step from a cell; INFINITY if it is closed */
double bough_link_cost(const bough_grid_finder *f, bough_cell c, int way);
void bough_begin_repair(bough_grid_finder *f);

/* A slice of each stage. */
void bough_expand_by_steps(bough_grid_finder *f);
void bough_expand_by_jumps(bough_grid_finder *f);
void bough_scan_for_nearest(bough_grid_finder *f);
void bough_trace_route(bough_grid_finder *f);
void bough_price_route(bough_grid_finder *f);
void bough_smooth_route(bough_grid_finder *f);
void bough_raise_costs(bough_grid_finder *f);
void bough_lower_costs(bough_grid_finder *f);

#endif
