/* A queue for any priorities. Their range is cut into days. Only today's entries are in a heap; the
 * others wait unsorted on their day's list, or on the last list if they lie past the calendar's
 * end. When that is reached, a new calendar is fitted to them. So the heap stays tiny, and an entry
 * that goes stale while it waits never enters it. */
#ifndef LIB_PATH_CALENDAR_H
#define LIB_PATH_CALENDAR_H

#include "path/visited.h"

/* Doubles that are not negative are ordered as their bits are, and integers compare faster. */
typedef struct open_entry {
    uint64_t priority, estimate;
    uint64_t tie_break;
    uint32_t age;
    uint32_t node;
} open_entry;

typedef struct waiting_entry {
    open_entry entry;
    uint32_t next;
} waiting_entry;

/* All room is made when an entry is pushed, so that popping cannot fail. */
typedef struct calendar {
    buffer heap, waiting, lists;
    size_t room; /* entries that the three have room for */
    uint32_t heap_count, waiting_count;
    uint32_t waiting_used, free_waiting;
    uint32_t later; /* the list past the end */
    double origin, days_per_cost;
    int32_t today, days;
    uint32_t next_age;
} calendar;

bool bough_calendar_grow(calendar *c, budget *memory);

/* Moves the next day with entries into the heap, but for those that are closed. */
void bough_calendar_advance(calendar *c, const visited *nodes);

static inline void calendar_reset(calendar *c)
{
    *c = (calendar){.heap = c->heap,
                    .waiting = c->waiting,
                    .lists = c->lists,
                    .room = c->room,
                    .free_waiting = NO_NODE,
                    .later = NO_NODE,
                    .today = -1};
}

static inline void calendar_release(calendar *c, budget *memory)
{
    bough_buffer_release(memory, &c->heap);
    bough_buffer_release(memory, &c->waiting);
    bough_buffer_release(memory, &c->lists);
    c->room = 0;
}

static ALWAYS_INLINE bool goes_before(const open_entry *a, const open_entry *b)
{
    if (UNLIKELY(((a->priority ^ b->priority) | (a->estimate ^ b->estimate)) == 0))
        return a->tie_break != b->tie_break ? a->tie_break < b->tie_break
                                            : (int32_t)(a->age - b->age) < 0;
    return a->priority < b->priority + (a->estimate < b->estimate);
}

static ALWAYS_INLINE void sift_up(open_entry *heap, size_t hole, open_entry entry)
{
    for (; hole > 0 && goes_before(&entry, &heap[(hole - 1) / 2]); hole = (hole - 1) / 2)
        heap[hole] = heap[(hole - 1) / 2];
    heap[hole] = entry;
}

/* The hole goes down to a leaf without a hard-to-predict test, and the last entry rises from it. */
static inline uint32_t calendar_pop(calendar *c, const visited *nodes)
{
    while (c->heap_count == 0 && c->waiting_count > 0)
        bough_calendar_advance(c, nodes);
    if (c->heap_count == 0)
        return NO_NODE;
    open_entry *heap = c->heap.data;
    uint32_t node = heap[0].node;
    size_t count = --c->heap_count;
    size_t hole = 0;
    for (size_t child = 1; child < count; child = 2 * hole + 1) {
        child += goes_before(&heap[child + 1], &heap[child]);
        heap[hole] = heap[child];
        hole = child;
    }
    if (hole < count)
        sift_up(heap, hole, heap[count]);
    return node;
}

static inline uint64_t bits_of(double number)
{
    uint64_t bits;
    number += 0.0; /* turns -0 into 0 */
    memcpy(&bits, &number, sizeof bits);
    return bits;
}

/* A tie-break may be negative. */
static inline uint64_t signed_bits_of(double number)
{
    uint64_t bits = bits_of(number);
    return bits >> 63 ? ~bits : bits | (uint64_t)1 << 63;
}

/* `days` for a priority past the end, and 0 for one before the start. */
static inline int32_t day_of(const calendar *c, double priority)
{
    double day = (priority - c->origin) * c->days_per_cost;
    day = day > 0 ? day : 0;
    return (int32_t)(day < c->days ? day : c->days);
}

static inline void add_to_calendar(calendar *c, uint32_t place, int32_t day)
{
    uint32_t *list = day < c->days ? (uint32_t *)c->lists.data + day : &c->later;
    ((waiting_entry *)c->waiting.data)[place].next = *list;
    *list = place;
}

static ALWAYS_INLINE bool calendar_push(calendar *c, budget *memory, uint32_t node, double priority,
                                        double estimate, double tie_break)
{
    if (UNLIKELY(c->heap_count + c->waiting_count >= c->room) && !bough_calendar_grow(c, memory))
        return false;
    priority = priority < DBL_MAX ? priority : DBL_MAX;
    open_entry entry = {bits_of(priority), bits_of(estimate), signed_bits_of(tie_break),
                        c->next_age++, node};
    int32_t day = day_of(c, priority);
    if (day <= c->today) {
        sift_up(c->heap.data, c->heap_count++, entry);
        return true;
    }
    waiting_entry *waiting = c->waiting.data;
    uint32_t place = c->free_waiting;
    if (UNLIKELY(place == NO_NODE))
        place = c->waiting_used++;
    else
        c->free_waiting = waiting[place].next;
    waiting[place].entry = entry;
    add_to_calendar(c, place, day);
    c->waiting_count++;
    return true;
}

#endif
