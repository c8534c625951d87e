/* The open states, handed out by priority, then estimate, then tie-break, then age.
 *
 * While priorities and estimates are small whole numbers, each pair of them has a first-in,
 * first-out bucket. The first key that does not fit moves everything to a heap. That heap holds only
 * the entries up to a threshold; the others wait unsorted, so most are never compared at all. */
#ifndef LIB_PATH_FRONTIER_H
#define LIB_PATH_FRONTIER_H

#include "path/visited.h"

/* Doubles that are not negative are ordered as their bits are, and integers compare faster. */
typedef struct open_entry {
    uint64_t priority, estimate;
    uint64_t tie_break;
    uint32_t age;
    uint32_t node;
} open_entry;

enum { BUCKET_KEYS = 256 };

typedef struct frontier {
    bool uses_buckets;
    size_t count;

    buffer rows;  /* of buckets, one row for each priority */
    buffer links; /* the buckets' lists */
    uint32_t link_count, free_link;
    uint32_t row_count;
    uint32_t lowest_row;

    buffer heap, waiting;
    size_t heap_count, waiting_count;
    uint64_t threshold; /* the highest priority that goes in the heap */
    uint32_t next_age;
} frontier;

void bough_frontier_reset(frontier *f, bool has_tie_break);
void bough_frontier_release(frontier *f, budget *memory);

/* False when memory runs out. */
bool bough_frontier_push(frontier *f, budget *memory, uint32_t node, double priority,
                         double estimate, double tie_break);

/* Takes the first node that is not closed, or NO_NODE. A state that was found again by a better way
 * is simply pushed again: its old entry comes out later, closed, and is dropped. */
uint32_t bough_frontier_pop(frontier *f, const visited *nodes);

#endif
