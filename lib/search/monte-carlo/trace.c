/* Shows the caller each simulation's way through the tree, as one pass over the root. */
#include "search/monte-carlo/steps.h"

static size_t stride_of(const bough_game *game)
{
    return state_stride(game) + STATE_ALIGNMENT;
}

size_t bough_trace_bytes(const bough_game *game)
{
    return stride_of(game) * (BOUGH_MAX_DEPTH + 1);
}

/* The state at a ply is followed by the move that led to it. */
static char *traced_at(const simulator *m, int ply)
{
    return (char *)m->traced.data + stride_of(&m->rules.game) * (size_t)ply;
}

static bough_trace_event event_at(const simulator *m, int ply, uint32_t kind)
{
    bough_trace_event event = {.size = sizeof event,
                               .kind = kind,
                               .state = traced_at(m, ply),
                               .ply = (uint32_t)ply,
                               .bound = BOUGH_UNSPECIFIED,
                               .alpha = -BOUGH_UNBOUNDED,
                               .beta = BOUGH_UNBOUNDED};
    memcpy(&event.move, traced_at(m, ply) + state_stride(&m->rules.game), sizeof event.move);
    return event;
}

void bough_trace_arrival(simulator *m, bough_move move)
{
    memcpy(traced_at(m, m->ply), m->state, m->rules.game.state_size);
    memcpy(traced_at(m, m->ply) + state_stride(&m->rules.game), &move, sizeof move);
    bough_trace_event event = event_at(m, m->ply, BOUGH_TRACE_ENTER);
    m->search->request.on_trace(m->search->request.user, &event);
}

static int viewer_at(const simulator *m, int ply)
{
    for (;; ply--) {
        int player = m->rules.game.player(m->rules.game.user, traced_at(m, ply));
        if ((uint32_t)player < m->rules.game.players || ply == 0)
            return clamp_int(player, 0, BOUGH_MAX_PLAYERS - 1);
    }
}

void bough_trace_return(const simulator *m)
{
    for (int ply = m->traced_plies; ply >= 0; ply--) {
        bough_trace_event event = event_at(m, ply, BOUGH_TRACE_LEAVE);
        if (!m->rules.stopped)
            event.score = score_of_reward(&m->rules.game, m->rewards[viewer_at(m, ply)]);
        m->search->request.on_trace(m->search->request.user, &event);
    }
}
