/* Pentago on 6 by 6: place a marble, then twist a quadrant. Five in a line wins, and a marble that
 * makes five needs no twist. Five for both, or a full board, draws. A move is 8 times the cell,
 * plus twice the quadrant, plus 1 for clockwise. */
#include "bench/games/rules.h"

enum { MOST_MOVES = 288, LINES = 32 };
typedef struct state {
    uint8_t board[36]; /* 0, or 1 plus the owner */
    uint8_t turn;
    uint8_t fives; /* a bit for each player who has five */
} state;
static const state start = {{0}, 0, 0};

/* The first cell of each line, and its step. */
static const int lines[LINES][2] = {
    {0, 1},  {1, 1},  {6, 1}, {7, 1}, {12, 1}, {13, 1}, {18, 1}, {19, 1}, {24, 1}, {25, 1}, {30, 1},
    {31, 1}, {0, 6},  {1, 6}, {2, 6}, {3, 6},  {4, 6},  {5, 6},  {6, 6},  {7, 6},  {8, 6},  {9, 6},
    {10, 6}, {11, 6}, {0, 7}, {1, 7}, {6, 7},  {7, 7},  {4, 5},  {5, 5},  {10, 5}, {11, 5}};

static int marbles_in(const state *s, int line, int who)
{
    int count = 0;
    for (int i = 0; i < 5; i++)
        count += s->board[lines[line][0] + i * lines[line][1]] == who + 1;
    return count;
}

static bool has_five(const state *s, int who)
{
    for (int line = 0; line < LINES; line++)
        if (s->board[lines[line][0]] == who + 1 && marbles_in(s, line, who) == 5)
            return true;
    return false;
}

static void twist(state *s, int quadrant, bool clockwise)
{
    static const int ring[8] = {0, 1, 2, 8, 14, 13, 12, 6};
    int corner = quadrant / 2 * 18 + quadrant % 2 * 3;
    uint8_t before[8];
    for (int i = 0; i < 8; i++)
        before[i] = s->board[corner + ring[i]];
    for (int i = 0; i < 8; i++)
        s->board[corner + ring[(i + (clockwise ? 2 : 6)) % 8]] = before[i];
}

static int moves(void *user, const void *at, bough_move *out, int capacity)
{
    const state *s = at;
    int count = 0;
    if (s->fives)
        return 0;
    for (int cell = 0; cell < 36; cell++)
        for (int i = 0; i < 8 && !s->board[cell]; i++)
            count = add(out, capacity, count, 8 * cell + i);
    return count;
}

static int play(void *user, void *at, bough_move move)
{
    state *s = at;
    s->board[move / 8] = s->turn + 1;
    if (!has_five(s, s->turn))
        twist(s, (int)(move % 8 / 2), move % 2);
    s->fives = (uint8_t)(has_five(s, 0) + 2 * has_five(s, 1));
    s->turn ^= 1;
    return 0;
}

PLAYER_BY_TURN

static bough_score result(void *user, const void *at, int who)
{
    const state *s = at;
    return (s->fives >> who & 1) - (s->fives >> !who & 1);
}

#define EVALUATE evaluate
static bough_score evaluate(void *user, const void *at, int who)
{
    static const int worth[6] = {0, 1, 4, 16, 64, 256};
    int lead = 0;
    for (int line = 0; line < LINES; line++) {
        int ours = marbles_in(at, line, who);
        int theirs = marbles_in(at, line, !who);
        lead += ours && theirs ? 0 : worth[ours] - worth[theirs];
    }
    return lead;
}

#include "bench/arena.h"
