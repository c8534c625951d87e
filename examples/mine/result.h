/* What one method did in the mine, and the ways to show it. */
#ifndef EXAMPLES_MINE_RESULT_H
#define EXAMPLES_MINE_RESULT_H

#include <bough/console.h>
#include <bough/mine.h>

#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

/* An array of zeros. The program ends if there is no memory for it. */
static inline void *allocate(size_t count, size_t size)
{
    void *block = calloc(count, size);
    if (!block)
        exit(bough_complain("out of memory"));
    return block;
}

/* What happened in a cell. The lowest four bits are the directions in which the route touches it,
 * and those from LEAVES_AT the ones in which it leaves. */
enum { ON_ROUTE = 15, EXPLORED = 16, GOLD_TAKEN = 32, LEAVES_AT = 6 };

/* A leg is the way to one piece of gold, or home. So many are drawn apart, in mines up to a size.
 */
enum { MOST_LEGS = 18, LARGEST_WITH_LEGS = 128, NO_HEADING = -1 };

typedef struct walk {
    const bough_mine *mine;
    int size;
    uint16_t *marks; /* row by row */
    uint32_t *taken; /* the cells of the gold, in order */
    int row, column;
    uint64_t battery, moves;
    uint32_t gold;
} walk;

typedef struct result {
    const char *method;
    bough_mine_route *route;
    bough_mine_report report;
    walk walk;
    uint32_t *explorers; /* for each cell, a bit for each leg that explored it; may be NULL */
    uint32_t leg;        /* that is being searched for */
} result;

walk begin_walk(const bough_mine *mine);
void follow_action(walk *w, int action);
void end_walk(walk *w);

/* The direction of the route, if it goes straight through a cell and only one way. */
int heading_at(const walk *w, int row, int column);

static inline uint16_t *mark_at(const walk *w, int row, int column)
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
