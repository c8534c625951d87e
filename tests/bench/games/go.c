/* Go on 9 by 9, scored by area with a komi of 7.5, and with simple ko. Nobody fills an eye of their
 * own, and a player passes only when no other move is left. A move is a point, or PASS. */
#include "bench/games/rules.h"
#include "bench/peer.h"

enum { SIDE = 9, POINTS = SIDE * SIDE, PASS = POINTS, MOST_MOVES = POINTS + 1, LAST_PLY = 200 };
typedef struct state {
    uint8_t points[POINTS]; /* 0, or 1 plus the owner */
    uint8_t turn, passes, plies;
    uint8_t ko; /* 1 plus the point that may not be retaken, or 0 */
} state;
static const state start;

/* Sets of points have ten bits for each row, so that a shift never wraps around. */
typedef unsigned __int128 area;

static area area_of(int point)
{
    return (area)1 << (point + point / SIDE);
}

static area whole_board(void)
{
    return (((area)1 << 90) - 1) / 1023 * 511;
}

static int first_point(area a)
{
    int bit =
        (uint64_t)a ? __builtin_ctzll((uint64_t)a) : 64 + __builtin_ctzll((uint64_t)(a >> 64));
    return bit - bit / 10;
}

static int points_in(area a)
{
    return __builtin_popcountll((uint64_t)a) + __builtin_popcountll((uint64_t)(a >> 64));
}

static area shifted_by(area a, int one, int other)
{
    return (a << one | a >> one | a << other | a >> other) & whole_board();
}

static area around(area a)
{
    return shifted_by(a, 1, 10);
}

static area flood(area a, area through)
{
    for (area more; (more = around(a) & through & ~a);)
        a |= more;
    return a;
}

static area stones_of(const state *s, int who)
{
    area stones = 0;
    for (int row = SIDE; row-- > 0;) {
        uint64_t eight;
        memcpy(&eight, s->points + row * SIDE, sizeof eight);
        uint64_t bits = (eight >> who & 0x0101010101010101) * 0x0102040810204080 >> 56;
        stones = stones << 10 | bits | (s->points[row * SIDE + 8] >> who & 1) << 8;
    }
    return stones;
}

/* Those of the stones that reach no empty point. */
static area smothered(area stones, area empty)
{
    return stones & ~flood(empty, stones);
}

static bool is_playable(area point, area own, area other, area empty)
{
    area corners = shifted_by(point, 9, 11);
    if (!(around(point) & ~own) &&
        2 * points_in(corners & other) < (points_in(corners) == 4 ? 4 : 2))
        return false;
    return around(flood(point, own)) & empty & ~point || smothered(other, empty & ~point);
}

static int moves(void *user, const void *at, bough_move *out, int capacity)
{
    const state *s = at;
    if (s->passes == 2 || s->plies == LAST_PLY)
        return 0;
    area own = stones_of(s, s->turn);
    area other = stones_of(s, !s->turn);
    area empty = whole_board() & ~(own | other);
    int count = 0;
    for (area rest = empty & ~(s->ko ? area_of(s->ko - 1) : 0), open = around(empty); rest;
         rest &= rest - 1)
        if ((rest & -rest & open) || is_playable(rest & -rest, own, other, empty))
            count = add(out, capacity, count, first_point(rest));
    return count ? count : add(out, capacity, 0, PASS);
}

static int play(void *user, void *at, bough_move move)
{
    state *s = at;
    area taken = 0;
    s->ko = 0;
    if (move != PASS) {
        s->points[move] = 1 + s->turn;
        area other = stones_of(s, !s->turn);
        area empty = whole_board() & ~(other | stones_of(s, s->turn));
        if (around(area_of((int)move)) & other & ~around(empty))
            taken = smothered(other, empty);
        if (points_in(taken) == 1 && !(around(area_of((int)move)) & ~other))
            s->ko = (uint8_t)(1 + first_point(taken));
    }
    for (; taken; taken &= taken - 1)
        s->points[first_point(taken)] = 0;
    s->passes = move == PASS ? s->passes + 1 : 0;
    s->plies++;
    s->turn ^= 1;
    return 0;
}

PLAYER_BY_TURN

static bough_score result(void *user, const void *at, int who)
{
    area black = stones_of(at, 0);
    area white = stones_of(at, 1);
    area empty = whole_board() & ~(black | white);
    bool black_wins = points_in(flood(black, empty)) - points_in(flood(white, empty)) > 7;
    return black_wins == (who == 0) ? 1 : -1;
}

/* GNU Go passes sooner than these rules do. Its move is then the first that they allow. */
#define PEER                                                                             \
    "exec gnugo --mode gtp --boardsize 9 --komi 7.5 --chinese-rules --capture-all-dead " \
    "--never-resign --seed 1 --level ${GNUGO_LEVEL:-1}"
static int ask_peer(void *user, const bough_record *record, uint64_t seed, bough_move *move)
{
    static const char *const colours[] = {"black", "white"};
    static const char files[] = "ABCDEFGHJ";
    peer *p = user;
    bough_move legal[MOST_MOVES] = {0};
    int count = moves(NULL, bough_record_state(record), legal, MOST_MOVES);
    uint32_t ply = 0;
    p->moves++;
    fputs("clear_board\n", p->to);
    for (await(p, "="); ply < bough_record_plies(record); ply++) {
        int point = (int)bough_record_moves(record)[ply];
        if (point == PASS)
            continue;
        fprintf(p->to, "play %s %c%d\n", colours[ply % 2], files[point % SIDE], point / SIDE + 1);
        await(p, "=");
    }
    fprintf(p->to, "genmove %s\n", colours[ply % 2]);
    const char *answer = await(p, "= ");
    const char *file = strchr(files, *answer);
    *move = legal[0];
    for (int i = 0; file && i < count; i++)
        *move =
            legal[i] == (bough_move)(file - files + SIDE * (answer[1] - '1')) ? legal[i] : *move;
    return 0;
}

#include "bench/arena.h"
