/* Dots and boxes on 4 by 4. A move is a line: 0 to 19 across, and 20 to 39 down. */
#include "bench/games/rules.h"

enum { MOST_MOVES = 40 };
typedef struct state {
    uint64_t lines;
    int32_t turn, lead;
} state;
static const state start;

static int moves(void *user, const void *at, bough_move *out, int capacity)
{
    return add_bits(out, capacity, 0, ~((const state *)at)->lines & ((1ULL << 40) - 1), 1, 0);
}

static int play(void *user, void *at, bough_move line)
{
    state *s = at;
    int closed = 0;
    s->lines |= 1ULL << line;
    for (int box = 0; box < 16; box++) {
        uint64_t sides = 0x11ULL << box | 3ULL << (20 + box + box / 4);
        closed += (sides >> line & 1) && (s->lines & sides) == sides;
    }
    s->lead += s->turn ? -closed : closed;
    s->turn ^= !closed;
    return 0;
}

PLAYER_BY_TURN

static bough_score result(void *user, const void *at, int who)
{
    return who ? -((const state *)at)->lead : ((const state *)at)->lead;
}

#include "bench/arena.h"
