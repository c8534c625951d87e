/* What one method did in the mine, and the ways to show it. */
#ifndef EXAMPLES_MINE_RESULT_H
#define EXAMPLES_MINE_RESULT_H

#include "common/plumbing.h"

#include <bough/mine.h>

/* What happened in a cell. The lowest four bits are the directions in which the route touches it.
 */
enum { ON_ROUTE = 15, EXPLORED = 16, GOLD_TAKEN = 32 };

typedef struct walk {
    const bough_mine *mine;
    int size;
    uint8_t *marks; /* row by row */
    int row, column;
    uint64_t battery, moves;
    uint32_t gold;
} walk;

typedef struct result {
    const char *method;
    bough_mine_route *route;
    bough_mine_report report;
    walk walk;
} result;

walk begin_walk(const bough_mine *mine);
void follow_action(walk *w, int action);

static inline uint8_t *mark_at(const walk *w, int row, int column)
{
    return &w->marks[(size_t)row * (size_t)w->size + (size_t)column];
}

/* picture.c: the mine in the terminal. With `live`, the agent and the search show too. */
bool picture_fits(const bough_mine *mine, bool in_height);
void print_picture(const walk *w, bool live);

/* table.c */
void print_route(const result *r);
void print_table(const result *results, int count);
void print_json(const result *r);

/* svg.c: false after a complaint. */
bool write_svg(const char *path, const result *results, int count);

/* watch.c: runs a method as `options` say, and animates it. */
bough_status watch(const bough_mine *mine, const bough_mine_options *options, const result *r,
                   bough_error *error);

#endif
