/* Konane on 8 by 8, with two stones gone from the middle. A stone jumps and takes one enemy, or
 * several in a straight line. Whoever cannot move loses. A move is 64 times its start, plus its
 * end. */
#include "bench/games/rules.h"

enum { MOST_MOVES = 64 };
typedef struct state {
    int8_t turn;
    int8_t board[8][8]; /* 1 for the first player, -1 for the second */
} state;
static const state start = {0,
                            {{1, -1, 1, -1, 1, -1, 1, -1},
                             {-1, 1, -1, 1, -1, 1, -1, 1},
                             {1, -1, 1, -1, 1, -1, 1, -1},
                             {-1, 1, -1, 0, 0, 1, -1, 1},
                             {1, -1, 1, -1, 1, -1, 1, -1},
                             {-1, 1, -1, 1, -1, 1, -1, 1},
                             {1, -1, 1, -1, 1, -1, 1, -1},
                             {-1, 1, -1, 1, -1, 1, -1, 1}}};

static int list_jumps(const state *s, int who, bough_move *out, int capacity)
{
    static const int ways[4][2] = {{-1, 0}, {0, 1}, {1, 0}, {0, -1}};
    int own = who ? -1 : 1;
    int count = 0;
    for (int from = 0; from < 64; from++)
        for (int way = 0; way < 4 && s->board[from / 8][from % 8] == own; way++) {
            int down = ways[way][0];
            int across = ways[way][1];
            int row = from / 8 + 2 * down;
            int col = from % 8 + 2 * across;
            while (row >= 0 && row < 8 && col >= 0 && col < 8 && !s->board[row][col] &&
                   s->board[row - down][col - across] == -own) {
                count = add(out, capacity, count, 64 * from + 8 * row + col);
                row += 2 * down;
                col += 2 * across;
            }
        }
    return count;
}

static int moves(void *user, const void *at, bough_move *out, int capacity)
{
    const state *s = at;
    return list_jumps(s, s->turn, out, capacity);
}

static int play(void *user, void *at, bough_move move)
{
    state *s = at;
    int from = (int)move / 64;
    int to = (int)move % 64;
    int step = (from / 8 == to / 8 ? 1 : 8) * (to > from ? 1 : -1);
    s->board[to / 8][to % 8] = s->board[from / 8][from % 8];
    for (int cell = from; cell != to; cell += step)
        s->board[cell / 8][cell % 8] = 0;
    s->turn ^= 1;
    return 0;
}

PLAYER_BY_TURN
LAST_MOVER_WINS

#define EVALUATE evaluate
static bough_score evaluate(void *user, const void *at, int who)
{
    return list_jumps(at, who, NULL, 0) - list_jumps(at, !who, NULL, 0);
}

#include "bench/arena.h"
