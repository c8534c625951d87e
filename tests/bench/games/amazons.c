/* Amazons on 6 by 6, with two each: one moves as a queen does, then shoots an arrow in the same
 * way. Whoever cannot move loses. A move is its start, end and arrow, as three digits in base 36.
 */
#include "bench/games/rules.h"

enum { MOST_MOVES = 2 * 19 * 19, ARROW = 3 };
typedef struct state {
    int board[36]; /* 0, 1 plus the owner, or ARROW */
    int turn;
} state;
static const state start = {{[1] = 1, [4] = 1, [31] = 2, [34] = 2}, 0};

/* Lists the cells that a queen reaches, if `vacated` is empty too. */
static int reach(const state *s, int from, int vacated, int *cells)
{
    static const int ways[8][2] = {{-1, -1}, {-1, 0}, {-1, 1}, {0, -1},
                                   {0, 1},   {1, -1}, {1, 0},  {1, 1}};
    int count = 0;
    for (int way = 0; way < 8; way++) {
        int row = from / 6 + ways[way][0];
        int col = from % 6 + ways[way][1];
        while (row >= 0 && row < 6 && col >= 0 && col < 6 &&
               (!s->board[6 * row + col] || 6 * row + col == vacated)) {
            cells[count++] = 6 * row + col;
            row += ways[way][0];
            col += ways[way][1];
        }
    }
    return count;
}

static int moves(void *user, const void *at, bough_move *out, int capacity)
{
    const state *s = at;
    int ends[19];
    int arrows[19];
    int count = 0;
    for (int from = 0; from < 36; from++) {
        int end_count = s->board[from] == s->turn + 1 ? reach(s, from, from, ends) : 0;
        for (int i = 0; i < end_count; i++) {
            int arrow_count = reach(s, ends[i], from, arrows);
            for (int j = 0; j < arrow_count; j++)
                count = add(out, capacity, count, (36 * from + ends[i]) * 36 + arrows[j]);
        }
    }
    return count;
}

static int play(void *user, void *at, bough_move move)
{
    state *s = at;
    s->board[move / 36 / 36] = 0;
    s->board[move / 36 % 36] = s->turn + 1;
    s->board[move % 36] = ARROW;
    s->turn ^= 1;
    return 0;
}

PLAYER_BY_TURN
LAST_MOVER_WINS

#define EVALUATE evaluate
static bough_score evaluate(void *user, const void *at, int who)
{
    const state *s = at;
    int cells[19];
    int lead = 0;
    for (int cell = 0; cell < 36; cell++)
        if (s->board[cell] && s->board[cell] != ARROW)
            lead += (s->board[cell] == who + 1 ? 1 : -1) * reach(s, cell, cell, cells);
    return lead;
}

#include "bench/arena.h"
