/* Numbers the endings without castling rights. Stored databases depend on every detail.
 *
 * The mover is taken to be White, and the board is mirrored until that king is on the left, and
 * without pawns in the triangle a1-d1-d4. A slice is the material, with a name such as KQvKR. */
#include "chess/hot.h"
#include "chess/tables.h"
#include "common/subsets.h"

#include <bough/database.h>

#include <string.h>

enum { MOST_NUMBERED = 5, KINDS = 2 * (KING - PAWN), COUNT_BITS = 2 };

#define LEFT_HALF 0x0f0f0f0f0f0f0f0fULL
#define TRIANGLE 0x00000000080c0e0fULL
#define LONG_DIAGONAL 0x8040201008040201ULL
#define PAWN_RANKS 0x00ffffffffffff00ULL
#define LAST_RANK (FIRST_RANK << 56)

/* A pawn that may be taken en passant is numbered as if it stood on its own back rank. */
enum { LEAP_DISGUISE = 24 };

/* Kinds go by type, and then by colour. So the pawns come first. */
static int count_in(uint32_t id, int kind)
{
    return (int)(id >> COUNT_BITS * kind & ((1 << COUNT_BITS) - 1));
}

static int type_of_kind(int kind)
{
    return PAWN + kind / 2;
}

static bitboard king_squares(uint32_t id)
{
    return count_in(id, WHITE) || count_in(id, BLACK) ? LEFT_HALF : TRIANGLE;
}

/* Pawns may collide with what is there, which leaves a number without a position. */
static bitboard squares_for(uint32_t id, int kind, bitboard taken)
{
    if (type_of_kind(kind) != PAWN)
        return ~taken;
    return kind == BLACK && count_in(id, WHITE) ? PAWN_RANKS | LAST_RANK : PAWN_RANKS;
}

static void describe(uint32_t id, bough_slice *out)
{
    char *name = out->name;
    *out = (bough_slice){.id = id, .count = (uint64_t)count_bits(king_squares(id)) * 63};
    for (int kind = 0, placed = 2; kind < KINDS; placed += count_in(id, kind++))
        out->count *= ways(count_bits(squares_for(id, kind, bit(placed) - 1)), count_in(id, kind));
    for (int colour = WHITE; colour <= BLACK; colour++) {
        *name++ = 'K';
        for (int kind = KINDS - 2 + colour; kind >= 0; kind -= 2)
            for (int i = 0; i < count_in(id, kind); i++)
                *name++ = "PNBRQ"[kind / 2];
        *name++ = colour == WHITE ? 'v' : '\0';
    }
}

/* Adds so many more pieces, of this kind and later ones. Returns the count of slices so far. */
static int add_pieces(uint32_t id, int kind, int more, bough_slice *out, int capacity, int count)
{
    if (more == 0 && count < capacity)
        describe(id, &out[count]);
    for (; more > 0 && kind < KINDS; kind++)
        count = add_pieces(id + (1U << COUNT_BITS * kind), kind, more - 1, out, capacity, count);
    return count + (more == 0);
}

static int slices(void *user, int total, bough_slice *out, int capacity)
{
    (void)user;
    return total > 2 && total <= MOST_NUMBERED ? add_pieces(0, 0, total - 2, out, capacity, 0) : 0;
}

static int slice_of(void *user, const void *state)
{
    (void)user;
    const position *p = state;
    int id = 0;
    if (count_bits(occupied(p)) > MOST_NUMBERED || p->castling)
        return 0;
    for (bitboard left = occupied(p) & ~all_of(p, KING); left;) {
        int square = take_square(&left);
        int kind = 2 * (p->board[square] - PAWN) + (int)(p->by_colour[!p->side] >> square & 1);
        id += 1 << COUNT_BITS * kind;
    }
    return id;
}

/* What to do to each square. */
typedef struct turning {
    int flips;
    bool swaps; /* files and ranks */
} turning;

