/* The inside of a position, and of a move. */
#ifndef GAMES_CHESS_POSITION_H
#define GAMES_CHESS_POSITION_H

#include "common/bits.h"

#include <bough/chess.h>

enum { WHITE, BLACK };
enum { EMPTY, PAWN, KNIGHT, BISHOP, ROOK, QUEEN, KING, PIECE_TYPES };
enum { FILE_A, FILE_B, FILE_C, FILE_D, FILE_E, FILE_F, FILE_G, FILE_H };
enum { FIFTY_MOVES = 100 };

#define A_FILE 0x0101010101010101ULL
#define H_FILE (A_FILE << 7)
#define FIRST_RANK 0xffULL
#define DARK_SQUARES 0xaa55aa55aa55aa55ULL

/* Two scores in one number, for the opening and the endgame, so that one addition moves both. */
typedef int32_t pair;
#define PAIR(opening, endgame) ((endgame)*65536 + (opening))

typedef struct MAY_ALIAS position {
    bitboard by_colour[2];
    bitboard by_type[PIECE_TYPES - 1]; /* from the pawns */
    uint8_t board[64];                 /* the type on each square */
    uint64_t key;
    bitboard checkers;
    pair placed; /* material and placement, for White */
    uint32_t move_number;
    uint16_t castling; /* a bit for each rook that may castle: 8 × colour + file */
    uint16_t clock;    /* plies since a capture or a pawn move */
    uint8_t side;
    uint8_t en_passant; /* the square, only if a pawn may legally take there; else 0 */
    uint8_t chess960;
    uint8_t spare;
} position;

_Static_assert(sizeof(position) == sizeof(bough_chess_position), "the public size is the real one");

static inline const position *inside(const bough_chess_position *public)
{
    return (const position *)public;
}

static inline bitboard all_of(const position *p, int type)
{
    return p->by_type[type - PAWN];
}

static inline bitboard pieces(const position *p, int colour, int type)
{
    return p->by_colour[colour] & all_of(p, type);
}

static inline bitboard occupied(const position *p)
{
    return p->by_colour[WHITE] | p->by_colour[BLACK];
}

static inline bitboard diagonal_sliders(const position *p)
{
    return all_of(p, BISHOP) | all_of(p, QUEEN);
}

static inline bitboard straight_sliders(const position *p)
{
    return all_of(p, ROOK) | all_of(p, QUEEN);
}

static inline int king_square(const position *p, int colour)
{
    return first_square(pieces(p, colour, KING));
}

static inline int file_of(int square)
{
    return square & 7;
}

static inline int rank_of(int square)
{
    return square >> 3;
}

/* The square as `colour` sees it, with its own back rank first. */
static inline int relative(int colour, int square)
{
    return square ^ (colour * 56);
}

static inline bitboard relative_rank(int colour, int rank)
{
    return FIRST_RANK << relative(colour, rank * 8);
}

static inline int forward(int colour)
{
    return colour == WHITE ? 8 : -8;
}

/* A move is its target, its origin, the type that it promotes to, and a kind. Castling is written
 * as the king taking its own rook, which is unambiguous in Chess960 too. */
enum {
    FROM_AT = 6,
    TARGET_TO_MOVE = 1 + (1 << FROM_AT),
    PROMOTION_AT = 12,
    EN_PASSANT = 1 << 15,
    CASTLING = 1 << 16
};

static inline bough_move make_move(int from, int to, int extra)
{
    return (bough_move)(unsigned)(to | from << FROM_AT | extra);
}

static inline int move_to(bough_move move)
{
    return (int)(move & 63);
}

static inline int move_from(bough_move move)
{
    return (int)(move >> FROM_AT & 63);
}

static inline int move_promotion(bough_move move)
{
    return (int)(move >> PROMOTION_AT & 7);
}

static inline int move_victim(const position *p, bough_move move)
{
    if (UNLIKELY(move & (EN_PASSANT | CASTLING)))
        return move & EN_PASSANT ? PAWN : EMPTY;
    return p->board[move_to(move)];
}

/* Where the king and the rook end when castling. */
static inline int castled_king(int king, int rook)
{
    return (king & 56) + (rook > king ? FILE_G : FILE_C);
}

static inline int castled_rook(int king, int rook)
{
    return (king & 56) + (rook > king ? FILE_F : FILE_D);
}

#endif
