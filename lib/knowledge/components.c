#include "knowledge/components.h"

#include "base/layout.h"

#include <math.h>

/* Tarjan's search for strongly connected components, in Pearce's form, which needs one number for
 * each node. The node's distance holds it meanwhile. */
typedef struct tarjan {
    const state_graph *state_graph;
    uint32_t *order; /* finished components from the front, and Tarjan's stack from the back */
    uint32_t finished, stack_top;
    uint32_t *path, *next_edge;
    uint32_t depth, visited;
} tarjan;

static void go_down(tarjan *t, uint32_t index)
{
    assert(t->path && t->next_edge);
    graph_node_at(t->state_graph, index)->distance = ++t->visited;
    graph_node_at(t->state_graph, index)->marks = ENDS_COMPONENT;
    t->path[t->depth] = index;
    t->next_edge[t->depth++] = 0;
}

/* Members come in the order in which the search left them, which suits a sweep. */
static void go_up(tarjan *t)
{
    uint32_t index = t->path[--t->depth];
    const graph_node *n = graph_node_at(t->state_graph, index);
    t->order[--t->stack_top] = index;
    if (!(n->marks & ENDS_COMPONENT))
        return;
    uint32_t *members = t->order + t->stack_top;
    uint32_t count = 0;
    uint32_t lowest = n->distance;
    for (; t->stack_top < t->state_graph->count &&
           graph_node_at(t->state_graph, members[count])->distance >= lowest;
         t->stack_top++)
        graph_node_at(t->state_graph, members[count++])->distance = UINT32_MAX;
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
    const state_graph *g = o->state_graph;
    tarjan t = {.state_graph = g,
                .order = o->order,
                .stack_top = g->count,
                .path = o->queue,
                .next_edge = o->first_source};
    for (go_down(&t, 0); t.depth > 0 && !g->rules->stopped;) {
        graph_node *n = graph_node_at(g, t.path[t.depth - 1]);
        int edge = (int)t.next_edge[t.depth - 1];
        if (edge == n->edge_count) {
            go_up(&t);
            count_node(g->rules);
        } else if (!end_of_edge(g, n, edge)->distance) {
            go_down(&t, *edge_of(g, n, edge));
        } else {
            t.next_edge[t.depth - 1]++;
            if (end_of_edge(g, n, edge)->distance < n->distance) {
                n->distance = end_of_edge(g, n, edge)->distance;
                n->marks = 0;
            }
        }
    }
}

/* Each node's list fills from its end, which leaves `first_source` at its beginning. */
static void find_sources(const ordering *o)
{
    const state_graph *g = o->state_graph;
    memset(o->first_source, 0, sizeof *o->first_source * ((size_t)g->count + 1));
    for (uint32_t i = 0; i < g->count && !g->rules->stopped; i++, count_node(g->rules))
        for (int k = 0; k < graph_node_at(g, i)->edge_count; k++)
            o->first_source[*edge_of(g, graph_node_at(g, i), k)]++;
    for (uint32_t i = 0; i < g->count; i++)
        o->first_source[i + 1] += o->first_source[i];
    for (uint32_t i = 0; i < g->count && !g->rules->stopped; i++, count_node(g->rules))
        for (int k = 0; k < graph_node_at(g, i)->edge_count; k++)
            o->sources[--o->first_source[*edge_of(g, graph_node_at(g, i), k)]] = i;
}

static void lay_out_ordering(ordering *o, layout *l)
{
    const state_graph *g = o->state_graph;
    o->order = carve(l, sizeof(uint32_t) * g->count);
    o->queue = carve(l, sizeof(uint32_t) * g->count);
    o->first_source = carve(l, sizeof(uint32_t) * ((size_t)g->count + 1));
    o->sources = carve(l, sizeof(uint32_t) * g->edge_count);
}

bool bough_order_state_graph(ordering *o, state_graph *g)
{
    layout measured = {0};
    o->state_graph = g;
    lay_out_ordering(o, &measured);
    if (measured.used > (size_t)((char *)(g->edges_end - g->edge_count) - g->used_end))
        return false;
    lay_out_ordering(o, &(layout){.block = g->used_end});
    g->used_end += measured.used;
    find_components(o);
    find_sources(o);
    return true;
}

void bough_propagate(const ordering *o, step *update)
{
    const state_graph *g = o->state_graph;
    const component whole = {.state_graph = g};
    memcpy(o->queue, o->order, sizeof *o->queue * g->count);
    for (uint32_t i = 0; i < g->count; i++)
        graph_node_at(g, i)->marks |= QUEUED;
    for (uint64_t next = 0, end = g->count; next < end && !g->rules->stopped; next++) {
        uint32_t index = o->queue[next % g->count];
        graph_node *n = graph_node_at(g, index);
        n->marks &= (uint8_t)~QUEUED;
        count_node(g->rules);
        if (!n->edge_count || update(&whole, n) == 0)
            continue;
        for (uint32_t at = o->first_source[index]; at < o->first_source[index + 1]; at++) {
            graph_node *source = graph_node_at(g, o->sources[at]);
            if (!(source->marks & QUEUED))
                o->queue[end++ % g->count] = o->sources[at];
            source->marks |= QUEUED;
        }
    }
}

double bough_sweep(component *c, step *update)
{
    double largest = 0;
    c->sweeps_left -= c->sweeps_left > 0;
    for (uint32_t i = 0; i < c->count && !c->state_graph->rules->stopped; i++) {
        double change = update(c, member_at(c, i));
        largest = change > largest ? change : largest;
        count_node(c->state_graph->rules);
    }
    return largest;
}
