/* Go on 7 by 7, in which the first capture wins. A cell is 8 times its row, plus its column. */
#include "bench/games/rules.h"

enum { MOST_MOVES = 49 };
typedef struct state {
    uint64_t stones[2];
    int32_t turn, winner; /* 1 more than the player; 0 for none */
} state;
static const state start;
static const uint64_t board = 0x7f7f7f7f7f7f7f;

static int moves(void *user, const void *at, bough_move *out, int capacity)
{
    const state *s = at;
    return add_bits(out, capacity, 0, s->winner ? 0 : board & ~(s->stones[0] | s->stones[1]), 1, 0);
}

static bool is_smothered(uint64_t stones, uint64_t air)
{
    for (uint64_t before = 0; air != before;) {
        before = air;
        air |= (air << 1 | air >> 1 | air << 8 | air >> 8) & stones;
    }
    return stones & ~air;
}

static int play(void *user, void *at, bough_move cell)
{
    state *s = at;
    s->stones[s->turn] |= 1ULL << cell;
    uint64_t empty = board & ~(s->stones[0] | s->stones[1]);
    if (is_smothered(s->stones[!s->turn], empty))
        s->winner = 1 + s->turn;
    else if (is_smothered(s->stones[s->turn], empty))
        s->winner = 1 + !s->turn;
    s->turn ^= 1;
    return 0;
}

PLAYER_BY_TURN

static bough_score result(void *user, const void *at, int who)
{
    return ((const state *)at)->winner == 1 + who ? 1 : -1;
}

#include "bench/arena.h"
