/* Othello, which is scored. A pass is move 64. */
#include "bench/games/rules.h"
#include "bench/peer.h"

enum { MOST_MOVES = 64, PASS = 64 };
typedef struct state {
    uint64_t discs[2];
    int32_t turn, passes;
} state;
static const state start = {{0x0000000810000000, 0x0000001008000000}, 0, 0};

static inline uint64_t shifted(uint64_t set, int way)
{
    static const int steps[4] = {1, 7, 8, 9};
    return way < 4 ? set << steps[way] : set >> steps[way - 4];
}

/* The other side's discs that lie in a row from `from`. */
static inline uint64_t run_of(uint64_t from, uint64_t theirs, int way)
{
    uint64_t inner = way % 4 == 2 ? theirs : theirs & 0x7e7e7e7e7e7e7e7e;
    uint64_t run = 0;
    for (int i = 0; i < 6; i++)
        run |= shifted(from | run, way) & inner;
    return run;
}

static int moves(void *user, const void *at, bough_move *out, int capacity)
{
    const state *s = at;
    uint64_t cells = 0;
#pragma GCC unroll 8
    for (int way = 0; way < 8; way++)
        cells |= shifted(run_of(s->discs[s->turn], s->discs[!s->turn], way), way);
    cells &= ~(s->discs[0] | s->discs[1]);
    if (cells || s->passes)
        return add_bits(out, capacity, 0, cells, 1, 0);
    return add(out, capacity, 0, PASS);
}

static int play(void *user, void *at, bough_move move)
{
    state *s = at;
    uint64_t disc = move == PASS ? 0 : 1ULL << move;
    uint64_t flipped = 0;
#pragma GCC unroll 8
    for (int way = 0; way < 8; way++) {
        uint64_t run = run_of(disc, s->discs[!s->turn], way);
        flipped |= shifted(run, way) & s->discs[s->turn] ? run : 0;
    }
    s->discs[s->turn] |= disc | flipped;
    s->turn ^= 1;
    s->discs[s->turn] &= ~flipped;
    s->passes = move == PASS;
    return 0;
}

PLAYER_BY_TURN

static bough_score result(void *user, const void *at, int who)
{
    const state *s = at;
    return __builtin_popcountll(s->discs[who]) - __builtin_popcountll(s->discs[!who]);
}

#define EVALUATE evaluate
static bough_score evaluate(void *user, const void *at, int who)
{
    const state *s = at;
    static const uint64_t areas[] = {0x8100000000000081, 0x0042000000004200, 0xff818181818181ff,
                                     ~0ULL};
    static const int weights[] = {30, -15, 3, -1};
    int lead = 0;
    for (int i = 0; i < 4; i++)
        lead += weights[i] * (__builtin_popcountll(s->discs[who] & areas[i]) -
                              __builtin_popcountll(s->discs[!who] & areas[i]));
    return lead;
}

/* It searches to a fixed depth, and passes by itself. */
#define PEER "exec gtp-rhino -m 4 -e 8 -w 8 -b 0"
static int ask_peer(void *user, const bough_record *record, uint64_t seed, bough_move *move)
{
    static const char *const colours[] = {"black", "white"};
    peer *p = user;
    bough_move legal[MOST_MOVES] = {0};
    moves(NULL, bough_record_state(record), legal, MOST_MOVES);
    if ((*move = legal[0]) == PASS)
        return 0;
    fputs(p->moves++ ? "clear_board\n" : "boardsize 8\n", p->to);
    await(p, "=");
    uint32_t ply = 0;
    for (; ply < bough_record_plies(record); ply++)
        if (bough_record_moves(record)[ply] != PASS) {
            fprintf(p->to, "play %s ", colours[ply % 2]);
            write_square(p->to, bough_record_moves(record)[ply]);
            fputc('\n', p->to);
            await(p, "=");
        }
    fprintf(p->to, "genmove %s\n", colours[ply % 2]);
    *move = square_named(await(p, "= "));
    return 0;
}

#include "bench/arena.h"
