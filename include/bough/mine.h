/* The gold mine: a grid, and five agents that collect its gold on a battery. Link with
 * `bough-mine`. See doc/mine.md. A mine never changes, so any number of threads may read one. */
#ifndef BOUGH_MINE_H
#define BOUGH_MINE_H

#include <bough/reader.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct bough_mine bough_mine;             /* a square of free cells, rock and gold */
typedef struct bough_mine_route bough_mine_route; /* an agent's way through a mine */

enum { BOUGH_MINE_MAX_SIZE = 4096, BOUGH_MINE_BATTERIES_PER_GOLD = 5 };
enum { BOUGH_MINE_FREE = 0, BOUGH_MINE_ROCK = 1, BOUGH_MINE_GOLD = 2 };

/* Each of these three makes a mine, which the caller destroys. */

/* From size × size cells, row by row from the top. The first, the start, must not be rock. */
BOUGH_API bough_status bough_mine_create(uint32_t size, const uint8_t *cells,
                                         const bough_allocator *allocator, bough_mine **mine,
                                         bough_error *error);

/* From a file: the size, then rows of 0, 1 and *. An error names the line. */
BOUGH_API bough_status bough_mine_read(bough_reader *reader, const bough_allocator *allocator,
                                       bough_mine **mine, bough_error *error);

/* At random, with size / 2 pieces of gold, none walled in. One seed always gives one mine. */
BOUGH_API bough_status bough_mine_generate(uint32_t size, uint64_t seed,
                                           const bough_allocator *allocator, bough_mine **mine,
                                           bough_error *error);

/* Frees a mine. */
BOUGH_API void bough_mine_destroy(bough_mine *mine);

/* Writes the file that bough_mine_read reads. */
BOUGH_API bough_status bough_mine_write(const bough_mine *mine, bough_write_fn write, void *user,
                                        bough_error *error);

/* The length of a side, the pieces of gold, and the moves that one battery lasts. */
BOUGH_API uint32_t bough_mine_size(const bough_mine *mine);
BOUGH_API uint32_t bough_mine_gold(const bough_mine *mine);
BOUGH_API uint32_t bough_mine_battery(const bough_mine *mine);

/* What a cell holds, counting from 0 at the top left. Outside the mine is rock. */
BOUGH_API int bough_mine_cell(const bough_mine *mine, int32_t row, int32_t column);

/* bough_mine_options.method */
enum {
    BOUGH_MINE_OPTIMAL = 0,
    BOUGH_MINE_DFS = 1,
    BOUGH_MINE_BFS = 2,
    BOUGH_MINE_BEST_FIRST = 3,
    BOUGH_MINE_A_STAR = 4
};

/* bough_mine_options.flags */
enum { BOUGH_MINE_RETURN = 1 /* the route must end at the start */ };

/* How an agent is to search a mine. */
typedef struct bough_mine_options {
    uint32_t size;
    uint32_t method; /* the agent */
    uint32_t flags;  /* such as whether to return to the start */
    uint32_t states; /* that `optimal` may store for its proof; default 200,000 */
    const bough_allocator *allocator;

    /* These run on the caller's thread. */
    void *user;
    void (*on_expand)(void *user, uint32_t row, uint32_t column); /* for each cell searched */
    void (*on_action)(void *user, int action);        /* as a leg-by-leg agent takes it */
    void (*on_progress)(void *user, double fraction); /* from 0 to 1 */
} bough_mine_options;

/* Actions. */
enum {
    BOUGH_MINE_UP = 0,
    BOUGH_MINE_LEFT = 1,
    BOUGH_MINE_RIGHT = 2,
    BOUGH_MINE_DOWN = 3,
    BOUGH_MINE_PICK_UP = 4
};

/* "C", "E", "D", "B" or "PO", as static text; NULL for anything else. */
BOUGH_API const char *bough_mine_action_name(int action);

/* What an agent has achieved. */
typedef struct bough_mine_report {
    uint32_t size;
    uint32_t optimal;      /* 1 if no route is better, and that is proven */
    uint32_t gold;         /* taken */
    uint32_t walled_in;    /* gold left because of rock */
    uint32_t out_of_range; /* gold left because of the battery */
    uint32_t reserved;
    uint64_t moves;         /* not counting pick-ups */
    uint64_t steps;         /* moves and pick-ups */
    uint64_t score;         /* the battery that is left */
    uint64_t explored;      /* expansions, over all searches */
    const uint8_t *actions; /* `steps` of them; they belong to the route */
} bough_mine_report;

/* Runs an agent. `options` may be NULL. The caller destroys the route. */
BOUGH_API bough_status bough_mine_solve(const bough_mine *mine, const bough_mine_options *options,
                                        bough_mine_route **route, bough_error *error);

/* Describes the route. Any number of threads may read one. */
BOUGH_API void bough_mine_route_report(const bough_mine_route *route, bough_mine_report *report);
BOUGH_API void bough_mine_route_destroy(bough_mine_route *route);

#ifdef __cplusplus
}
#endif
#endif
