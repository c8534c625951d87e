/* A tile map that needs no callbacks: cheapest paths, smoothing, flow fields and move ranges. See
 * doc/grids.md. Any number of threads may query one grid, each with a finder of its own, while
 * nobody changes it. */
#ifndef BOUGH_GRID_H
#define BOUGH_GRID_H

#include <bough/pathfinder.h>
#include <bough/reader.h>

#include <math.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct bough_grid bough_grid;               /* a tile map */
typedef struct bough_grid_finder bough_grid_finder; /* holds one search of a grid */

/* From 0, at the top left. */
typedef struct bough_cell {
    int32_t x, y; /* the column and the row */
} bough_cell;

enum { BOUGH_MAX_GRID_SIDE = 16384, BOUGH_MAX_UNIT_SIZE = 32, BOUGH_MAX_TERRAINS = 4 };

#define BOUGH_WALL HUGE_VAL /* the cost of a cell that cannot be entered */

/* bough_grid_options.moves */
enum {
    BOUGH_GRID_EIGHT = 0,           /* a diagonal step needs both cells beside it open... */
    BOUGH_GRID_EIGHT_CUTTING = 1,   /* ...or one of them... */
    BOUGH_GRID_EIGHT_SQUEEZING = 2, /* ...or neither */
    BOUGH_GRID_FOUR = 3,
    BOUGH_GRID_HEXAGONAL = 4 /* the odd rows lie half a cell to the right */
};

/* The options of bough_grid_create. */
typedef struct bough_grid_options {
    uint32_t size;
    uint32_t moves;                   /* such as BOUGH_GRID_EIGHT */
    uint32_t width, height;           /* from 1 to BOUGH_MAX_GRID_SIDE */
    const bough_allocator *allocator; /* also for its finders, so thread-safe if they need that */
} bough_grid_options;

/* Makes a grid whose cells all cost 1. The caller destroys it, after its finders. */
BOUGH_API bough_status bough_grid_create(const bough_grid_options *options, bough_grid **grid,
                                         bough_error *error);
BOUGH_API void bough_grid_destroy(bough_grid *grid);

/* Returns the width as `x`, and the height as `y`. */
BOUGH_API bough_cell bough_grid_size(const bough_grid *grid);

/* A step costs its length times the cost of the cell that it enters. A cell's cost is BOUGH_WALL,
 * or from 1e-9 to 1e9, and is kept as a float. The second function sets a rectangle, including both
 * corners. */
BOUGH_API bough_status bough_grid_set(bough_grid *grid, bough_cell cell, double cost,
                                      bough_error *error);
BOUGH_API bough_status bough_grid_fill(bough_grid *grid, bough_cell corner, bough_cell opposite,
                                       double cost, bough_error *error);

/* A unit keeps to the terrain that it starts on, as a ship keeps to water. Every cell begins with
 * terrain 0. */
BOUGH_API bough_status bough_grid_set_terrain(bough_grid *grid, bough_cell cell, uint32_t terrain,
                                              bough_error *error);

/* Off the map are walls of terrain 0. */
BOUGH_API double bough_grid_cost(const bough_grid *grid, bough_cell cell);
BOUGH_API uint32_t bough_grid_terrain(const bough_grid *grid, bough_cell cell);

/* A finder holds one search, and is reused between queries. The caller destroys it. */
BOUGH_API bough_status bough_grid_finder_create(bough_grid *grid, bough_grid_finder **finder,
                                                bough_error *error);
BOUGH_API void bough_grid_finder_destroy(bough_grid_finder *finder);

/* bough_grid_query.flags, which only bough_grid_find heeds */
enum {
    BOUGH_GRID_SMOOTH = 1,  /* join the waypoints by straight lines at any angle */
    BOUGH_GRID_NEAREST = 2, /* if no goal can be reached, go to the cell that is nearest to one */
    BOUGH_GRID_NO_JUMPS = 4 /* use plain A*, with no jumps and no landmarks */
};

/* A cell that one query takes to be blocked or dearer, such as one that another unit stands on. */
typedef struct bough_obstacle {
    bough_cell cell; /* it must be on the map */
    double cost;     /* the cell costs at least this; BOUGH_WALL blocks it */
} bough_obstacle;

/* A question to a finder. */
typedef struct bough_grid_query {
    uint32_t size;
    uint32_t flags;         /* such as BOUGH_GRID_SMOOTH */
    bough_cell start, goal; /* the two ends of the path */
    uint32_t goal_count;    /* if above 0, the cheapest of `goals` takes the place of `goal` */
    /* Cells across; default 1. A unit is placed by its top left cell, and pays for the dearest that
     * it covers. On hexagons the size is odd, and it is placed by its middle. */
    uint32_t unit_size;
    const bough_cell *goals; /* they are copied */
    double max_cost;         /* 0 is no limit, except in a range */

    /* These pause the search; 0 is no limit. Each bough_grid_continue gets as much again. All
     * other work, such as smoothing, is cut into slices of like size. */
    uint64_t expansions;
    uint32_t milliseconds;
    uint32_t reserved;

    /* Called before each cell is expanded, with the cost of the way to it. It must leave the grid
     * and the finder alone. Where the search jumps, these cells are the jump points. A positive
     * return pauses the search after this expansion. */
    int (*on_expand)(void *user, bough_cell cell, double cost);
    void *user;

    /* The obstacles are copied. Those that the unit covers at its start or at a goal are ignored,
     * so all units can share one list. */
    uint64_t obstacle_count;
    const bough_obstacle *obstacles;
} bough_grid_query;

