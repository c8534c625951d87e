/* What a network sees of a position. Stored networks and self-play data depend on every detail. */
#include "chess/hot.h"
#include "chess/tables.h"

/* After six planes of each side's pieces come three for each side: pieces that are threatened,
 * pawns that hang, and passed pawns. A network would need many games to work those out for itself.
 */
enum { TYPES = 6, MARKS = 3 };
enum { THREATENED, HANGING, PASSED };

/* The squares that one side attacks. */
typedef struct reach {
    bitboard by_pawns, by_minors, by_rooks, by_any;
} reach;

static ALWAYS_INLINE bitboard attacks_of_all(const position *p, int colour, int type)
{
    bitboard attacks = 0;
    for (bitboard left = pieces(p, colour, type); left;)
        attacks |= piece_attacks(type, take_square(&left), occupied(p));
    return attacks;
}

static ALWAYS_INLINE reach reach_of(const position *p, int colour)
{
    reach r = {.by_pawns = pawn_attacks(colour, pieces(p, colour, PAWN)),
               .by_minors = attacks_of_all(p, colour, KNIGHT) | attacks_of_all(p, colour, BISHOP),
               .by_rooks = attacks_of_all(p, colour, ROOK)};
    r.by_any = r.by_pawns | r.by_minors | r.by_rooks | attacks_of_all(p, colour, QUEEN) |
               piece_attacks(KING, king_square(p, colour), 0);
    return r;
}

/* A piece is threatened if it is attacked and not defended, or attacked by a cheaper one. */
static ALWAYS_INLINE void mark(const position *p, int colour, const reach *own, const reach *enemy,
                               bitboard marks[MARKS])
{
    bitboard undefended = enemy->by_any & ~own->by_any;
    bitboard by_cheaper = enemy->by_pawns | (enemy->by_minors & straight_sliders(p)) |
                          (enemy->by_rooks & all_of(p, QUEEN));
    bitboard pawns = pieces(p, colour, PAWN);
    bitboard opposed = ahead(!colour, pieces(p, !colour, PAWN));
    marks[THREATENED] |=
        p->by_colour[colour] & ~pawns & ~all_of(p, KING) & (undefended | by_cheaper);
    marks[HANGING] |= pawns & undefended;
    marks[PASSED] |= pawns & ~opposed & ~beside(opposed);
}

/* The pieces of each type, and then those with each mark, of both colours. */
static ALWAYS_INLINE void describe_pieces(const position *p, bitboard kinds[TYPES + MARKS])
{
    reach white = reach_of(p, WHITE);
    reach black = reach_of(p, BLACK);
    for (int i = 0; i < TYPES + MARKS; i++)
        kinds[i] = i < TYPES ? all_of(p, PAWN + i) : 0;
    mark(p, WHITE, &white, &black, kinds + TYPES);
    mark(p, BLACK, &black, &white, kinds + TYPES);
}

/* Each player sees their own pieces first, moving up the board, with their king on the right. */
static ALWAYS_INLINE void write_planes(const position *p, const bitboard kinds[TYPES + MARKS],
                                       int colour, uint64_t *out)
{
    bitboard seen[1 + TYPES + MARKS];
    const bitboard *types = seen + 1;
    const bitboard *marks = types + TYPES;
    for (int i = 0; i < 1 + TYPES + MARKS; i++) {
        seen[i] = i ? kinds[i - 1] : p->by_colour[colour];
        seen[i] = colour == BLACK ? reverse_bytes(seen[i]) : seen[i];
    }
    if (file_of(king_square(p, colour)) < FILE_E)
        for (int i = 0; i < 1 + TYPES + MARKS; i++)
            seen[i] = mirror_bytes(seen[i]);
    for (int i = 0; i < TYPES; i++) {
        out[i] = types[i] & seen[0];
        out[TYPES + i] = types[i] & ~seen[0];
    }
    for (int i = 0; i < MARKS; i++) {
        out[2 * TYPES + i] = marks[i] & seen[0];
        out[2 * TYPES + MARKS + i] = marks[i] & ~seen[0];
    }
}

void HOT(planes)(void *user, const void *state, int colour, uint64_t *out)
{
    (void)user;
    bitboard kinds[TYPES + MARKS];
    describe_pieces(state, kinds);
    write_planes(state, kinds, colour, out);
}
