/* Brandubh, a small Tablut on 7 by 7, drawn after 100 plies. The attackers begin. Pieces move as
 * rooks do; only the king stops in a corner, which wins, and nobody stops on the throne. A piece is
 * taken between the mover and another enemy, a corner or the empty throne. So is the king, but on
 * or beside the throne it must be shut in on all four sides. Whoever loses the king or cannot move
 * loses. A move is 49 times its start, plus its end. */
#include "bench/games/rules.h"

enum { MOST_MOVES = 96, LAST_PLY = 100, THRONE = 24, TAKEN = 49 };
typedef struct state {
    uint8_t board[49];
    uint8_t king; /* its cell, or TAKEN */
    uint8_t plies;
    uint8_t turn;
} state;
static const state start = {"...a..."
                            "...a..."
                            "...d..."
                            "aadKdaa"
                            "...d..."
                            "...a..."
                            "...a...",
                            THRONE, 0, 0};

/* The next cell in one direction, or -1 off the board. */
static int neighbour(int cell, int way)
{
    static const int ways[4][2] = {{-1, 0}, {0, 1}, {1, 0}, {0, -1}};
    int row = cell / 7 + ways[way][0];
    int col = cell % 7 + ways[way][1];
    return row >= 0 && row < 7 && col >= 0 && col < 7 ? 7 * row + col : -1;
}

static bool is_corner(int cell)
{
    return cell == 0 || cell == 6 || cell == 42 || cell == 48;
}

static bool owns(const state *s, int cell, int who)
{
    return s->board[cell] != '.' && (s->board[cell] != 'a') == who;
}

static bool helps_mover(const state *s, int cell)
{
    return cell >= 0 &&
           (owns(s, cell, s->turn) || is_corner(cell) || (cell == THRONE && s->king != THRONE));
}

static bool is_taken(const state *s, int cell, int way)
{
    bool guarded = cell == THRONE;
    bool shut_in = true;
    for (int side = 0; side < 4 && cell == s->king; side++) {
        guarded |= neighbour(cell, side) == THRONE;
        shut_in &= helps_mover(s, neighbour(cell, side));
    }
    return cell == s->king && guarded ? shut_in : helps_mover(s, neighbour(cell, way));
}

/* The moves, were there no last ply. */
static int list_moves(const state *s, bough_move *out, int capacity)
{
    int count = 0;
    if (s->king == TAKEN || is_corner(s->king))
        return 0;
    for (int from = 0; from < 49; from++)
        for (int way = 0; way < 4 && owns(s, from, s->turn); way++)
            for (int to = neighbour(from, way); to >= 0 && s->board[to] == '.';
                 to = neighbour(to, way))
                if (to != THRONE && (from == s->king || !is_corner(to)))
                    count = add(out, capacity, count, 49 * from + to);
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
    int from = (int)move / 49;
    int to = (int)move % 49;
    s->board[to] = s->board[from];
    s->board[from] = '.';
    if (from == s->king)
        s->king = (uint8_t)to;
    for (int way = 0; way < 4; way++) {
        int cell = neighbour(to, way);
        if (cell >= 0 && owns(s, cell, !s->turn) && is_taken(s, cell, way)) {
            s->board[cell] = '.';
            if (cell == s->king)
                s->king = TAKEN;
        }
    }
    s->turn ^= 1;
    s->plies++;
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
    static const int to_edge[8] = {0, 1, 2, 3, 2, 1, 0, 6}; /* the last is for TAKEN */
    const state *s = at;
    int lead = 3 * (to_edge[s->king / 7] + to_edge[s->king % 7] - 6);
    for (int cell = 0; cell < 49; cell++)
        lead += 10 * (s->board[cell] == 'a') - 20 * (s->board[cell] == 'd');
    return who ? -lead : lead;
}

#include "bench/arena.h"
