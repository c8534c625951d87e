#include "search/limits.h"

#include "base/system.h"
#include "base/tuning.h"

TUNABLE(MOVES_PLANNED_FOR, 22); /* when nobody says how many remain */
TUNABLE(MOST_MOVES_PLANNED_FOR, 40);
TUNABLE(INCREMENT_PERCENT, 80); /* of the increment goes into each move */
TUNABLE(OVERRUN_FACTOR, 3);     /* an iteration may run to this many shares */
TUNABLE(CLOCK_PERCENT, 70);     /* no move uses more of the clock */
TUNABLE(START_PERCENT, 62);     /* of its share, after which no iteration starts */
TUNABLE(STABLE_ITERATIONS, 6);

/* What is left of a time after the overhead, in microseconds. A tenth always remains. */
static uint64_t usable(uint32_t milliseconds, uint32_t overhead_ms)
{
    uint64_t time = (uint64_t)milliseconds * 1000;
    return time - min_u64((uint64_t)overhead_ms * 1000, time / 10 * 9);
}

void bough_limits_set(limits *l, const bough_search *search, uint64_t now)
{
    uint64_t deadline = UINT64_MAX;
    uint64_t share = 0;
    if (search->milliseconds)
        deadline = now + usable(search->milliseconds, search->overhead_ms);
    if (search->clock_ms) {
        uint64_t clock = usable(search->clock_ms, search->overhead_ms);
        uint64_t moves = search->moves_to_go
                             ? min_u64(search->moves_to_go, (uint64_t)MOST_MOVES_PLANNED_FOR)
                             : (uint64_t)MOVES_PLANNED_FOR;
        uint64_t most = clock * (uint64_t)CLOCK_PERCENT / 100;
        share = clock / moves + (uint64_t)search->increment_ms * 10 * (uint64_t)INCREMENT_PERCENT;
        share = min_u64(share, most);
        deadline = min_u64(deadline, now + min_u64(share * (uint64_t)OVERRUN_FACTOR, most));
    }
    l->origin = now;
    l->share = share;
    l->deadline = deadline;
    l->nodes = search->nodes ? search->nodes : UINT64_MAX;
    l->depth = search->depth ? (int)search->depth : BOUGH_MAX_DEPTH;
}

bool bough_limits_allow_share(const limits *l, int percent)
{
    uint64_t usual_time = l->share ? l->share : l->deadline - l->origin;
    return l->deadline == UINT64_MAX ||
           bough_now() < l->origin + usual_time / 100 * (uint64_t)percent;
}

bool bough_limits_allow_iteration(const limits *l, const confidence *c, uint64_t now)
{
    uint64_t share = l->share;
    if (!share)
        return true;
    if (c->only_move)
        return false;
    int percent = START_PERCENT;
    percent = percent * (135 - 9 * min_int(c->stable_iterations, STABLE_ITERATIONS)) / 100;
    percent = percent * (185 - c->effort_percent * 115 / 100) / 100;
    if (c->score_fell)
        percent = percent * 4 / 3;
    return now < l->origin + share * (uint64_t)percent / 100;
}

bool bough_limits_allow_more(const limits *l, bool only_move, bool is_close, uint64_t now)
{
    uint64_t share = l->share;
    return !share || (!only_move && now < l->origin + (is_close ? 2 * share : share));
}
