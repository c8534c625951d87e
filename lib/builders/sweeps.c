/* Settles a group without the way back, in a few bytes a position. For each distance it scans all
 * unsettled positions again, so it takes tens of times as long. The result is the same. */
#include "builders/builder.h"

static bough_status sweep(scanner *s, const slice *in, uint64_t number, bough_error *error)
{
    const group *g = &s->builder->group;
    uint64_t node = notes_of(s->builder, in)->first_node + number;
    if (g->level > 0 && (g->dtms[node] || !g->weights[node]))
        return BOUGH_OK;
    bough_status status = bough_scan(s, in, number, error);
    ATOMIC(distance_to_mate) *dtms = (ATOMIC(distance_to_mate) *)g->dtms;
    int best = s->best_exit;
    g->weights[node] = (uint8_t)s->weight;
    for (int i = 0; i < s->link_count; i++)
        best = max_int(best, dtm_before(load_relaxed(&dtms[s->links[i] / 2]), s->links[i] % 2));
    if (status || best == 0)
        return status;
    if (distance_of(best) <= g->level)
        store_relaxed(&dtms[node], (distance_to_mate)best);
    s->nearest = (uint32_t)min_u64(s->nearest, distance_of(best));
    return BOUGH_OK;
}

bough_status bough_settle_by_sweeps(builder *b, bough_error *error)
{
    group *g = &b->group;
    memset(g->dtms, 0, sizeof *g->dtms * (size_t)g->nodes);
    b->wants_exits = true;
    for (g->level = 0; g->level < SURE_WIN - 2;) {
        /* Nobody knows how many there will be, so each counts for less than the last. */
        double share = 20.0 / ((g->level + 20.0) * (g->level + 21.0));
        bough_status status = bough_for_each_position(b, sweep, share, error);
        uint32_t nearest = UINT32_MAX;
        for (uint32_t i = 0; i < b->options.threads; i++)
            nearest = (uint32_t)min_u64(nearest, b->scanners[i].nearest);
        if (status || nearest == UINT32_MAX)
            return status;
        g->level = nearest > g->level ? nearest : g->level + 1;
    }
    return bough_too_long_a_win(b, error);
}
