/* Legal moves, without trying any. Checks narrow the squares that a piece may go to, and pins the
 * line that it may move along. */
#include "chess/hot.h"
#include "chess/tables.h"

#include <string.h>

typedef struct generator {
    const position *p;
    bough_move *next;
    int king;
    bitboard ours, theirs, all;
    bitboard pinned;
    bitboard targets; /* where a piece other than the king may end */
} generator;

static ALWAYS_INLINE void add_moves(generator *g, int from, bitboard targets)
{
    while (targets)
        *g->next++ = make_move(from, take_square(&targets), 0);
}

static ALWAYS_INLINE void add_pawn_moves(generator *g, bitboard targets, int step)
{
    while (targets) {
        int to = take_square(&targets);
        *g->next++ = make_move(to - step, to, 0);
    }
}

/* Of promotions, only those to a queen count as noisy. */
static ALWAYS_INLINE void add_promotions(generator *g, bitboard targets, int step, bool noisy)
{
    while (targets) {
        int to = take_square(&targets);
        for (int type = QUEEN; type >= (noisy ? QUEEN : KNIGHT); type--)
            *g->next++ = make_move(to - step, to, type << PROMOTION_AT);
    }
}

static ALWAYS_INLINE bitboard find_pinned(const generator *g)
{
    bitboard pinned = 0;
    bitboard snipers = g->theirs & ((tables->bishop_rays[g->king] & diagonal_sliders(g->p)) |
                                    (tables->rook_rays[g->king] & straight_sliders(g->p)));
    while (snipers) {
        bitboard shield = tables->between[g->king][take_square(&snipers)] & g->all;
        pinned |= has_several(shield) ? 0 : shield;
    }
    return pinned & g->ours;
}

static ALWAYS_INLINE void generate_pawns(generator *g, int us, bool noisy)
{
    const position *p = g->p;
    int up = forward(us);
    bitboard pawns = pieces(p, us, PAWN);
    bitboard rising = tables->diagonal[g->king];
    bitboard falling = tables->antidiagonal[g->king];
    bitboard pushers = pawns & (~g->pinned | A_FILE << file_of(g->king));
    bitboard left = pawns & ~A_FILE & (~g->pinned | (us == WHITE ? falling : rising));
    bitboard right = pawns & ~H_FILE & (~g->pinned | (us == WHITE ? rising : falling));

    bitboard stepped = shift(pushers, up) & ~g->all;
    bitboard leapt = shift(stepped & relative_rank(us, 2), up) & ~g->all & g->targets;
    stepped &= g->targets;
    left = shift(left, up - 1) & g->theirs & g->targets;
    right = shift(right, up + 1) & g->theirs & g->targets;

    bitboard last_rank = relative_rank(us, 7);
    if (UNLIKELY((stepped | left | right) & last_rank)) {
        add_promotions(g, left & last_rank, up - 1, noisy);
        add_promotions(g, right & last_rank, up + 1, noisy);
        add_promotions(g, stepped & last_rank, up, noisy);
    }
    add_pawn_moves(g, left & ~last_rank, up - 1);
    add_pawn_moves(g, right & ~last_rank, up + 1);
    if (!noisy) {
        add_pawn_moves(g, stepped & ~last_rank, up);
        add_pawn_moves(g, leapt, 2 * up);
    }
    if (UNLIKELY(p->en_passant))
        for (bitboard takers = en_passant_takers(p, p->en_passant); takers;)
            *g->next++ = make_move(take_square(&takers), p->en_passant, EN_PASSANT);
}

static ALWAYS_INLINE void generate_sliders(generator *g, int type, bitboard sliders, bitboard targets)
{
    for (bitboard free = sliders & ~g->pinned; free;) {
        int from = take_square(&free);
        add_moves(g, from, piece_attacks(type, from, g->all) & targets);
    }
    for (bitboard held = sliders & g->pinned; UNLIKELY(held);) {
        int from = take_square(&held);
        add_moves(g, from, piece_attacks(type, from, g->all) & targets & tables->line[g->king][from]);
    }
}

/* The squares that the opponent attacks, seen through our king so that it cannot hide behind itself. */
static ALWAYS_INLINE bitboard find_danger(const generator *g, int them)
{
    const position *p = g->p;
    bitboard blockers = g->all ^ bit(g->king);
    bitboard danger = pawn_attacks(them, pieces(p, them, PAWN)) | tables->king[king_square(p, them)];
    for (bitboard knights = pieces(p, them, KNIGHT); knights;)
        danger |= tables->knight[take_square(&knights)];
    for (bitboard sliders = g->theirs & diagonal_sliders(p); sliders;)
        danger |= bishop_attacks(take_square(&sliders), blockers);
    for (bitboard sliders = g->theirs & straight_sliders(p); sliders;)
        danger |= rook_attacks(take_square(&sliders), blockers);
    return danger;
}

/* In Chess960 the rook itself may be what shields the king's new square. */
static ALWAYS_INLINE void generate_castling(generator *g, int us, bitboard danger)
{
    bitboard rooks = (bitboard)(g->p->castling >> 8 * us & 255) << relative(us, 0);
    while (rooks) {
        int rook = take_square(&rooks);
        int king_to = castled_king(g->king, rook);
        int rook_to = castled_rook(g->king, rook);
        bitboard walk = tables->between[g->king][king_to] | bit(king_to);
        bitboard others = g->all ^ bit(g->king) ^ bit(rook);
        if (!((walk | tables->between[rook][rook_to] | bit(rook_to)) & others) && !(walk & danger) &&
            !(rook_attacks(king_to, others) & g->theirs & straight_sliders(g->p)))
            *g->next++ = make_move(g->king, rook, CASTLING);
    }
}

static ALWAYS_INLINE void generate_king(generator *g, int us, bool noisy)
{
    bitboard steps = tables->king[g->king] & (noisy ? g->theirs : ~g->ours);
    bool may_castle = !noisy && !g->p->checkers && (g->p->castling >> 8 * us & 255);
    /* In standard chess a king that can castle can also step towards the rook. */
    if (!steps && !(may_castle && g->p->chess960))
        return;
    bitboard danger = find_danger(g, !us);
    add_moves(g, g->king, steps & ~danger);
    if (may_castle)
        generate_castling(g, us, danger);
}

static ALWAYS_INLINE int generate(const position *p, int us, bool noisy, bough_move *out)
{
    generator g = {.p = p, .next = out, .king = king_square(p, us), .ours = p->by_colour[us],
                   .theirs = p->by_colour[!us], .all = occupied(p)};
    if (!has_several(p->checkers)) {
        g.targets = ~g.ours;
        if (UNLIKELY(p->checkers))
            g.targets = p->checkers | tables->between[g.king][first_square(p->checkers)];
        g.pinned = find_pinned(&g);
        generate_pawns(&g, us, noisy);

        bitboard targets = noisy ? g.targets & g.theirs : g.targets;
        for (bitboard knights = pieces(p, us, KNIGHT) & ~g.pinned; knights;) {
            int from = take_square(&knights);
            add_moves(&g, from, tables->knight[from] & targets);
        }
        generate_sliders(&g, BISHOP, g.ours & diagonal_sliders(p), targets);
        generate_sliders(&g, ROOK, g.ours & straight_sliders(p), targets);
    }
    generate_king(&g, us, noisy);
    return (int)(g.next - out);
}

/* The generator never looks at the capacity, so a small one is served from a full list. */
static __attribute__((noinline)) int generate_some(int (*all)(void *, const void *, bough_move *, int),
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