static turning turning_of(const position *p)
{
    int king = king_square(p, p->side);
    bool flips_ranks = all_of(p, PAWN) ? p->side == BLACK : rank_of(king) >= 4;
    int flips = (flips_ranks ? 56 : 0) | (file_of(king) >= FILE_E ? 7 : 0);
    return (turning){flips, !all_of(p, PAWN) && rank_of(king ^ flips) > file_of(king ^ flips)};
}

static bitboard turned(bitboard set, turning t)
{
    bitboard after = 0;
    while (set) {
        int square = take_square(&set) ^ t.flips;
        after |= bit(t.swaps ? file_of(square) * 8 + rank_of(square) : square);
    }
    return after;
}

static uint64_t number_of(void *user, const void *state)
{
    const position *p = state;
    uint32_t id = (uint32_t)slice_of(user, state);
    turning t = turning_of(p);
    bitboard own_king = turned(pieces(p, p->side, KING), t);
    bitboard other_king = turned(pieces(p, !p->side, KING), t);
    bitboard leaper = p->en_passant ? turned(bit(p->en_passant - forward(p->side)), t) : 0;
    bitboard taken = own_king | other_king;
    numeral n = {0, 1};
    put_digit(&n, own_king, king_squares(id));
    put_digit(&n, other_king, ~own_king);
    for (uint32_t left = id; left;) {
        int kind = first_square(left) / COUNT_BITS;
        bitboard set = turned(pieces(p, p->side ^ kind % 2, type_of_kind(kind)), t);
        put_digit(&n, (set & ~leaper) | (set & leaper) << LEAP_DISGUISE,
                  squares_for(id, kind, taken));
        taken |= set;
        left &= ~0U << COUNT_BITS * (kind + 1);
    }
    return n.number;
}

/* False if they collide with others. */
static bool put_pieces(position *p, int colour, int type, bitboard set)
{
    if (set & occupied(p))
        return false;
    while (set)
        put_piece(p, colour, type, take_square(&set));
    return true;
}

static bool add_en_passant(position *p, bitboard leaper)
{
    if (has_several(leaper) || (occupied(p) & (leaper << 8 | leaper << 16)))
        return false;
    p->en_passant = (uint8_t)(first_square(leaper) + 8);
    p->key ^= tables->en_passant_keys[p->en_passant];
    return en_passant_takers(p, p->en_passant);
}

static int set_up(void *user, uint32_t id, uint64_t number, void *state)
{
    (void)user;
    position *p = state;
    bitboard leaper = 0;
    *p = (position){.move_number = 1, .key = castling_key(0) ^ tables->en_passant_keys[0]};
    put_pieces(p, WHITE, KING, take_digit(&number, 1, king_squares(id)));
    put_pieces(p, BLACK, KING, take_digit(&number, 1, ~occupied(p)));
    for (int kind = 0; id >> COUNT_BITS * kind; kind++) {
        bitboard set = take_digit(&number, count_in(id, kind), squares_for(id, kind, occupied(p)));
        if (kind == BLACK) {
            leaper = (set & LAST_RANK) >> LEAP_DISGUISE;
            if (set & leaper)
                return 0;
            set = (set & PAWN_RANKS) | leaper;
        }
        if (!put_pieces(p, kind % 2, type_of_kind(kind), set))
            return 0;
    }
    if (attackers(p, WHITE, king_square(p, BLACK), occupied(p)) ||
        (leaper && !add_en_passant(p, leaper)))
        return 0;
    p->checkers = attackers(p, BLACK, king_square(p, WHITE), occupied(p));
    if (all_of(p, PAWN))
        return 2;
    return pieces(p, WHITE, KING) & LONG_DIAGONAL ? 4 : 8;
}

const bough_numbering HOT(numbering) = {.size = sizeof(bough_numbering),
                                        .slices = slices,
                                        .slice_of = slice_of,
                                        .number_of = number_of,
                                        .set_up = set_up};
