/* Settles a group by the way back. A position is won as soon as one move is known to win, and lost
 * once the last is known to lose. Taking them in order of distance makes that distance exact.
 * Whatever is left can go round for ever, and is drawn. */
#include "builders/builder.h"

#include <inttypes.h>

static uint32_t add_link(const builder *b, uint32_t *counter, int amount)
{
    if (b->options.threads == 1)
        return *counter += (uint32_t)amount;
    return add_and_load((ATOMIC(uint32_t) *)counter, (uint32_t)amount);
}

static bough_status count_links(scanner *s, const slice *in, uint64_t number, bough_error *error)
{
    const builder *b = s->builder;
    const group *g = &b->group;
    uint64_t node = notes_of(b, in)->first_node + number;
    bough_status status = bough_scan(s, in, number, error);
    g->weights[node] = (uint8_t)s->weight;
    g->dtms[node] = s->best_exit;
    g->open[node] = (uint16_t)s->link_count;
    s->links_seen += (uint64_t)s->link_count;
    for (int i = 0; i < s->link_count; i++)
        add_link(b, &g->first_source[s->links[i] / 2], 1);
    return status;
}

static bough_status changed_its_mind(const slice *in, bough_error *error)
{
    return bough_fail(error, BOUGH_ERROR_CALLBACK,
                      "the game gave two different answers about a position of %s", in->about.name);
}

/* Each node's list fills from its end, which leaves `first_source` at its beginning. */
static bough_status note_links(scanner *s, const slice *in, uint64_t number, bough_error *error)
{
    const builder *b = s->builder;
    const group *g = &b->group;
    uint64_t node = notes_of(b, in)->first_node + number;
    if (g->open[node] == 0)
        return BOUGH_OK;
    bough_status status = bough_scan(s, in, number, error);
    if (!status && s->link_count != g->open[node])
        return changed_its_mind(in, error);
    for (int i = 0; i < s->link_count && !status; i++) {
        uint32_t at = add_link(b, &g->first_source[s->links[i] / 2], -1);
        if (UNLIKELY(at >= g->first_source[g->nodes]))
            return changed_its_mind(in, error);
        g->sources[at] = (uint32_t)(2 * node + s->links[i] % 2);
    }
    return status;
}

static bough_status make_room_for_links(builder *b, bough_error *error)
{
    group *g = &b->group;
    uint64_t links = 0;
    for (uint32_t i = 0; i < b->options.threads; i++)
        links += b->scanners[i].links_seen;
    if (links > UINT32_MAX || links > SIZE_MAX / 2 / sizeof *g->sources ||
        !(g->sources = bough_budget_take(memory_of(b), sizeof *g->sources * (size_t)links)))
        return out_of_memory(error, "the way back");
    uint32_t end = 0;
    for (uint64_t node = 0; node < g->nodes; node++) {
        if (g->first_source[node] && !g->weights[node])
            return bough_fail(error, BOUGH_ERROR_CALLBACK,
                              "near %s, number_of() gave a number that set_up() calls no position",
                              member_of(b, 0)->about.name);
        g->first_source[node] = end += g->first_source[node];
    }
    g->first_source[g->nodes] = end;
    return BOUGH_OK;
}

/* Whether nothing can change the node's distance to mate, once all nearer ones are known. */
static bool is_due(const group *g, uint32_t node, int magnitude)
{
    return g->dtms[node] == magnitude || (g->dtms[node] == -magnitude && g->open[node] == 0);
}

static uint32_t farthest_exit(const group *g)
{
    uint32_t farthest = 0;
    for (uint32_t node = 0; node < g->nodes; node++)
        if (g->dtms[node] != NO_DTM && distance_of(g->dtms[node]) > farthest)
            farthest = distance_of(g->dtms[node]);
    return farthest;
}

static uint32_t find_due(const group *g)
{
    uint32_t count = 0;
    for (uint32_t node = 0; node < g->nodes; node++)
        if (is_due(g, node, SURE_WIN - (int)g->level))
            g->queue[count++] = node;
    return count;
}

/* Tells the node's sources of its distance to mate, and queues those that it settles. */
static uint32_t pass_back(const group *g, uint32_t node, uint32_t end)
{
    int next = SURE_WIN - (int)g->level - 1;
    for (uint32_t at = g->first_source[node]; at < g->first_source[node + 1]; at++) {
        uint32_t source = g->sources[at] / 2;
        bool was_due = is_due(g, source, next);
        g->dtms[source] = (distance_to_mate)max_int(g->dtms[source],
                                                    dtm_before(g->dtms[node], g->sources[at] % 2));
        g->open[source]--;
        g->queue[end] = source;
        end += !was_due & is_due(g, source, next);
    }
    return end;
}

/* An exit may settle a node at any distance up to the farthest. Past that, the queue has all. */
static bough_status work_backwards(builder *b, bough_error *error)
{
    group *g = &b->group;
    uint32_t farthest = farthest_exit(g);
    uint32_t next = 0;
    uint32_t end = 0;
    bough_status status = BOUGH_OK;
    for (g->level = 0; (g->level <= farthest || next < end) && !status; g->level++) {
        if (g->level == SURE_WIN - 2)
            return bough_too_long_a_win(b, error);
        if (g->level <= farthest) {
            next = 0;
            end = find_due(g);
        }
        for (uint32_t last = end; next < last; next++)
            end = pass_back(g, g->queue[next], end);
        status = bough_report_work(b, error);
    }
    for (uint32_t node = 0; node < g->nodes; node++)
        g->dtms[node] = (distance_to_mate)(g->dtms[node] < 0 && g->open[node] ? 0 : g->dtms[node]);
    return status;
}

static bough_status settle_group(builder *b, bough_error *error)
{
    b->wants_exits = true;
    bough_status status = bough_for_each_position(b, count_links, 0.45, error);
    if (status || (status = make_room_for_links(b, error)))
        return status;
    b->wants_exits = false;
    status = bough_for_each_position(b, note_links, 0.45, error);
    return status ? status : work_backwards(b, error);
}

bough_status bough_settle_backwards(builder *b, bough_error *error)
{
    group *g = &b->group;
    budget *memory = memory_of(b);
    size_t nodes = (size_t)g->nodes + 1;
    bool fits = g->nodes < min_u64(INT32_MAX, SIZE_MAX / BYTES_PER_NODE) &&
                (g->open = bough_budget_take(memory, sizeof *g->open * nodes)) &&
                (g->first_source = bough_budget_take(memory, sizeof *g->first_source * nodes)) &&
                (g->queue = bough_budget_take_unzeroed(memory, sizeof *g->queue * nodes));
    bough_status status = fits ? settle_group(b, error) : out_of_memory(error, "the way back");
    bough_budget_release(memory, g->open);
    bough_budget_release(memory, g->first_source);
    bough_budget_release(memory, g->queue);
    bough_budget_release(memory, g->sources);
    return status;
}
