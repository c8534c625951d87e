/* What must hold of every position. Builds for finding faults assert it after each move. */
#ifndef GAMES_CHESS_SOUND_H
#define GAMES_CHESS_SOUND_H

#include "chess/tables.h"

#include <assert.h>
#include <string.h>

/* The key, the score and the three views of the board are kept up move by move, and must be what
 * setting the pieces up afresh would give. */
static inline bool agrees_with_its_board(const position *p)
{
    position fresh = {.key = castling_key(p->castling) ^ tables->en_passant_keys[p->en_passant] ^
                             (p->side == BLACK ? tables->side_key : 0)};
    for (bitboard left = occupied(p); left;) {
        int square = take_square(&left);
        put_piece(&fresh, (int)(p->by_colour[BLACK] >> square & 1), p->board[square], square);
    }
    return memcmp(&fresh, p, offsetof(position, checkers)) == 0 && fresh.placed == p->placed;
}

static inline bool may_castle_only_with_rooks(const position *p)
{
    bitboard rooks = (pieces(p, WHITE, ROOK) & FIRST_RANK) | pieces(p, BLACK, ROOK) >> 56 << 8;
    return !(p->castling & ~rooks);
}

static inline void assert_sound(const position *p)
{
    (void)p;
    assert(count_bits(pieces(p, WHITE, KING)) == 1 && count_bits(pieces(p, BLACK, KING)) == 1);
    assert(!(all_of(p, PAWN) & (FIRST_RANK | FIRST_RANK << 56)));
    assert(agrees_with_its_board(p));
    assert(may_castle_only_with_rooks(p));
    assert(!p->en_passant || en_passant_takers(p, p->en_passant));
    assert(p->checkers == attackers(p, !p->side, king_square(p, p->side), occupied(p)));
    assert(!attackers(p, p->side, king_square(p, !p->side), occupied(p)));
}

#endif
