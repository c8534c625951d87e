/* Breakthrough on 8 by 8, a tactical race. A move is 64 times its start, plus its end. */
#include "bench/games/rules.h"
#include "bench/peer.h"

enum { MOST_MOVES = 48 };
typedef struct state {
    uint64_t pawns[2];
    int32_t turn, won;
} state;
static const state start = {{0xffff, 0xffffULL << 48}, 0, 0};
static const uint64_t file_a = 0x0101010101010101;

static int moves(void *user, const void *at, bough_move *out, int capacity)
{
    const state *s = at;
    uint64_t own = s->won ? 0 : s->pawns[s->turn];
    uint64_t ahead = s->turn ? own >> 8 : own << 8;
    int back = s->turn ? 8 : -8;
    int count = add_bits(out, capacity, 0, ahead & ~own & ~s->pawns[!s->turn], 65, 64 * back);
    count = add_bits(out, capacity, count, (ahead & ~file_a) >> 1 & ~own, 65, 64 * (back + 1));
    return add_bits(out, capacity, count, ahead << 1 & ~file_a & ~own, 65, 64 * (back - 1));
}

static int play(void *user, void *at, bough_move move)
{
    state *s = at;
    uint64_t to = 1ULL << move % 64;
    s->pawns[s->turn] ^= to | 1ULL << move / 64;
    s->turn ^= 1;
    s->pawns[s->turn] &= ~to;
    s->won = (to & 0xff000000000000ff) != 0;
    return 0;
}

PLAYER_BY_TURN
LAST_MOVER_WINS

#define EVALUATE evaluate
static bough_score evaluate(void *user, const void *at, int who)
{
    const state *s = at;
    static const int by_row[8] = {14, 10, 11, 12, 14, 17, 22, 0};
    int lead = 0;
    for (int side = 0; side < 2; side++)
        for (uint64_t left = s->pawns[side]; left; left &= left - 1)
            lead += (side == who ? 1 : -1) * by_row[__builtin_ctzll(left) / 8 ^ 7 * side];
    return lead;
}

#define PEER "exec fairy-stockfish"
static int ask_peer(void *user, const bough_record *record, uint64_t seed, bough_move *move)
{
    peer *p = user;
    if (p->moves++ == 0)
        fputs("uci\nsetoption name UCI_Variant value breakthrough\n", p->to);
    fputs("position startpos moves", p->to);
    for (uint32_t ply = 0; ply < bough_record_plies(record); ply++) {
        fputc(' ', p->to);
        write_square(p->to, bough_record_moves(record)[ply] / 64);
        write_square(p->to, bough_record_moves(record)[ply] % 64);
    }
    fprintf(p->to, "\ngo movetime %u\n", p->milliseconds);
    const char *answer = await(p, "bestmove ");
    *move = 64 * square_named(answer) + square_named(answer + 2);
    return 0;
}

#include "bench/arena.h"
