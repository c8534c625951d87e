/* Legal moves, without trying any. Checks narrow the squares that a piece may go to, and pins the
 * line that it may move along. */
#include "chess/hot.h"
#include "chess/tables.h"

#include <string.h>

typedef struct generator {
    const position *p;
    bough_move *next;
    bool noisy; /* only captures, and promotions to a queen */
    int king;
    bitboard ours, theirs, all;
    bitboard pinned;
    bitboard targets; /* where a piece other than the king may end */
} generator;

static ALWAYS_INLINE void add_moves(generator *g, int from, bitboard targets)
{
    while (targets)
        *g->next++ = make_move(from, 0, 0) | (unsigned)take_square(&targets);
}

/* A pawn's origin follows from its target, so its move is a multiple of the target less a constant.
 */
static ALWAYS_INLINE void add_pawn_moves(generator *g, bitboard targets, int step)
{
    while (targets)
        *g->next++ =
            (bough_move)take_square(&targets) * TARGET_TO_MOVE - ((bough_move)step << FROM_AT);
}

/* Pawns tend to stand side by side, so their pushes to one rank are written all at once. Eight
 * moves are always written, and only the count says which are real. */
static ALWAYS_INLINE void add_pushes_to_rank(generator *g, bitboard targets, int rank_start,
                                             int step)
{
    unsigned files = targets >> rank_start & 255;
#ifdef __AVX2__
    __m256i base = _mm256_set1_epi64x(rank_start * TARGET_TO_MOVE - step * (1 << FROM_AT));
    for (int half = 0; half < 8; half += 4) {
        __m256i moves = _mm256_cvtepu16_epi64(_mm_loadu_si64(&tables->pushes[files][half]));
        _mm256_storeu_si256((__m256i *)(g->next + half), _mm256_add_epi64(moves, base));
    }
    g->next += count_bits(files);
#else
    add_pawn_moves(g, (bitboard)files << rank_start, step);
#endif
}

static ALWAYS_INLINE void add_promotions(generator *g, bitboard targets, int step)
{
    while (targets) {
        int to = take_square(&targets);
        for (int type = QUEEN; type >= (g->noisy ? QUEEN : KNIGHT); type--)
            *g->next++ = make_move(to - step, to, type << PROMOTION_AT);
    }
}

static ALWAYS_INLINE bitboard find_pinned(const generator *g, int us)
{
    bitboard pinned = 0;
    for (bitboard in_line = snipers(g->p, !us, g->king); in_line;) {
        bitboard shield = tables->between[g->king][take_square(&in_line)] & g->all;
        pinned |= has_several(shield) ? 0 : shield;
    }
    return pinned & g->ours;
}

static ALWAYS_INLINE void generate_pawns(generator *g, int us)
{
    const position *p = g->p;
    int up = forward(us);
    bitboard pawns = pieces(p, us, PAWN);
    bitboard stepped = shift(pawns, up) & ~g->all;
    bitboard left = shift(pawns & ~A_FILE, up - 1) & g->theirs & g->targets;
    bitboard right = shift(pawns & ~H_FILE, up + 1) & g->theirs & g->targets;
    if (UNLIKELY(pawns & g->pinned)) {
        bitboard rising = tables->diagonal[g->king];
        bitboard falling = tables->antidiagonal[g->king];
        stepped &= ~shift(g->pinned, up) | A_FILE << file_of(g->king);
        left &= ~shift(g->pinned, up - 1) | (us == WHITE ? falling : rising);
        right &= ~shift(g->pinned, up + 1) | (us == WHITE ? rising : falling);
    }
    bitboard leapt = shift(stepped, up) & ~g->all & g->targets; /* real only on the fourth rank */
    stepped &= g->targets;

    bitboard last_rank = relative_rank(us, 7);
    if (UNLIKELY(pawns & relative_rank(us, 6))) {
        add_promotions(g, left & last_rank, up - 1);
        add_promotions(g, right & last_rank, up + 1);
        add_promotions(g, stepped & last_rank, up);
        left &= ~last_rank;
        right &= ~last_rank;
    }
    add_pawn_moves(g, left, up - 1);
    add_pawn_moves(g, right, up + 1);
    if (!g->noisy) {
        add_pushes_to_rank(g, stepped, relative(us, 16), up);
        add_pushes_to_rank(g, leapt, relative(us, 24), 2 * up);
        add_pawn_moves(g, stepped & ~last_rank & ~relative_rank(us, 2), up);
    }
    if (UNLIKELY(p->en_passant))
        for (bitboard takers = en_passant_takers(p, p->en_passant); takers;)
            *g->next++ = make_move(take_square(&takers), p->en_passant, EN_PASSANT);
}

