/* Quoridor on 7 by 7, with six walls each, drawn after 100 plies. A pawn jumps the other, or goes
 * round it if a wall or the edge is behind. A move below 49 is the pawn's new cell. A wall is 49
 * plus the number of its middle, on a grid of 6 by 6, plus 36 if it is upright. */
#include "bench/games/rules.h"

enum { MOST_MOVES = 77, LAST_PLY = 100, FIRST_WALL = 49, FLAT = 1, UPRIGHT = 2 };
typedef struct state {
    uint8_t turn;
    uint8_t plies;
    uint8_t pawn[2];
    uint8_t walls_left[2];
    uint8_t walls[6][6]; /* 0, FLAT or UPRIGHT */
} state;
static const state start = {0, 0, {3, 45}, {6, 6}, {{0}}};

static int wall_at(const state *s, int row, int col)
{
    return row >= 0 && row < 6 && col >= 0 && col < 6 ? s->walls[row][col] : 0;
}

/* The next cell up, right, down or left, or -1 if a wall or the edge is in the way. */
static int neighbour(const state *s, int cell, int way)
{
    int row = cell / 7 - (way == 0);
    int col = cell % 7 - (way == 3);
    if (way % 2 == 0) {
        if (row < 0 || row > 5 || wall_at(s, row, col) == FLAT || wall_at(s, row, col - 1) == FLAT)
            return -1;
        return way == 0 ? cell - 7 : cell + 7;
    }
    if (col < 0 || col > 5 || wall_at(s, row, col) == UPRIGHT ||
        wall_at(s, row - 1, col) == UPRIGHT)
        return -1;
    return way == 3 ? cell - 1 : cell + 1;
}

static bool is_goal(int cell, int who)
{
    return cell / 7 == (who ? 0 : 6);
}

/* The length of a pawn's shortest path, or -1 if it has none. */
static int path_length(const state *s, int who)
{
    int reached[49] = {0}; /* 1 plus the distance */
    int queue[49] = {s->pawn[who]};
    reached[queue[0]] = 1;
    for (int head = 0, tail = 1; head < tail; head++) {
        int cell = queue[head];
        if (is_goal(cell, who))
            return reached[cell] - 1;
        for (int way = 0; way < 4; way++) {
            int next = neighbour(s, cell, way);
            if (next >= 0 && !reached[next]) {
                reached[next] = reached[cell] + 1;
                queue[tail++] = next;
            }
        }
    }
    return -1;
}

/* Whether this corner lies on the edge or on a wall. */
static bool touches(const state *s, int row, int col)
{
    return row < 0 || row > 5 || col < 0 || col > 5 || s->walls[row][col] ||
           wall_at(s, row, col - 1) == FLAT || wall_at(s, row, col + 1) == FLAT ||
           wall_at(s, row - 1, col) == UPRIGHT || wall_at(s, row + 1, col) == UPRIGHT;
}

/* A wall can shut a pawn in only if it joins two things. */
static bool wall_fits(const state *s, int row, int col, int kind)
{
    int down = kind == UPRIGHT;
    int across = kind == FLAT;
    if (s->walls[row][col] || wall_at(s, row - down, col - across) == kind ||
        wall_at(s, row + down, col + across) == kind)
        return false;
    if (touches(s, row - down, col - across) + touches(s, row, col) +
            touches(s, row + down, col + across) <
        2)
        return true;
    state after = *s;
    after.walls[row][col] = (uint8_t)kind;
    return path_length(&after, 0) >= 0 && path_length(&after, 1) >= 0;
}

static bough_score result(void *user, const void *at, int who)
{
    const state *s = at;
    return is_goal(s->pawn[who], who) - is_goal(s->pawn[!who], !who);
}

static int moves(void *user, const void *at, bough_move *out, int capacity)
{
    const state *s = at;
    int count = 0;
    if (s->plies == LAST_PLY || result(user, s, 0))
        return 0;
    for (int way = 0; way < 4; way++) {
        int to = neighbour(s, s->pawn[s->turn], way);
        if (to == s->pawn[!s->turn]) {
            int behind = neighbour(s, to, way);
            for (int bend = 1; bend < 4 && behind < 0; bend += 2) {
                int beside = neighbour(s, to, (way + bend) % 4);
                if (beside >= 0)
                    count = add(out, capacity, count, beside);
            }
            to = behind;
        }
        if (to >= 0)
            count = add(out, capacity, count, to);
    }
    for (int wall = 0; wall < 72 && s->walls_left[s->turn]; wall++)
        if (wall_fits(s, wall % 36 / 6, wall % 6, FLAT + wall / 36))
            count = add(out, capacity, count, FIRST_WALL + wall);
    return count;
}

static int play(void *user, void *at, bough_move move)
{
    state *s = at;
    int wall = (int)move - FIRST_WALL;
    if (wall < 0) {
        s->pawn[s->turn] = (uint8_t)move;
    } else {
        s->walls[wall % 36 / 6][wall % 6] = (uint8_t)(FLAT + wall / 36);
        s->walls_left[s->turn]--;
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
    int steps = path_length(s, !who) - path_length(s, who);
    return 10 * steps + 8 * (s->walls_left[who] - s->walls_left[!who]);
}

#include "bench/arena.h"
