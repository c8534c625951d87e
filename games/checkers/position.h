/* The inside of a position, and of a move. */
#ifndef GAMES_CHECKERS_POSITION_H
#define GAMES_CHECKERS_POSITION_H

#include "checkers/rules.h"

enum { LAST_MOVE_NUMBER = 8191, FULL_COUNTER = 255 };

/* The counters are in plies, and stay at FULL_COUNTER. */
typedef struct MAY_ALIAS position {
    bitboard pieces[2];
    bitboard kings;
    uint8_t side;
    uint8_t must_capture;
    uint8_t king_plies;     /* since a man moved or anything was taken */
    uint8_t steady_plies;   /* since anything was taken or crowned, with kings on both sides */
    uint8_t ending_plies;   /* since this ending against a lone king arose */
    uint8_t diagonal_plies; /* that a lone king has held the long diagonal against three */
    __extension__ uint16_t variant : 3, move_number : 13;
} position;

_Static_assert(sizeof(position) == sizeof(bough_checkers_position),
               "the public size is the real one");

static inline const position *inside(const bough_checkers_position *public)
{
    return (const position *)public;
}

static ALWAYS_INLINE bitboard empty_squares(const rules *r, const position *p)
{
    return r->board->all & ~(p->pieces[WHITE] | p->pieces[BLACK]);
}

/* The board as Black sees it is the same bits in reverse. */
static ALWAYS_INLINE bitboard turned_round(const rules *r, bitboard set)
{
    return mirror_bytes(reverse_bytes(set)) >> (63 - last_square(r->board->all));
}

/* Only the pieces, with the viewer's as White's. */
static ALWAYS_INLINE position seen_by(const rules *r, const position *p, int side)
{
    if (side == WHITE)
        return (position){.pieces = {p->pieces[WHITE], p->pieces[BLACK]}, .kings = p->kings};
    return (position){
        .pieces = {turned_round(r, p->pieces[BLACK]), turned_round(r, p->pieces[WHITE])},
        .kings = turned_round(r, p->kings)};
}

/* A move is its end, its start, whether it crowns on the way, and its victims. No victim stands on
 * the first or the last row, which is why their 50 squares fit. */
enum { FROM_AT = 6, CROWNS_ON_THE_WAY = 1 << 12, VICTIMS_AT = 9, MOVE_ENDS = 4095 };

static inline bough_move make_move(int from, int to, bitboard victims)
{
    return (unsigned)(to | from << FROM_AT) | victims << VICTIMS_AT;
}

static inline int move_to(bough_move move)
{
    return (int)(move & 63);
}

static inline int move_from(bough_move move)
{
    return (int)(move >> FROM_AT & 63);
}

static inline bitboard move_victims(bough_move move)
{
    return (move & ~(bough_move)(MOVE_ENDS | CROWNS_ON_THE_WAY)) >> VICTIMS_AT;
}

static ALWAYS_INLINE bool move_crowns(const rules *r, const position *p, bough_move move)
{
    bool arrives = (bit(move_to(move)) & r->board->home[!p->side]) || (move & CROWNS_ON_THE_WAY);
    return arrives && !(p->kings & bit(move_from(move)));
}

#endif
