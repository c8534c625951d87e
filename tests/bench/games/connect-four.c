/* Connect Four. A move is a column, so what it does changes from turn to turn. */
#include "bench/games/rules.h"

enum { MOST_MOVES = 7 };
typedef struct state {
    uint64_t stones[2];
    int32_t turn, won;
} state;
static const state start;

static int moves(void *user, const void *at, bough_move *out, int capacity)
{
    const state *s = at;
    int count = 0;
    for (int column = 0; column < 7 && !s->won; column++)
        if (!((s->stones[0] | s->stones[1]) >> (7 * column + 5) & 1))
            count = add(out, capacity, count, column);
    return count;
}

static bool has_four(uint64_t stones, int step)
{
    uint64_t pairs = stones & stones >> step;
    return pairs & pairs >> 2 * step;
}

static int play(void *user, void *at, bough_move column)
{
    state *s = at;
    uint64_t all = s->stones[0] | s->stones[1];
    uint64_t own = s->stones[s->turn] |= (all + (1ULL << 7 * column)) & ~all;
    s->won = has_four(own, 1) || has_four(own, 6) || has_four(own, 7) || has_four(own, 8);
    s->turn ^= 1;
    return 0;
}

PLAYER_BY_TURN

static bough_score result(void *user, const void *at, int who)
{
    return ((const state *)at)->won * (who == player(user, at) ? -1 : 1);
}

#include "bench/arena.h"
