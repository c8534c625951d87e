#include "path/calendar.h"

enum {
    DAYS_PER_ENTRY = 4,
    MOST_DAYS = 1 << 20,
    SPARE_RANGE = 8 /* a calendar covers this many times the range that it was fitted to */
};

static size_t days_for(size_t entries)
{
    return entries < MOST_DAYS / DAYS_PER_ENTRY ? entries * DAYS_PER_ENTRY + SPARE_RANGE
                                                : MOST_DAYS;
}

bool bough_calendar_grow(calendar *c, budget *memory)
{
    size_t room = c->room + c->room / 8 + 16;
    if (room >= INT32_MAX || !buffer_fit(memory, &c->heap, sizeof(open_entry) * room) ||
        !buffer_fit(memory, &c->waiting, sizeof(waiting_entry) * room) ||
        !buffer_fit(memory, &c->lists, sizeof(uint32_t) * days_for(room)))
        return false;
    c->room = room;
    return true;
}

static double priority_of(const waiting_entry *w)
{
    double priority;
    memcpy(&priority, &w->entry.priority, sizeof priority);
    return priority;
}

static void fit_new_calendar(calendar *c)
{
    waiting_entry *waiting = c->waiting.data;
    double lowest = DBL_MAX;
    double highest = 0;
    for (uint32_t place = c->later; place != NO_NODE; place = waiting[place].next) {
        double priority = priority_of(&waiting[place]);
        lowest = priority < lowest ? priority : lowest;
        highest = priority > highest ? priority : highest;
    }
    c->origin = lowest;
    c->today = -1;
    c->days = (int32_t)days_for(c->waiting_count);
    c->days_per_cost =
        highest - lowest > 1e-300 ? (double)c->days / SPARE_RANGE / (highest - lowest) : DBL_MAX;
    memset(c->lists.data, 0xff, sizeof(uint32_t) * (size_t)c->days);
    uint32_t place = c->later;
    c->later = NO_NODE;
    for (uint32_t next; place != NO_NODE; place = next) {
        next = waiting[place].next;
        add_to_calendar(c, place, day_of(c, priority_of(&waiting[place])));
    }
}

void bough_calendar_advance(calendar *c, const visited *nodes)
{
    const uint32_t *lists = c->lists.data;
    waiting_entry *waiting = c->waiting.data;
    int32_t day = c->today + 1;
    while (day < c->days && lists[day] == NO_NODE)
        day++;
    if (day >= c->days) {
        fit_new_calendar(c);
        day = 0;
    }
    c->today = day;

    /* First all are copied and only the open ones counted, which needs no branch. */
    open_entry *heap = c->heap.data;
    uint32_t count = 0;
    uint32_t last = lists[day];
    for (uint32_t place = last; place != NO_NODE; place = waiting[place].next) {
        heap[count] = waiting[place].entry;
        count += !is_closed(nodes, waiting[place].entry.node);
        c->waiting_count--;
        last = place;
    }
    waiting[last].next = c->free_waiting;
    c->free_waiting = lists[day];
    for (uint32_t i = 1; i < count; i++)
        sift_up(heap, i, heap[i]);
    c->heap_count = count;
}
