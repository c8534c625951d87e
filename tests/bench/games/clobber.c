/* Clobber on 7 by 6: a stone takes an enemy beside it. A move is 64 times its start, plus its end.
 */
#include "bench/games/rules.h"

enum { MOST_MOVES = 84 };
typedef struct state {
    uint64_t stones[2];
    int32_t turn, unused;
} state;
static const state start = {{0x2a552a552a55, 0x552a552a552a}, 0, 0};

static int moves(void *user, const void *at, bough_move *out, int capacity)
{
    const state *s = at;
    uint64_t own = s->stones[s->turn];
    int count = 0;
    for (int step = 1; step <= 8; step += 7) {
        count = add_bits(out, capacity, count, own << step & s->stones[!s->turn], 65, -64 * step);
        count = add_bits(out, capacity, count, own >> step & s->stones[!s->turn], 65, 64 * step);
    }
    return count;
}

static int play(void *user, void *at, bough_move move)
{
    state *s = at;
    s->stones[s->turn] ^= 1ULL << move / 64 | 1ULL << move % 64;
    s->turn ^= 1;
    s->stones[s->turn] ^= 1ULL << move % 64;
    return 0;
}

PLAYER_BY_TURN
LAST_MOVER_WINS

#include "bench/arena.h"
