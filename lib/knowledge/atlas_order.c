#include "knowledge/atlas_order.h"

#include "base/layout.h"

#include <math.h>

/* Tarjan's search for strongly connected components, in Pearce's form, which needs one number for
 * each site. The site's distance holds it meanwhile. */
typedef struct tarjan {
    const atlas *atlas;
    uint32_t *order; /* finished components from the front, and Tarjan's stack from the back */
    uint32_t finished, stack_top;
    uint32_t *path, *next_road;
    uint32_t depth, visited;
} tarjan;

static void go_down(tarjan *t, uint32_t index)
{
    site_at(t->atlas, index)->distance = ++t->visited;
    site_at(t->atlas, index)->marks = ENDS_COMPONENT;
    t->path[t->depth] = index;
    t->next_road[t->depth++] = 0;
}

/* Members come in the order in which the search left them, which suits a sweep. */
static void go_up(tarjan *t)
{
    uint32_t index = t->path[--t->depth];
    const site *s = site_at(t->atlas, index);
    t->order[--t->stack_top] = index;
    if (!(s->marks & ENDS_COMPONENT))
        return;
    uint32_t *members = t->order + t->stack_top;
    uint32_t count = 0;
    uint32_t lowest = s->distance;
    for (; t->stack_top < t->atlas->count && site_at(t->atlas, members[count])->distance >= lowest;
         t->stack_top++)
        site_at(t->atlas, members[count++])->distance = UINT32_MAX;
    for (uint32_t i = 0; i < count / 2; i++) {
        uint32_t other = members[count - 1 - i];
        members[count - 1 - i] = members[i];
        members[i] = other;
    }
    memmove(t->order + t->finished, members, sizeof *members * count);
    t->finished += count;
}

static void find_components(const ordering *o)
{
    const atlas *a = o->atlas;
    tarjan t = {.atlas = a,
                .order = o->order,
                .stack_top = a->count,
                .path = o->queue,
                .next_road = o->first_source};
    for (go_down(&t, 0); t.depth > 0 && !a->rules->stopped;) {
        site *s = site_at(a, t.path[t.depth - 1]);
        int road = (int)t.next_road[t.depth - 1];
        if (road == s->road_count) {
            go_up(&t);
            count_node(a->rules);
        } else if (!end_of_road(a, s, road)->distance) {
            go_down(&t, *road_of(a, s, road));
        } else {
            t.next_road[t.depth - 1]++;
            if (end_of_road(a, s, road)->distance < s->distance) {
                s->distance = end_of_road(a, s, road)->distance;
                s->marks = 0;
            }
        }
    }
}

/* Each site's list fills from its end, which leaves `first_source` at its beginning. */
static void find_sources(const ordering *o)
{
    const atlas *a = o->atlas;
    memset(o->first_source, 0, sizeof *o->first_source * ((size_t)a->count + 1));
    for (uint32_t i = 0; i < a->count && !a->rules->stopped; i++, count_node(a->rules))
        for (int k = 0; k < site_at(a, i)->road_count; k++)
            o->first_source[*road_of(a, site_at(a, i), k)]++;
    for (uint32_t i = 0; i < a->count; i++)
        o->first_source[i + 1] += o->first_source[i];
    for (uint32_t i = 0; i < a->count && !a->rules->stopped; i++, count_node(a->rules))
        for (int k = 0; k < site_at(a, i)->road_count; k++)
            o->sources[--o->first_source[*road_of(a, site_at(a, i), k)]] = i;
}

static void lay_out_ordering(ordering *o, layout *l)
{
    const atlas *a = o->atlas;
    o->order = carve(l, sizeof(uint32_t) * a->count);
    o->queue = carve(l, sizeof(uint32_t) * a->count);
    o->first_source = carve(l, sizeof(uint32_t) * ((size_t)a->count + 1));
    o->sources = carve(l, sizeof(uint32_t) * a->road_count);
}

bool bough_order_atlas(ordering *o, atlas *a)
{
    layout measured = {0};
    o->atlas = a;
    lay_out_ordering(o, &measured);
    if (measured.used > (size_t)((char *)(a->roads_end - a->road_count) - a->used_end))
        return false;
    lay_out_ordering(o, &(layout){.block = a->used_end});
    a->used_end += measured.used;
    find_components(o);
    find_sources(o);
    return true;
}

void bough_propagate(const ordering *o, step *update)
{
    const atlas *a = o->atlas;
    const component whole = {.atlas = a};
    memcpy(o->queue, o->order, sizeof *o->queue * a->count);
    for (uint32_t i = 0; i < a->count; i++)
        site_at(a, i)->marks |= QUEUED;
    for (uint64_t next = 0, end = a->count; next < end && !a->rules->stopped; next++) {
        uint32_t index = o->queue[next % a->count];
        site *s = site_at(a, index);
        s->marks &= (uint8_t)~QUEUED;
        count_node(a->rules);
        if (!s->road_count || update(&whole, s) == 0)
            continue;
        for (uint32_t at = o->first_source[index]; at < o->first_source[index + 1]; at++) {
            site *source = site_at(a, o->sources[at]);
            if (!(source->marks & QUEUED))
                o->queue[end++ % a->count] = o->sources[at];
            source->marks |= QUEUED;
        }
    }
}

double bough_sweep(component *c, step *update)
{
    double largest = 0;
    c->sweeps_left -= c->sweeps_left > 0;
    for (uint32_t i = 0; i < c->count && !c->atlas->rules->stopped; i++) {
        double change = update(c, member_at(c, i));
        largest = change > largest ? change : largest;
        count_node(c->atlas->rules);
    }
    return largest;
}
