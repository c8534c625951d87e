/* The cells that wait to be expanded, least priority first.
 *
 * On a grid many paths tie. A cell whose priority is that of the last one taken is next in any
 * case, so it goes on a stack and not into the heap. That also breaks ties towards the goal. */
#ifndef LIB_GRID_OPEN_LIST_H
#define LIB_GRID_OPEN_LIST_H

#include "base/memory.h"

/* Doubles that are not negative are ordered as their bits are, and integers compare faster. */
typedef struct PACKED_BY_FOURS waiting_cell {
    uint64_t priority;
    uint32_t place;
} waiting_cell;

typedef struct open_list {
    buffer heap, stack;
    size_t heap_count, stack_count;
    uint64_t current; /* priority */
} open_list;

static ALWAYS_INLINE void lift(waiting_cell *heap, size_t hole, waiting_cell cell)
{
    for (; hole > 0 && cell.priority < heap[(hole - 1) / 2].priority; hole = (hole - 1) / 2)
        heap[hole] = heap[(hole - 1) / 2];
    heap[hole] = cell;
}

/* False when memory runs out. */
static ALWAYS_INLINE bool open_push(open_list *o, budget *memory, uint32_t place, double priority)
{
    uint64_t bits;
    memcpy(&bits, &priority, sizeof bits);
    waiting_cell cell = {bits, place};
    if (cell.priority <= o->current) {
        if (!buffer_fit(memory, &o->stack, sizeof place * (o->stack_count + 1)))
            return false;
        ((uint32_t *)o->stack.data)[o->stack_count++] = place;
        return true;
    }
    if (!buffer_fit(memory, &o->heap, sizeof cell * (o->heap_count + 1)))
        return false;
    lift(o->heap.data, o->heap_count++, cell);
    return true;
}

/* The hole goes down to a leaf without a hard-to-predict test, and the last cell rises from it. */
static ALWAYS_INLINE bool open_pop(open_list *o, uint32_t *place)
{
    waiting_cell *heap = o->heap.data;
    if (o->stack_count > 0) {
        *place = ((uint32_t *)o->stack.data)[--o->stack_count];
        return true;
    }
    if (o->heap_count == 0)
        return false;
    *place = heap[0].place;
    assert(heap[0].priority >= o->current); /* the heap gives them out in order */
    o->current = heap[0].priority;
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
