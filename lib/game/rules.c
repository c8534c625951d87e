#include "game/rules.h"

#include "base/system.h"

/* The real clock is too slow to read at every node, and a count of nodes says nothing once the
 * callbacks slow down. So the CPU's tick counter is read every few nodes, and says when the clock
 * is worth reading. Work overruns its limit by at most this many nodes, and by one if they were
 * slow already. */
enum { MOST_NODES_BETWEEN_TICKS = 8, POLLS_PER_SECOND = 10000 };

void bough_rules_init(rules *r, const bough_game *game, poll_fn *poll, void *owner,
                      bough_error *error)
{
    *r = (rules){.game = *game,
                 .stride = state_stride(game),
                 .ticks_between_polls = bough_ticks_per_second() / POLLS_PER_SECOND,
                 .poll = poll,
                 .owner = owner,
                 .error = error};
    bough_rules_restart(r);
}

void bough_rules_restart(rules *r)
{
    r->nodes = r->next_tick = r->next_poll = 0;
    r->stopped = r->failed = false;
    r->nodes_between_ticks = 1;
    r->last_tick = r->last_poll = bough_ticks();
}

void bough_rules_poll(rules *r)
{
    uint64_t allowance = r->poll ? r->poll(r) : UINT32_MAX;
    r->stopped |= !allowance;
    r->last_poll = r->last_tick;
    r->next_poll = r->nodes + allowance;
    r->next_tick = min_u64(r->nodes + r->nodes_between_ticks, r->next_poll);
}

void bough_rules_tick(rules *r)
{
    uint64_t now = bough_ticks();
    if (UNLIKELY(now - r->last_tick > r->ticks_between_polls))
        r->nodes_between_ticks = 1;
    else
        r->nodes_between_ticks += r->nodes_between_ticks < MOST_NODES_BETWEEN_TICKS;
    r->last_tick = now;
    if (UNLIKELY(r->nodes >= r->next_poll || now - r->last_poll > r->ticks_between_polls))
        bough_rules_poll(r);
    else
        r->next_tick = min_u64(r->nodes + r->nodes_between_ticks, r->next_poll);
}

bough_error *bough_rules_fail(rules *r)
{
    r->stopped = r->failed = true;
    return r->error->status ? NULL : r->error;
}

bough_status bough_rules_check(rules *r, bough_status status, const bough_error *error)
{
    bough_error *place = status ? bough_rules_fail(r) : NULL;
    if (place)
        *place = *error;
    return status;
}

bough_status bough_rules_status(const rules *r, bough_error *error)
{
    if (!r->failed)
        return r->stopped ? BOUGH_END : BOUGH_OK;
    if (error)
        *error = *r->error;
    return r->error->status;
}

void bough_rules_bad_slot(rules *r, unsigned slot)
{
    bough_fail(bough_rules_fail(r), BOUGH_ERROR_CALLBACK,
               "hints() gave slot %u, which is not below the hint_slots of %u", slot,
               r->game.hint_slots);
}

int bough_rules_draw_move(rules *r, const void *state, bough_move *moves, uint32_t *weights,
                          uint64_t *seed, bough_move *move)
{
    bough_error error;
    int count = r->stopped ? 0 : rules_open_moves(r, state, moves);
    if (count == 0 ||
        bough_rules_check(
            r, bough_game_draw_move(&r->game, state, moves, count, weights, seed, move, &error),
            &error))
        return 0;
    count_node(r);
    return count;
}
