/* Makes a move, and keeps the key, the checkers and the placement score up to date. */
#include "chess/hot.h"
#include "chess/sound.h"

static inline void lift_piece(position *p, int colour, int type, int square)
{
    p->by_colour[colour] ^= bit(square);
    p->by_type[type - PAWN] ^= bit(square);
    p->board[square] = EMPTY;
    p->key ^= tables->piece_keys[colour][type][square];
    p->placed -= tables->placed[colour][type][square];
}

static inline void hand_over(position *p, int us)
{
    p->key ^= tables->side_key ^ tables->en_passant_keys[p->en_passant];
    p->en_passant = 0;
    p->clock = (uint16_t)(p->clock + (p->clock < UINT16_MAX));
    p->move_number += us == BLACK;
    p->side = (uint8_t)!us;
}

/* A right is lost when anything leaves or lands on its rook's square, or its king moves. */
static inline void update_castling(position *p, int us, int type, bitboard touched)
{
    unsigned lost = (unsigned)((touched & FIRST_RANK) | touched >> 56 << 8);
    if (type == KING)
        lost |= 255U << 8 * us;
    if (UNLIKELY(p->castling & lost)) {
        p->key ^= castling_key(p->castling) ^ castling_key(p->castling & ~lost);
        p->castling &= (uint16_t)~lost;
    }
}

static void castle(position *p, int us, int king, int rook)
{
    lift_piece(p, us, KING, king);
    lift_piece(p, us, ROOK, rook);
    put_piece(p, us, KING, castled_king(king, rook));
    put_piece(p, us, ROOK, castled_rook(king, rook));
}

/* A right that no pawn can use would make equal positions look different. */
static void offer_en_passant(position *p, int target)
{
    if (en_passant_takers(p, target)) {
        p->en_passant = (uint8_t)target;
        p->key ^= tables->en_passant_keys[target];
    }
}

/* Most of the time no slider is even in line with the king. */
static ALWAYS_INLINE bitboard find_checkers(const position *p, int us)
{
    int king = king_square(p, !us);
    bitboard checkers = (pawn_attacks(!us, bit(king)) & all_of(p, PAWN)) |
                        (tables->knight[king] & all_of(p, KNIGHT));
    for (bitboard in_line = snipers(p, us, king); in_line;) {
        int square = take_square(&in_line);
        checkers |= tables->between[king][square] & occupied(p) ? 0 : bit(square);
    }
    return checkers & p->by_colour[us];
}

static ALWAYS_INLINE void play(position *p, int us, bough_move move)
{
    int from = move_from(move);
    int to = move_to(move);
    int type = p->board[from];
    int victim = move_victim(p, move);
    hand_over(p, us);
    update_castling(p, us, type, bit(from) | bit(to));
    if (UNLIKELY(move & CASTLING)) {
        castle(p, us, from, to);
    } else {
        if (victim)
            lift_piece(p, !us, victim, move & EN_PASSANT ? to - forward(us) : to);
        lift_piece(p, us, type, from);
        put_piece(p, us, move_promotion(move) ? move_promotion(move) : type, to);
        p->clock = victim || type == PAWN ? 0 : p->clock;
    }
    p->checkers = find_checkers(p, us);
    bool leapt = (type == PAWN) & ((from ^ to) == 16);
    if (UNLIKELY(leapt & ((beside(bit(to)) & pieces(p, !us, PAWN)) != 0)))
        offer_en_passant(p, to - forward(us));
}

int HOT(play)(void *user, void *state, bough_move move)
{
    (void)user;
    position *p = state;
    if (UNLIKELY(move == BOUGH_CHESS_NULL_MOVE))
        hand_over(p, p->side);
    else if (p->side == WHITE)
        play(p, WHITE, move);
    else
        play(p, BLACK, move);
    assert_sound(p);
    return 0;
}

/* With only pawns left, having to move is often a burden. */
int HOT(pass)(void *user, void *state)
{
    (void)user;
    position *p = state;
    if (p->checkers || !(p->by_colour[p->side] & ~all_of(p, PAWN) & ~all_of(p, KING)))
        return 0;
    hand_over(p, p->side);
    assert_sound(p);
    return 1;
}
