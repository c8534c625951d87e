/* The cells that wait to be expanded, least priority first.
 *
 * On a grid many paths tie. A cell whose priority is that of the last one taken is next in any
 * case, so it goes on a stack. That also breaks ties towards the goal. Most others are not due yet,
 * and wait unsorted in a ring of buckets. So the heap, which sorts the rest, stays small. */
#ifndef LIB_GRID_OPEN_LIST_H
#define LIB_GRID_OPEN_LIST_H

#include "base/memory.h"

/* Doubles that are not negative are ordered as their bits are, and integers compare faster. The
 * last bits are rounded off, so that equal paths tie however their costs were added up. */
enum { ROUNDED_BITS = 16, OPEN_BUCKETS = 1024 };

typedef struct waiting_cell {
    uint64_t priority;
    uint32_t place;
    uint32_t next; /* in its bucket, or among the free ones; from 1 */
} waiting_cell;

typedef struct open_list {
    buffer heap, stack, pool;
    size_t heap_count, stack_count;
    uint64_t current; /* the priority of those on the stack */

    double buckets_per_unit;
    int64_t due;         /* the buckets up to this one have gone into the heap */
    bool has_lost_cells; /* for want of memory */
    uint32_t pool_count, first_free, in_buckets;
    uint64_t in_use[OPEN_BUCKETS / 64];
    uint32_t buckets[OPEN_BUCKETS];
} open_list;

/* `step` is about what a step costs. */
static inline void open_clear(open_list *o, double step)
{
    o->heap_count = o->stack_count = o->current = 0;
    o->due = o->pool_count = o->first_free = o->in_buckets = 0;
    o->has_lost_cells = false;
    o->buckets_per_unit = 32 / step;
    memset(o->in_use, 0, sizeof o->in_use);
}

static inline void open_release(open_list *o, budget *memory)
{
    bough_buffer_release(memory, &o->heap);
    bough_buffer_release(memory, &o->stack);
    bough_buffer_release(memory, &o->pool);
}

static ALWAYS_INLINE int64_t open_bucket_of(const open_list *o, uint64_t rounded)
{
    double priority;
    rounded <<= ROUNDED_BITS;
    memcpy(&priority, &rounded, sizeof priority);
    priority *= o->buckets_per_unit;
    return (int64_t)(priority < 1e18 ? priority : 1e18);
}

static ALWAYS_INLINE void lift(waiting_cell *heap, size_t hole, waiting_cell cell)
{
    for (; hole > 0 && cell.priority < heap[(hole - 1) / 2].priority; hole = (hole - 1) / 2)
        heap[hole] = heap[(hole - 1) / 2];
    heap[hole] = cell;
}

static ALWAYS_INLINE bool put_in_heap(open_list *o, budget *memory, waiting_cell cell)
{
    if (!buffer_fit(memory, &o->heap, sizeof cell * (o->heap_count + 1)))
        return false;
    lift(o->heap.data, o->heap_count++, cell);
    return true;
}

static ALWAYS_INLINE bool put_in_bucket(open_list *o, budget *memory, waiting_cell cell,
                                        size_t bucket)
{
    uint32_t number = o->first_free;
    if (number)
        o->first_free = ((waiting_cell *)o->pool.data)[number - 1].next;
    else if (!buffer_fit(memory, &o->pool, sizeof cell * (number = ++o->pool_count)))
        return false;
    cell.next = o->buckets[bucket] & -(uint32_t)(o->in_use[bucket / 64] >> bucket % 64 & 1);
    ((waiting_cell *)o->pool.data)[number - 1] = cell;
    o->buckets[bucket] = number;
    o->in_use[bucket / 64] |= (uint64_t)1 << bucket % 64;
    o->in_buckets++;
    return true;
}

/* False when memory runs out. */
static ALWAYS_INLINE bool open_push(open_list *o, budget *memory, uint32_t place, double priority)
{
    uint64_t bits;
    memcpy(&bits, &priority, sizeof bits);
    waiting_cell cell = {(bits + (1 << (ROUNDED_BITS - 1))) >> ROUNDED_BITS, place, 0};
    if (cell.priority == o->current) {
        if (!buffer_fit(memory, &o->stack, sizeof place * (o->stack_count + 1)))
            return false;
        ((uint32_t *)o->stack.data)[o->stack_count++] = place;
        return true;
    }
    int64_t bucket = open_bucket_of(o, cell.priority);
    if ((uint64_t)(bucket - o->due - 1) < OPEN_BUCKETS)
        return put_in_bucket(o, memory, cell, (size_t)bucket % OPEN_BUCKETS);
    return put_in_heap(o, memory, cell);
}

/* Moves the next bucket into the heap, unless the heap's first cell comes before it. */
static ALWAYS_INLINE void take_next_bucket(open_list *o, budget *memory)
{
    waiting_cell *heap = o->heap.data, *pool = o->pool.data;
    int64_t first = o->heap_count ? open_bucket_of(o, heap->priority) : INT64_MAX;
    int64_t next = o->due + 1;
    if (first <= o->due)
        return;
    for (uint64_t ahead = 0; o->in_buckets && !ahead;
         next += ahead ? lowest_bit(ahead) : 64 - next % 64)
        ahead = o->in_use[(size_t)next % OPEN_BUCKETS / 64] >> next % 64;
    if (!o->in_buckets || first < next) {
        o->due = o->heap_count ? first : o->due;
        return;
    }
    size_t bucket = (size_t)(o->due = next) % OPEN_BUCKETS;
    o->in_use[bucket / 64] ^= (uint64_t)1 << bucket % 64;
    for (uint32_t number = o->buckets[bucket]; number; o->in_buckets--) {
        waiting_cell cell = pool[number - 1];
        o->has_lost_cells |= !put_in_heap(o, memory, cell);
        pool[number - 1].next = o->first_free;
        o->first_free = number;
        number = cell.next;
    }
}

/* The hole goes down to a leaf without a hard-to-predict test, and the last cell rises from it. */
static ALWAYS_INLINE bool open_pop(open_list *o, budget *memory, uint32_t *place)
{
    if (o->stack_count == 0)
        take_next_bucket(o, memory);
    waiting_cell *heap = o->heap.data;
    if (o->stack_count > 0 && !UNLIKELY(o->heap_count && heap[0].priority < o->current)) {
        *place = ((uint32_t *)o->stack.data)[--o->stack_count];
        return true;
    }
    if (o->heap_count == 0)
        return false;
    *place = heap[0].place;
    assert(o->heap_count < 2 || heap[0].priority <= heap[1].priority);
    o->current = o->stack_count ? o->current : heap[0].priority;
    size_t count = --o->heap_count;
    size_t hole = 0;
    for (size_t child = 1; child < count; child = 2 * hole + 1) {
        child += heap[child + 1].priority < heap[child].priority;
        heap[hole] = heap[child];
        hole = child;
    }
    if (hole < count)
        lift(heap, hole, heap[count]);
    return true;
}

#endif
