/* Hex on 7 by 7. A cell is 8 times its row, plus its column. Player 0 joins top and bottom. */
#include "bench/games/rules.h"

enum { MOST_MOVES = 49 };
typedef struct state {
    uint64_t stones[2];
    int32_t turn, won;
} state;
static const state start;
static const uint64_t board = 0x7f7f7f7f7f7f7f, top = 0x7f, left = 0x01010101010101;

static int moves(void *user, const void *at, bough_move *out, int capacity)
{
    const state *s = at;
    return add_bits(out, capacity, 0, s->won ? 0 : board & ~(s->stones[0] | s->stones[1]), 1, 0);
}

static int play(void *user, void *at, bough_move cell)
{
    state *s = at;
    uint64_t own = s->stones[s->turn] |= 1ULL << cell;
    uint64_t g = 1ULL << cell;
    for (uint64_t before = 0; g != before;) {
        before = g;
        g = (g | g << 1 | g >> 1 | g << 8 | g >> 8 | g << 7 | g >> 7) & own;
    }
    s->won = s->turn ? g & left && g & left << 6 : g & top && g & top << 48;
    s->turn ^= 1;
    return 0;
}

PLAYER_BY_TURN
LAST_MOVER_WINS

/* The rows or columns that a player has reached. It says little, as a first evaluation may. */
static int lines_reached(const state *s, int who)
{
    int count = 0;
    for (int i = 0; i < 7; i++)
        count += (s->stones[who] & (who ? left << i : top << 8 * i)) != 0;
    return count + __builtin_popcountll(s->stones[who] & s->stones[who] >> (who ? 1 : 8));
}

static bough_score evaluate(void *user, const void *at, int who)
{
    return lines_reached(at, who) - lines_reached(at, !who);
}

#define EVALUATE evaluate
#include "bench/arena.h"
