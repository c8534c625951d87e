/* Ataxx on 7 by 7: a piece clones to a neighbour or jumps two cells, and turns the enemies around
 * its end. The count decides when the board is full, a side is gone or 200 plies are played. A move
 * is 49 times its start, plus its end; a clone starts at its end. PASS is for want of any. */
#include "bench/games/rules.h"

enum { MOST_MOVES = 240 + 49, LAST_PLY = 200, PASS = 49 * 49 };
typedef struct state {
    uint8_t board[7][7]; /* 0, or 1 plus the owner */
    uint8_t turn;
    uint8_t plies;
} state;
static const state start = {{[0] = {1, 0, 0, 0, 0, 0, 2}, [6] = {2, 0, 0, 0, 0, 0, 1}}, 0, 0};

static bool holds(const state *s, int row, int col, int who)
{
    return row >= 0 && row < 7 && col >= 0 && col < 7 && s->board[row][col] == who + 1;
}

static int pieces(const state *s, int who)
{
    int count = 0;
    for (int row = 0; row < 7; row++)
        for (int col = 0; col < 7; col++)
            count += s->board[row][col] == who + 1;
    return count;
}

static int moves(void *user, const void *at, bough_move *out, int capacity)
{
    const state *s = at;
    int first = pieces(s, 0);
    int second = pieces(s, 1);
    int count = 0;
    if (!first || !second || first + second == 49 || s->plies == LAST_PLY)
        return 0;
    for (int to = 0; to < 49; to++) {
        bool clone = false;
        if (s->board[to / 7][to % 7])
            continue;
        for (int down = -2; down <= 2; down++)
            for (int across = -2; across <= 2; across++) {
                if (!holds(s, to / 7 + down, to % 7 + across, s->turn))
                    continue;
                if (down * down + across * across <= 2)
                    clone = true;
                else
                    count = add(out, capacity, count, 49 * (to + 7 * down + across) + to);
            }
        if (clone)
            count = add(out, capacity, count, 49 * to + to);
    }
    return count ? count : add(out, capacity, 0, PASS);
}

static int play(void *user, void *at, bough_move move)
{
    state *s = at;
    if (move != PASS) {
        int from = (int)move / 49;
        int to = (int)move % 49;
        s->board[from / 7][from % 7] = 0;
        s->board[to / 7][to % 7] = s->turn + 1;
        for (int row = to / 7 - 1; row <= to / 7 + 1; row++)
            for (int col = to % 7 - 1; col <= to % 7 + 1; col++)
                if (holds(s, row, col, !s->turn))
                    s->board[row][col] = s->turn + 1;
    }
    s->turn ^= 1;
    s->plies++;
    return 0;
}

PLAYER_BY_TURN

static bough_score result(void *user, const void *at, int who)
{
    int lead = pieces(at, who) - pieces(at, !who);
    return (lead > 0) - (lead < 0);
}

#define EVALUATE evaluate
static bough_score evaluate(void *user, const void *at, int who)
{
    return pieces(at, who) - pieces(at, !who);
}

#include "bench/arena.h"
