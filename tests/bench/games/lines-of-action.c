/* Lines of Action on 8 by 8, drawn after 150 plies. A piece goes as far as there are pieces on its
 * line, over friends but not enemies, and may land on an enemy. One connected group wins; if both
 * have one, the mover does. A move is 64 times its start, plus its end, or PASS for want of any. */
#include "bench/games/rules.h"

#include <stdlib.h>

enum { MOST_MOVES = 96, LAST_PLY = 150, PASS = 4096 };
typedef struct state {
    int8_t board[8][8]; /* 1 for the first player, -1 for the second */
    int8_t side;        /* who moves, likewise */
    int8_t winner;
    uint8_t plies;
} state;
static const state start = {{{0, 1, 1, 1, 1, 1, 1, 0},
                             {-1, 0, 0, 0, 0, 0, 0, -1},
                             {-1, 0, 0, 0, 0, 0, 0, -1},
                             {-1, 0, 0, 0, 0, 0, 0, -1},
                             {-1, 0, 0, 0, 0, 0, 0, -1},
                             {-1, 0, 0, 0, 0, 0, 0, -1},
                             {-1, 0, 0, 0, 0, 0, 0, -1},
                             {0, 1, 1, 1, 1, 1, 1, 0}},
                            1,
                            0,
                            0};
static const int ways[8][2] = {{-1, -1}, {-1, 0}, {-1, 1}, {0, -1},
                               {0, 1},   {1, -1}, {1, 0},  {1, 1}};

static bool inside(int row, int col)
{
    return row >= 0 && row < 8 && col >= 0 && col < 8;
}

/* Where a piece lands, or -1 if it cannot go that way. */
static int landing(const state *s, int row, int col, int down, int across)
{
    int length = 1;
    for (int sign = -1; sign <= 1; sign += 2)
        for (int i = sign; inside(row + i * down, col + i * across); i += sign)
            length += s->board[row + i * down][col + i * across] != 0;
    int to_row = row + length * down;
    int to_col = col + length * across;
    if (!inside(to_row, to_col) || s->board[to_row][to_col] == s->side)
        return -1;
    for (int i = 1; i < length; i++)
        if (s->board[row + i * down][col + i * across] == -s->side)
            return -1;
    return 8 * to_row + to_col;
}

static void remove_group(state *s, int row, int col, int side)
{
    if (!inside(row, col) || s->board[row][col] != side)
        return;
    s->board[row][col] = 0;
    for (int way = 0; way < 8; way++)
        remove_group(s, row + ways[way][0], col + ways[way][1], side);
}

static bool connected(state s, int side)
{
    int groups = 0;
    for (int cell = 0; cell < 64 && groups < 2; cell++)
        if (s.board[cell / 8][cell % 8] == side && ++groups == 1)
            remove_group(&s, cell / 8, cell % 8, side);
    return groups == 1;
}

static int moves(void *user, const void *at, bough_move *out, int capacity)
{
    const state *s = at;
    int count = 0;
    if (s->winner || s->plies == LAST_PLY)
        return 0;
    for (int from = 0; from < 64; from++)
        for (int way = 0; way < 8 && s->board[from / 8][from % 8] == s->side; way++) {
            int to = landing(s, from / 8, from % 8, ways[way][0], ways[way][1]);
            if (to >= 0)
                count = add(out, capacity, count, 64 * from + to);
        }
    return count ? count : add(out, capacity, 0, PASS);
}

static int play(void *user, void *at, bough_move move)
{
    state *s = at;
    int8_t other = (int8_t)-s->side;
    if (move != PASS) {
        s->board[move / 64 / 8][move / 64 % 8] = 0;
        s->board[move % 64 / 8][move % 8] = s->side;
    }
    if (connected(*s, s->side))
        s->winner = s->side;
    else if (connected(*s, other))
        s->winner = other;
    s->side = other;
    s->plies++;
    return 0;
}

static int player(void *user, const void *at)
{
    return ((const state *)at)->side < 0;
}

static bough_score result(void *user, const void *at, int who)
{
    return ((const state *)at)->winner * (who ? -1 : 1);
}

/* The mean distance of a side's pieces from their centre of mass, in hundredths of a cell. */
static int spread(const state *s, int side)
{
    int cells[64];
    int count = 0;
    int rows = 0;
    int cols = 0;
    int sum = 0;
    for (int cell = 0; cell < 64; cell++)
        if (s->board[cell / 8][cell % 8] == side) {
            cells[count++] = cell;
            rows += cell / 8;
            cols += cell % 8;
        }
    for (int i = 0; i < count; i++) {
        int down = abs(cells[i] / 8 * count - rows);
        int across = abs(cells[i] % 8 * count - cols);
        sum += down > across ? down : across;
    }
    return count ? 100 * sum / (count * count) : 0;
}

#define EVALUATE evaluate
static bough_score evaluate(void *user, const void *at, int who)
{
    int side = who ? -1 : 1;
    return spread(at, -side) - spread(at, side);
}

#include "bench/arena.h"