static ALWAYS_INLINE void generate_sliders(generator *g, int type, bitboard sliders,
                                           bitboard targets)
{
    for (bitboard free = sliders & ~g->pinned; free;) {
        int from = take_square(&free);
        add_moves(g, from, piece_attacks(type, from, g->all) & targets);
    }
    for (bitboard held = sliders & g->pinned; UNLIKELY(held);) {
        int from = take_square(&held);
        add_moves(g, from,
                  piece_attacks(type, from, g->all) & targets & tables->line[g->king][from]);
    }
}

/* Looks through our king, so that it cannot hide behind itself. */
static ALWAYS_INLINE bool is_attacked(const generator *g, int square, bitboard blockers)
{
    return g->theirs & ((tables->knight[square] & all_of(g->p, KNIGHT)) |
                        (bishop_attacks(square, blockers) & diagonal_sliders(g->p)) |
                        (rook_attacks(square, blockers) & straight_sliders(g->p)));
}

/* In Chess960 the rook itself may be what shields the king's new square. */
static ALWAYS_INLINE void generate_castling(generator *g, int us, bitboard guarded)
{
    bitboard rooks = (bitboard)(g->p->castling >> 8 * us & 255) << relative(us, 0);
    while (rooks) {
        int rook = take_square(&rooks);
        bitboard others = g->all ^ bit(g->king) ^ bit(rook);
        if (tables->between[g->king][rook] & others)
            continue;
        int king_to = castled_king(g->king, rook);
        bitboard walk = tables->between[g->king][king_to] | bit(king_to);
        bool barred = ((walk | bit(castled_rook(g->king, rook))) & others) || (walk & guarded);
        while (walk && !barred)
            barred = is_attacked(g, take_square(&walk), others);
        *g->next = make_move(g->king, rook, CASTLING);
        g->next += !barred;
    }
}

static ALWAYS_INLINE void generate_king(generator *g, int us)
{
    const position *p = g->p;
    bitboard steps = tables->king[g->king] & (g->noisy ? g->theirs : ~g->ours);
    /* In standard chess a king that can castle can also step towards the rook. */
    if (!steps && !p->chess960)
        return;
    bitboard guarded = pawn_attacks(!us, pieces(p, !us, PAWN)) | tables->king[king_square(p, !us)];
    for (bitboard left = steps & ~guarded; left;) {
        int to = take_square(&left);
        *g->next = make_move(g->king, to, 0);
        g->next += !is_attacked(g, to, g->all ^ bit(g->king));
    }
    if (!g->noisy && !p->checkers && ((steps & relative_rank(us, 0)) || p->chess960))
        generate_castling(g, us, guarded);
}

static ALWAYS_INLINE int generate(const position *p, int us, bool noisy, bough_move *out)
{
    generator g = {.p = p,
                   .next = out,
                   .noisy = noisy,
                   .king = king_square(p, us),
                   .ours = p->by_colour[us],
                   .theirs = p->by_colour[!us],
                   .all = occupied(p)};
    if (!has_several(p->checkers)) {
        g.targets = ~g.ours;
        if (UNLIKELY(p->checkers))
            g.targets = p->checkers | tables->between[g.king][first_square(p->checkers)];
        g.pinned = find_pinned(&g, us);
        generate_pawns(&g, us);

        bitboard targets = noisy ? g.targets & g.theirs : g.targets;
        for (bitboard knights = pieces(p, us, KNIGHT) & ~g.pinned; knights;) {
            int from = take_square(&knights);
            add_moves(&g, from, tables->knight[from] & targets);
        }
        generate_sliders(&g, BISHOP, g.ours & diagonal_sliders(p), targets);
        generate_sliders(&g, ROOK, g.ours & straight_sliders(p), targets);
    }
    generate_king(&g, us);
    return (int)(g.next - out);
}

/* The generator never looks at the capacity, so a small one is served from a full list. */
static NEVER_INLINE int generate_some(int (*all)(void *, const void *, bough_move *, int),
                                      const void *state, bough_move *out, int capacity)
{
    bough_move moves[BOUGH_CHESS_MAX_MOVES];
    int count = all(NULL, state, moves, BOUGH_CHESS_MAX_MOVES);
    if (capacity > 0)
        memcpy(out, moves, sizeof *out * (size_t)min_int(count, capacity));
    return count;
}

int HOT(moves)(void *user, const void *state, bough_move *out, int capacity)
{
    (void)user;
    const position *p = state;
    if (UNLIKELY(capacity < BOUGH_CHESS_MAX_MOVES))
        return generate_some(HOT(moves), state, out, capacity);
    return p->side == WHITE ? generate(p, WHITE, false, out) : generate(p, BLACK, false, out);
}

int HOT(noisy_moves)(void *user, const void *state, bough_move *out, int capacity)
{
    (void)user;
    const position *p = state;
    if (UNLIKELY(capacity < BOUGH_CHESS_MAX_MOVES))
        return generate_some(HOT(noisy_moves), state, out, capacity);
    return p->side == WHITE ? generate(p, WHITE, true, out) : generate(p, BLACK, true, out);
}
