/* The open states, handed out by priority, then estimate, then tie-break, then age. Buckets serve
 * while all keys are small whole numbers, and the first key that is not moves everything to a
 * calendar. Both give the same order. */
#ifndef LIB_PATH_FRONTIER_H
#define LIB_PATH_FRONTIER_H

#include "path/buckets.h"
#include "path/calendar.h"

typedef struct frontier {
    bool uses_buckets;
    buckets buckets;
    calendar calendar;
} frontier;

static inline void frontier_reset(frontier *f, bool has_tie_break)
{
    f->uses_buckets = !has_tie_break;
    buckets_reset(&f->buckets);
    calendar_reset(&f->calendar);
}

static inline void frontier_release(frontier *f, budget *memory)
{
    buckets_release(&f->buckets, memory);
    calendar_release(&f->calendar, memory);
}

/* Entries leave the buckets in order, so their new ages keep that order. */
static inline bool leave_buckets(frontier *f, budget *memory)
{
    f->uses_buckets = false;
    while (f->buckets.count > 0) {
        uint32_t estimate;
        uint32_t node = buckets_pop(&f->buckets, &estimate);
        if (!calendar_push(&f->calendar, memory, node, f->buckets.lowest_row, estimate, 0))
            return false;
    }
    return true;
}

/* False when memory runs out. */
static ALWAYS_INLINE bool frontier_push(frontier *f, budget *memory, uint32_t node, double priority,
                                        double estimate, double tie_break)
{
    assert(priority >= 0 && estimate >= 0);
    if (f->uses_buckets && is_bucket_key(priority) && is_bucket_key(estimate))
        return buckets_push(&f->buckets, memory, node, (uint32_t)priority, (uint32_t)estimate);
    if (UNLIKELY(f->uses_buckets) && !leave_buckets(f, memory))
        return false;
    return calendar_push(&f->calendar, memory, node, priority, estimate, tie_break);
}

/* Takes the first node that is not closed, or NO_NODE. A state that was found again by a better way
 * is simply pushed again: its old entry comes out later, closed, and is dropped. */
static inline uint32_t frontier_pop(frontier *f, const visited *nodes)
{
    for (;;) {
        uint32_t estimate;
        uint32_t node = NO_NODE;
        if (!f->uses_buckets)
            node = calendar_pop(&f->calendar, nodes);
        else if (f->buckets.count > 0)
            node = buckets_pop(&f->buckets, &estimate);
        if (node == NO_NODE || !is_closed(nodes, node))
            return node;
    }
}

#endif
