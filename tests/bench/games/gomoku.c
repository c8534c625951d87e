/* Five in a row on 9 by 9, with a byte for each cell. */
#include "bench/games/rules.h"

enum { SIDE = 9, MOST_MOVES = SIDE * SIDE };
typedef struct state {
    uint8_t cells[SIDE * SIDE], turn, won;
} state;
static const state start;

static int moves(void *user, const void *at, bough_move *out, int capacity)
{
    const state *s = at;
    int count = 0;
    for (int cell = 0; cell < SIDE * SIDE && !s->won; cell++)
        if (!s->cells[cell])
            count = add(out, capacity, count, cell);
    return count;
}

static int run_from(const state *s, int cell, int dx, int dy)
{
    int run = 0;
    for (unsigned x = cell % SIDE + dx, y = cell / SIDE + dy;
         x < SIDE && y < SIDE && s->cells[y * SIDE + x] == s->cells[cell]; x += dx, y += dy)
        run++;
    return run;
}

static int play(void *user, void *at, bough_move move)
{
    state *s = at;
    s->cells[move] = 1 + s->turn;
    for (int way = 0; way < 4; way++) {
        int dx = way % 3 - 1;
        int dy = way / 3 - 1;
        s->won |= run_from(s, (int)move, dx, dy) + run_from(s, (int)move, -dx, -dy) >= 4;
    }
    s->turn ^= 1;
    return 0;
}

PLAYER_BY_TURN

static bough_score result(void *user, const void *at, int who)
{
    return ((const state *)at)->won * (who == player(user, at) ? -1 : 1);
}

#include "bench/arena.h"
