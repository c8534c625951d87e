/* The mine as a problem for the library's pathfinder, and an agent's walk through it. */
#ifndef GAMES_MINE_WALKER_H
#define GAMES_MINE_WALKER_H

#include "mine/mine.h"

#include <bough/pathfinder.h>

#define UNREACHED UINT32_MAX

struct bough_mine_route {
    bough_allocator allocator;
    bough_mine_report report;
    uint8_t *actions;
    size_t capacity;
};

/* What a search is looking for. */
typedef enum aim { AT_NOTHING, AT_GOLD, AT_TARGET } aim;

enum { SHUNNED_GOLD = GOLD + 1 }; /* for now, no goal */

typedef struct walker {
    const bough_mine *mine;
    bough_mine_options options;
    bough_error *error;
    bough_pathfinder *finder;
    uint64_t explored;
    uint32_t *home; /* each cell's distance from the start */
    uint32_t reachable_gold;

    /* The walk so far. */
    bough_mine_route *route;
    place at;
    uint8_t *cells; /* without the gold that was taken */
    place *gold;    /* what remains, in no order; a cell's place in it is in `gold_rank` */
    uint32_t *gold_rank;
    uint32_t gold_left;
    int64_t *spread[2]; /* for each row, and each column, its summed distances to that gold */

    /* The current search. */
    uint32_t algorithm;
    aim aim;
    place target;
    int (*visit)(void *user, place at, uint32_t distance);
    void *visit_user;
} walker;

/* Close the walker whatever the status. */
bough_status bough_walker_open(walker *w, const bough_mine *mine, const bough_mine_options *options,
                               bough_error *error);
void bough_walker_close(walker *w);

/* Searches from where the agent stands. A path is found, or there is none. */
bough_status bough_walker_search(walker *w, uint32_t algorithm, aim at, bough_path *path);

/* Visits cells in order of their distance from `from`, until `visit` returns non-zero. */
bough_status bough_walker_flood(walker *w, place from,
                                int (*visit)(void *user, place at, uint32_t distance), void *user);

/* Puts all gold back, and begins a new route at the start. The walker owns the route. */
bough_status bough_walker_restart(walker *w);

/* Walks a path, and picks up all gold on it. The battery must last. */
bough_status bough_walker_follow(walker *w, const bough_path *path);

/* Walks leg by leg, each a search by `algorithm`. */
bough_status bough_walk_legs(walker *w, uint32_t algorithm);

/* Walks the best whole route that it can find. */
bough_status bough_walk_optimally(walker *w);

static inline bool returns_home(const walker *w)
{
    return w->options.flags & BOUGH_MINE_RETURN;
}

static inline uint64_t recharge(const walker *w)
{
    return (uint64_t)BOUGH_MINE_BATTERIES_PER_GOLD * bough_mine_battery(w->mine);
}

static inline uint64_t battery_left(const walker *w)
{
    return w->route->report.score;
}

static inline void report_progress(const walker *w, double fraction)
{
    if (w->options.on_progress)
        w->options.on_progress(w->options.user, fraction);
}

#endif
