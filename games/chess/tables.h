/* Constant tables, built once, and the attacks that are read from them. */
#ifndef GAMES_CHESS_TABLES_H
#define GAMES_CHESS_TABLES_H

#include "chess/position.h"

#ifdef __BMI2__
#include <immintrin.h>
#endif

enum { SLIDER_ENTRIES = 5248 + 102400 }; /* of all bishops, and of all rooks */

/* For PEXT: the squares that can block a slider, and its attacks for each way to fill them. */
typedef struct slider {
    bitboard blockers;
    const bitboard *attacks;
} slider;

typedef struct chess_tables {
    bitboard knight[64], king[64];
    bitboard bishop_rays[64], rook_rays[64]; /* on an empty board */
    bitboard diagonal[64], antidiagonal[64]; /* without the square itself */
    uint8_t rank_attacks[8][64];             /* by file, and the six inner squares */
    bitboard file_attacks[8][64];            /* on the first file, by rank and those squares */
    uint16_t pushes[256][8];                 /* for a set of files, each one times TARGET_TO_MOVE */
    slider bishop[64], rook[64];
    bitboard between[64][64]; /* without the ends */
    bitboard line[64][64];    /* from edge to edge */

    pair placed[2][PIECE_TYPES][64]; /* for White */
    uint64_t piece_keys[2][PIECE_TYPES][64];
    uint64_t castling_keys[2][256], en_passant_keys[64], side_key;

    const bough_game *game; /* for this CPU */
    bitboard slider_attacks[SLIDER_ENTRIES];
} chess_tables;

#if HAS_EXTENSIONS && !defined(_WIN32)
__attribute__((visibility("hidden")))
#endif
extern chess_tables bough_chess_tables;
static const chess_tables *const tables = &bough_chess_tables;

/* Every way to get a position or the game calls this first. */
void bough_chess_build_tables(void);

/* Kindergarten bitboards: a multiplication gathers the six inner squares of a line into the top
 * bits, and they choose the attacks along a rank or a file. */
static inline bitboard diagonal_attacks(int square, bitboard line, bitboard blockers)
{
    uint64_t inner = (blockers & line) * (A_FILE << 1) >> 58;
    return tables->rank_attacks[file_of(square)][inner] * A_FILE & line;
}

static inline bitboard compute_bishop_attacks(int square, bitboard blockers)
{
    return diagonal_attacks(square, tables->diagonal[square], blockers) |
           diagonal_attacks(square, tables->antidiagonal[square], blockers);
}

static inline bitboard compute_rook_attacks(int square, bitboard blockers)
{
    const uint64_t ranks_to_top = 0x0004081020408000;
    int file = file_of(square), rank_start = square & 56;
    bitboard along = tables->rank_attacks[file][blockers >> (rank_start + 1) & 63];
    uint64_t inner = (blockers >> file & A_FILE) * ranks_to_top >> 58;
    return along << rank_start | tables->file_attacks[rank_of(square)][inner] << file;
}

/* With PEXT, it is quicker to look up what was computed when the tables were built. */
static inline bitboard bishop_attacks(int square, bitboard blockers)
{
#ifdef __BMI2__
    return tables->bishop[square].attacks[_pext_u64(blockers, tables->bishop[square].blockers)];
#else
    return compute_bishop_attacks(square, blockers);
#endif
}

static inline bitboard rook_attacks(int square, bitboard blockers)
{
#ifdef __BMI2__
    return tables->rook[square].attacks[_pext_u64(blockers, tables->rook[square].blockers)];
#else
    return compute_rook_attacks(square, blockers);
#endif
}

static inline bitboard beside(bitboard set)
{
    return (set & ~A_FILE) >> 1 | (set & ~H_FILE) << 1;
}

static inline bitboard pawn_attacks(int colour, bitboard pawns)
{
    return shift(beside(pawns), forward(colour));
}

/* The squares in front of a set, as far as the edge. */
static ALWAYS_INLINE bitboard ahead(int us, bitboard set)
{
    set = shift(set, forward(us));
    set |= shift(set, forward(us));
    set |= shift(set, 2 * forward(us));
    return set | shift(set, 4 * forward(us));
}

/* Of any piece but a pawn. */
static inline bitboard piece_attacks(int type, int square, bitboard blockers)
{
    if (type == KNIGHT)
        return tables->knight[square];
    if (type == KING)
        return tables->king[square];
    return (type != ROOK ? bishop_attacks(square, blockers) : 0) |
           (type != BISHOP ? rook_attacks(square, blockers) : 0);
}

/* The pieces of `colour` that attack a square, if the board were filled as `blockers` is. */
static ALWAYS_INLINE bitboard attackers(const position *p, int colour, int square,
                                        bitboard blockers)
{
    return p->by_colour[colour] & ((pawn_attacks(!colour, bit(square)) & all_of(p, PAWN)) |
                                   (tables->knight[square] & all_of(p, KNIGHT)) |
                                   (tables->king[square] & all_of(p, KING)) |
                                   (bishop_attacks(square, blockers) & diagonal_sliders(p)) |
                                   (rook_attacks(square, blockers) & straight_sliders(p)));
}

/* The sliders of `colour` that would attack a square if nothing were in between. */
static ALWAYS_INLINE bitboard snipers(const position *p, int colour, int square)
{
    return p->by_colour[colour] & ((tables->bishop_rays[square] & diagonal_sliders(p)) |
                                   (tables->rook_rays[square] & straight_sliders(p)));
}

/* The pawns of the side to move that may take en passant on `target`. Two pawns leave their squares
 * at once, so the usual pins do not tell, and the move is simply tried. */
static inline bitboard en_passant_takers(const position *p, int target)
{
    int us = p->side;
    bitboard victim = bit(target - forward(us));
    bitboard takers = 0;
    for (bitboard pawns = beside(victim) & pieces(p, us, PAWN); pawns;) {
        bitboard pawn = bit(take_square(&pawns));
        bitboard after = occupied(p) ^ pawn ^ victim ^ bit(target);
        if (!(attackers(p, !us, king_square(p, us), after) & ~victim))
            takers |= pawn;
    }
    return takers;
}

static inline uint64_t castling_key(unsigned rights)
{
    return tables->castling_keys[WHITE][rights & 255] ^ tables->castling_keys[BLACK][rights >> 8];
}

static inline void put_piece(position *p, int colour, int type, int square)
{
    p->by_colour[colour] |= bit(square);
    p->by_type[type - PAWN] |= bit(square);
    p->board[square] = (uint8_t)type;
    p->key ^= tables->piece_keys[colour][type][square];
    p->placed += tables->placed[colour][type][square];
}

#endif
