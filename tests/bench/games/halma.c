/* Halma on 7 by 7, with six pieces each, drawn after 120 plies. A piece steps in any of eight
 * directions, or makes a chain of jumps over any pieces. A player wins once the far camp is full
 * and holds a piece of theirs, so staying at home blocks nothing. A move is 49 times its start,
 * plus its end, or PASS for want of any. */
#include "bench/games/rules.h"

enum { MOST_MOVES = 6 * (8 + 15), LAST_PLY = 120, PASS = 49 * 49 };
typedef struct state {
    uint8_t turn;
    uint8_t board[49];
    uint8_t plies;
} state;
static const state start = {0,
                            "xxx...."
                            "xx....."
                            "x......"
                            "......."
                            "......o"
                            ".....oo"
                            "....ooo",
                            0};
static const uint8_t piece[2] = {'x', 'o'};

/* The cell some steps away in one direction, or -1 off the board. */
static int away(int cell, int way, int steps)
{
    static const int ways[8][2] = {{-1, -1}, {-1, 0}, {-1, 1}, {0, -1},
                                   {0, 1},   {1, -1}, {1, 0},  {1, 1}};
    int row = cell / 7 + steps * ways[way][0];
    int col = cell % 7 + steps * ways[way][1];
    return row >= 0 && row < 7 && col >= 0 && col < 7 ? 7 * row + col : -1;
}

static bool arrived(const state *s, int who)
{
    static const int camps[2][6] = {{34, 40, 41, 46, 47, 48}, {0, 1, 2, 7, 8, 14}};
    bool any = false;
    for (int i = 0; i < 6; i++) {
        if (s->board[camps[who][i]] == '.')
            return false;
        any |= s->board[camps[who][i]] == piece[who];
    }
    return any;
}

static bough_score result(void *user, const void *at, int who)
{
    return arrived(at, who) - arrived(at, !who);
}

static int add_jumps(const state *s, int from, bough_move *out, int capacity, int count)
{
    bool seen[49] = {false};
    int queue[16] = {from};
    for (int head = 0, tail = 1; head < tail; head++)
        for (int way = 0; way < 8; way++) {
            int to = away(queue[head], way, 2);
            if (to < 0 || seen[to] || s->board[to] != '.' ||
                s->board[(queue[head] + to) / 2] == '.')
                continue;
            seen[to] = true;
            queue[tail++] = to;
            count = add(out, capacity, count, 49 * from + to);
        }
    return count;
}

static int moves(void *user, const void *at, bough_move *out, int capacity)
{
    const state *s = at;
    int count = 0;
    if (s->plies == LAST_PLY || arrived(s, 0) || arrived(s, 1))
        return 0;
    for (int from = 0; from < 49; from++) {
        if (s->board[from] != piece[s->turn])
            continue;
        for (int way = 0; way < 8; way++) {
            int to = away(from, way, 1);
            if (to >= 0 && s->board[to] == '.')
                count = add(out, capacity, count, 49 * from + to);
        }
        count = add_jumps(s, from, out, capacity, count);
    }
    return count ? count : add(out, capacity, 0, PASS);
}

static int play(void *user, void *at, bough_move move)
{
    state *s = at;
    if (move != PASS) {
        s->board[move / 49] = '.';
        s->board[move % 49] = piece[s->turn];
    }
    s->turn ^= 1;
    s->plies++;
    return 0;
}

PLAYER_BY_TURN

#define EVALUATE evaluate
static bough_score evaluate(void *user, const void *at, int who)
{
    const state *s = at;
    int to_go[2] = {0, 0};
    for (int cell = 0; cell < 49; cell++) {
        to_go[0] += s->board[cell] == 'x' ? 12 - cell / 7 - cell % 7 : 0;
        to_go[1] += s->board[cell] == 'o' ? cell / 7 + cell % 7 : 0;
    }
    return to_go[!who] - to_go[who];
}

#include "bench/arena.h"
