/* What chess can tell a search about a move before it is tried. */
#include "chess/hot.h"
#include "chess/tables.h"

static const int worth[PIECE_TYPES] = {0, 100, 330, 330, 520, 1000, 0};

enum {
    ESCAPE_ORDER = 400,  /* a piece leaves a square that a pawn attacks */
    BLUNDER_ORDER = 600, /* or steps on to one */
    UNDERPROMOTION_ORDER = -3000
};

static inline bough_hint noisy_hint(int type, int to, int victim, int promotion)
{
    int slot = (type - PAWN) * 64 + to;
    return (bough_hint){.order = (int16_t)(worth[victim] + worth[promotion] - 2 * type),
                        .slot = (uint16_t)slot,
                        .detail = (uint16_t)(1 + slot * 8 + victim),
                        .flags = BOUGH_HINT_NOISY};
}

/* A quiet move has a history of its own for when it runs from, or into, a pawn's attack. */
static inline bough_hint quiet_hint(bough_move move, int type, bitboard guarded)
{
    int leaves = (int)(guarded >> move_from(move) & 1);
    int enters = (int)(guarded >> move_to(move) & 1);
    int order = (type != PAWN) * (leaves * ESCAPE_ORDER - enters * BLUNDER_ORDER);
    return (bough_hint){.order = (int16_t)(move_promotion(move) ? UNDERPROMOTION_ORDER : order),
                        .slot = (uint16_t)((type - PAWN) * 64 + move_to(move)),
                        .detail = (uint16_t)((int)(move & 4095) | leaves << 12 | enters << 13),
                        .flags = BOUGH_HINT_REDUCIBLE};
}

/* The squares from which each type of piece would attack the enemy's king. */
static inline void find_checking_squares(const position *p, bitboard squares[PIECE_TYPES])
{
    int king = king_square(p, !p->side);
    squares[PAWN] = pawn_attacks(!p->side, bit(king));
    squares[KNIGHT] = piece_attacks(KNIGHT, king, 0);
    squares[BISHOP] = piece_attacks(BISHOP, king, occupied(p));
    squares[ROOK] = piece_attacks(ROOK, king, occupied(p));
    squares[QUEEN] = squares[BISHOP] | squares[ROOK];
    squares[KING] = 0;
}

/* The mover's pieces that stand alone between one of their sliders and the enemy's king. */
static inline bitboard discoverers(const position *p)
{
    int king = king_square(p, !p->side);
    bitboard found = 0;
    for (bitboard left = snipers(p, p->side, king); left;) {
        bitboard between = tables->between[king][take_square(&left)] & occupied(p);
        found |= has_several(between) ? 0 : between;
    }
    return found & p->by_colour[p->side];
}

void HOT(hints)(void *user, const void *state, const bough_move *moves, int count, bough_hint *out)
{
    (void)user;
    const position *p = state;
    bitboard guarded = pawn_attacks(!p->side, pieces(p, !p->side, PAWN));
    bitboard checking[PIECE_TYPES];
    find_checking_squares(p, checking);
    bitboard unmasking = discoverers(p);
    for (int i = 0; i < count; i++) {
        bough_move move = moves[i];
        int type = p->board[move_from(move)];
        int victim = move_victim(p, move);
        int promotion = move_promotion(move);
        if (promotion ? promotion == QUEEN : victim != EMPTY)
            out[i] = noisy_hint(type, move_to(move), victim, promotion);
        else
            out[i] = quiet_hint(move, type, guarded);
        bitboard checks = checking[promotion ? promotion : type];
        if (UNLIKELY(unmasking >> move_from(move) & 1))
            checks |= ~tables->line[king_square(p, !p->side)][move_from(move)];
        out[i].flags |= (uint16_t)((checks >> move_to(move) & 1) * BOUGH_HINT_FORCING);
    }
}

static inline int cheapest_type(const position *p, bitboard candidates)
{
    int type = PAWN;
    while (!(candidates & all_of(p, type)))
        type++;
    return type;
}

/* Static exchange: both sides keep taking on one square with their cheapest piece, and either may
 * stop when it likes. Pins are ignored. */
bough_score HOT(exchange)(void *user, const void *state, bough_move move)
{
    (void)user;
    const position *p = state;
    if (UNLIKELY(move & (CASTLING | EN_PASSANT)))
        return 0;
    int to = move_to(move);
    int standing = move_promotion(move) ? move_promotion(move) : p->board[move_from(move)];
    int balance = worth[p->board[to]] + (move_promotion(move) ? worth[standing] - worth[PAWN] : 0);
    int assured = -BOUGH_SCORE_MAX; /* what the mover can keep by stopping */
    int allowed = BOUGH_SCORE_MAX;  /* what the opponent can hold them to */
    bitboard left = occupied(p) ^ bit(move_from(move));
    for (int colour = !p->side;; colour = !colour) {
        bool ours = colour == p->side;
        if (ours)
            assured = max_int(assured, balance);
        else
            allowed = min_int(allowed, balance);
        bitboard takers = assured < allowed ? attackers(p, colour, to, left) & left : 0;
        int type = takers ? cheapest_type(p, takers) : EMPTY;
        if (!takers || (type == KING && (attackers(p, !colour, to, left) & left)))
            return ours ? min_int(assured, allowed) : max_int(assured, allowed);
        balance += ours ? worth[standing] : -worth[standing];
        standing = type;
        left ^= bit(first_square(takers & all_of(p, type)));
    }
}
