/* Nine men's morris, drawn after 150 plies. A mill removes one enemy, from a mill only if all are
 * in mills. Three men may fly; two men, or no move, lose. Points go round each of three squares
 * from a corner. A move is its start, its end and the man removed, as three digits in base 25, with
 * NONE as the start of a new man and for no removal. */
#include "bench/games/rules.h"

enum { MOST_MOVES = 32 * 9, LAST_PLY = 150, NONE = 24, EMPTY = -1 };
typedef struct state {
    int turn;
    int plies;
    int in_hand[2];
    int men[2];    /* with those in hand */
    int board[24]; /* the owner, or EMPTY */
} state;
static const state start = {0, 0, {9, 9}, {9, 9}, {-1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1,
                                                   -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1}};

static int around(int point, int steps)
{
    return point / 8 * 8 + (point + 8 + steps) % 8;
}

/* Whether a man of `who` on a point is in a mill, once `vacated` is empty. */
static bool in_mill(const state *s, int point, int who, int vacated)
{
    bool corner = point % 2 == 0;
    const int others[2][2] = {{around(point, 1), around(point, corner ? 2 : -1)},
                              {corner ? around(point, -1) : (point + 8) % 24,
                               corner ? around(point, -2) : (point + 16) % 24}};
    for (int i = 0; i < 2; i++) {
        int a = others[i][0];
        int b = others[i][1];
        if (s->board[a] == who && s->board[b] == who && a != vacated && b != vacated)
            return true;
    }
    return false;
}

/* Lists the empty points next to one. */
static int slides(const state *s, int from, int *ends)
{
    const int next[4] = {around(from, 1), around(from, -1), from - 8, from + 8};
    int count = 0;
    for (int i = 0; i < (from % 2 ? 4 : 2); i++)
        if (next[i] >= 0 && next[i] < 24 && s->board[next[i]] == EMPTY)
            ends[count++] = next[i];
    return count;
}

static int add_removals(const state *s, int from, int to, bough_move *out, int capacity, int count)
{
    int move = (25 * from + to) * 25;
    int before = count;
    if (in_mill(s, to, s->turn, from))
        for (int any = 0; any < 2 && count == before; any++)
            for (int point = 0; point < 24; point++)
                if (s->board[point] == 1 - s->turn && (any || !in_mill(s, point, !s->turn, NONE)))
                    count = add(out, capacity, count, move + point);
    return count > before ? count : add(out, capacity, count, move + NONE);
}

/* The moves, were there no last ply. */
static int list_moves(const state *s, bough_move *out, int capacity)
{
    bool placing = s->in_hand[s->turn] > 0;
    int ends[4];
    int count = 0;
    if (s->men[s->turn] < 3)
        return 0;
    for (int from = placing ? NONE : 0; from <= NONE; from++) {
        if (from == NONE ? !placing : s->board[from] != s->turn)
            continue;
        if (placing || s->men[s->turn] == 3) {
            for (int to = 0; to < 24; to++)
                if (s->board[to] == EMPTY)
                    count = add_removals(s, from, to, out, capacity, count);
        } else {
            for (int i = slides(s, from, ends); i--;)
                count = add_removals(s, from, ends[i], out, capacity, count);
        }
    }
    return count;
}

static int moves(void *user, const void *at, bough_move *out, int capacity)
{
    const state *s = at;
    return s->plies == LAST_PLY ? 0 : list_moves(s, out, capacity);
}

static int play(void *user, void *at, bough_move move)
{
    state *s = at;
    if (move / 25 / 25 == NONE)
        s->in_hand[s->turn]--;
    else
        s->board[move / 25 / 25] = EMPTY;
    s->board[move / 25 % 25] = s->turn;
    s->turn ^= 1;
    s->plies++;
    if (move % 25 != NONE) {
        s->board[move % 25] = EMPTY;
        s->men[s->turn]--;
    }
    return 0;
}

PLAYER_BY_TURN

static bough_score result(void *user, const void *at, int who)
{
    const state *s = at;
    if (list_moves(s, NULL, 0))
        return 0;
    return who == s->turn ? -1 : 1;
}

#define EVALUATE evaluate
static bough_score evaluate(void *user, const void *at, int who)
{
    const state *s = at;
    int ends[4];
    int lead = 10 * (s->men[who] - s->men[!who]);
    for (int point = 0; point < 24; point++)
        if (s->board[point] != EMPTY)
            lead += (s->board[point] == who ? 1 : -1) * slides(s, point, ends);
    return lead;
}

#include "bench/arena.h"
