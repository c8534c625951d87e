/* Evaluates with a network. Each ply keeps the views of the last position evaluated there. The next
 * is usually its sibling or its parent's child, so only a few rows change. */
#include "network/network.h"
#include "search/alphabeta/worker.h"

static view *view_at(const worker *w, int ply, int player)
{
    return (view *)(w->views + (size_t)(2 * ply + player) * view_bytes(w->network));
}

size_t bough_views_bytes(const bough_network *network)
{
    return network ? 2 * ((size_t)BOUGH_MAX_DEPTH + 1) * view_bytes(network) : 0;
}

void bough_views_clear(worker *w)
{
    for (int i = 0; w->network && i < 2 * (BOUGH_MAX_DEPTH + 1); i++)
        view_clear(w->network, view_at(w, i / 2, i % 2));
}

value bough_evaluate_learned(worker *w, frame *f)
{
    const frame *source = f;
    while (source->ply > 0 && !source->has_views)
        source--;
    for (int player = 0; player < 2; player++) {
        uint64_t planes[MAX_PLANES];
        w->game.planes(w->game.user, f->state, player, planes);
        w->network->kernels.update(w->network,
                                   view_at(w, source->has_views ? source->ply : f->ply, player),
                                   planes, view_at(w, f->ply, player));
    }
    f->has_views = true;
    return network_score(w->network, &w->game, view_at(w, f->ply, f->player),
                         view_at(w, f->ply, !f->player));
}