/* The arrays belong to the finder, and are valid until its next query. */
typedef struct bough_grid_path {
    uint32_t size;
    uint32_t ending;         /* BOUGH_PATH_FOUND, BOUGH_PATH_UNREACHABLE or BOUGH_PATH_LIMIT */
    uint32_t can_continue;   /* 1 if the search is only paused */
    uint32_t cell_count;     /* 0 if there is no path; a paused search gives its best so far */
    uint32_t waypoint_count; /* of `waypoints` */
    uint32_t reserved;
    double cost;          /* of walking all the cells */
    double waypoint_cost; /* by another measure: each cell's cost, times the length of line in it */
    const bough_cell *cells;     /* every one, from the start to the end */
    const bough_cell *waypoints; /* the start, each turn, and the end */
    uint64_t expanded;           /* cells, over the whole query */
    uint64_t bytes;              /* all that the finder holds */
    /* 1 if cells kept changing under the search until it ended. A path can still be walked, and its
     * cost is true, but there may be a cheaper one. A flow field has repairs left to make. */
    uint64_t is_outdated;
} bough_grid_path;

/* Finds a cheapest path. Every ending is BOUGH_OK, and nothing can be reached from a wall. A start
 * or a goal off the map gives BOUGH_ERROR_ARGUMENT, and a lack of memory BOUGH_ERROR_MEMORY. */
BOUGH_API bough_status bough_grid_find(bough_grid_finder *finder, const bough_grid_query *query,
                                       bough_grid_path *path, bough_error *error);

/* Makes a flow field: the way to the cheapest goal, from every cell within `max_cost`. It has no
 * start. The terrain is that of the first goal that is no wall. */
BOUGH_API bough_status bough_grid_flow(bough_grid_finder *finder, const bough_grid_query *query,
                                       bough_grid_path *result, bough_error *error);

/* Lists in `cells` all that can be reached from the start within `max_cost`, cheapest first. It has
 * no goal. A range or a flow field ends as BOUGH_PATH_FOUND once it is whole, or as
 * BOUGH_PATH_UNREACHABLE if it begins in a wall. */
BOUGH_API bough_status bough_grid_range(bough_grid_finder *finder, const bough_grid_query *query,
                                        bough_grid_path *result, bough_error *error);

/* Goes on with any of these after a pause, on the grid as it is now. For a flow field it may also
 * be called at any later time, and repairs what the grid's changes have spoiled. */
BOUGH_API bough_status bough_grid_continue(bough_grid_finder *finder, bough_grid_path *path,
                                           bough_error *error);

/* After a flow field or a range: a cell's cost to the goal or from the start, or BOUGH_WALL if no
 * way is known. `*next`, if given, is one step nearer to those, or the cell itself where there is
 * no step to take. It is never a step that a change has closed. Any number of threads may ask at
 * once. */
BOUGH_API double bough_grid_look_up(const bough_grid_finder *finder, bough_cell cell,
                                    bough_cell *next);

/* Returns 1 if bough_grid_look_up has no way for this cell yet, but bough_grid_continue may find
 * one. Returns 0 for a cell that has a way, and for one that is known to have none. */
BOUGH_API int bough_grid_is_pending(const bough_grid_finder *finder, bough_cell cell);

/* Counts how many of a path's `cells`, from the first, a unit could walk now. The whole path is
 * open if that is `count`. Of the query, which may be NULL, it heeds the unit's size and the
 * obstacles, but for those at the path's two ends. Cells that are no neighbours give
 * BOUGH_ERROR_ARGUMENT. */
BOUGH_API bough_status bough_grid_check_path(const bough_grid *grid, const bough_grid_query *query,
                                             const bough_cell *cells, uint32_t count,
                                             uint32_t *open_count, bough_error *error);

/* Reads a map in the format of the Moving AI benchmarks. Ground and swamp are terrain 0, and water
 * is terrain 1. `options` may be NULL; its width and height are ignored. */
BOUGH_API bough_status bough_grid_read(bough_reader *reader, const bough_grid_options *options,
                                       bough_grid **grid, bough_error *error);

/* Makes a copy of another size, in which each cell is like the one at the same place. */
BOUGH_API bough_status bough_grid_scale(const bough_grid *grid, bough_cell size, bough_grid **copy,
                                        bough_error *error);

/* One task of a Moving AI scenario file. */
typedef struct bough_scenario {
    uint32_t size;
    uint32_t reserved;
    bough_cell map_size;      /* to which the map must be scaled, if it has another */
    bough_cell start, goal;   /* on the scaled map */
    double length, tolerance; /* of the cheapest path, as far as the file's digits tell */
} bough_scenario;

/* Reads the next line of a Moving AI scenario file, or returns BOUGH_END. */
BOUGH_API bough_status bough_grid_read_scenario(bough_reader *reader, bough_scenario *scenario,
                                                bough_error *error);

#ifdef __cplusplus
}
#endif
#endif
