/* What the general evaluation gets wrong when few pieces are left. */
#ifndef GAMES_CHESS_ENDGAME_H
#define GAMES_CHESS_ENDGAME_H

#include "chess/tables.h"

#include <stdlib.h>

enum {
    FULL_CHANCE = 64,
    MATING_BONUS = 400,
    PER_STEP_FROM_CENTRE = 20,
    PER_STEP_TO_CORNER = 45,
    PER_STEP_CLOSER = 14
};

static inline int king_distance(int a, int b)
{
    return max_int(abs(file_of(a) - file_of(b)), abs(rank_of(a) - rank_of(b)));
}

/* In pawns, without the pawns. */
static inline int force_of(const position *p, int colour)
{
    bitboard minors = pieces(p, colour, KNIGHT) | pieces(p, colour, BISHOP);
    return 3 * count_bits(minors) + 5 * count_bits(pieces(p, colour, ROOK)) +
           9 * count_bits(pieces(p, colour, QUEEN));
}

static inline bool can_force_mate(const position *p, int colour)
{
    bitboard bishops = pieces(p, colour, BISHOP);
    return (p->by_colour[colour] & straight_sliders(p)) || (bishops && pieces(p, colour, KNIGHT)) ||
           ((bishops & DARK_SQUARES) && (bishops & ~DARK_SQUARES));
}

/* A bare king is mated on the edge, with the other king close; by bishop and knight, only in a
 * corner of the bishop's colour. */
static inline int mating_drive(const position *p, int strong)
{
    int prey = king_square(p, !strong);
    int hunter = king_square(p, strong);
    int file = file_of(prey);
    int rank = rank_of(prey);
    int drive = PER_STEP_FROM_CENTRE * (max_int(3 - file, file - 4) + max_int(3 - rank, rank - 4));
    if (force_of(p, strong) == 6 && pieces(p, strong, KNIGHT))
        drive += PER_STEP_TO_CORNER *
                 abs(pieces(p, strong, BISHOP) & DARK_SQUARES ? 7 - file - rank : file - rank);
    int apart = abs(file - file_of(hunter)) + abs(rank - rank_of(hunter));
    return MATING_BONUS + drive + PER_STEP_CLOSER * (14 - apart);
}

/* Rook's pawns cannot drive a king from a corner that no bishop of theirs attacks. */
static inline bool holds_the_corner(const position *p, int strong)
{
    bitboard pawns = pieces(p, strong, PAWN);
    if ((pawns & ~A_FILE) && (pawns & ~H_FILE))
        return false;
    int corner = relative(strong, pawns & A_FILE ? 56 : 63);
    bitboard wrong_colour = bit(corner) & DARK_SQUARES ? ~DARK_SQUARES : DARK_SQUARES;
    bitboard helpers = p->by_colour[strong] & ~pawns & ~all_of(p, KING);
    return !(helpers & ~(all_of(p, BISHOP) & wrong_colour)) &&
           king_distance(king_square(p, !strong), corner) <= 1;
}

static inline bool has_opposite_bishops(const position *p)
{
    bitboard bishops = all_of(p, BISHOP);
    return count_bits(bishops) == 2 && count_bits(bishops & DARK_SQUARES) == 1 &&
           count_bits(bishops & p->by_colour[WHITE]) == 1;
}

/* How much of its lead `strong` can expect to convert, out of FULL_CHANCE. */
static inline int winning_chance(const position *p, int strong)
{
    int pawns = count_bits(pieces(p, strong, PAWN));
    int force = force_of(p, strong);
    if (pawns == 0 && !can_force_mate(p, strong))
        return 1;
    if (pawns == 0)
        return force - force_of(p, !strong) <= 3 ? 8 : FULL_CHANCE;
    if (holds_the_corner(p, strong))
        return 2;
    if (has_opposite_bishops(p))
        return min_int(FULL_CHANCE, (force == 3 ? 16 : 40) + 4 * pawns);
    return force > force_of(p, !strong) + 3 ? FULL_CHANCE : min_int(FULL_CHANCE, 38 + 7 * pawns);
}

/* Corrects a score for White. */
static inline int endgame_score(const position *p, int score)
{
    for (int strong = WHITE; strong <= BLACK; strong++)
        if (UNLIKELY(!has_several(p->by_colour[!strong])) && can_force_mate(p, strong))
            return score + (strong == WHITE ? 1 : -1) * mating_drive(p, strong);
    return score * winning_chance(p, score < 0) / FULL_CHANCE;
}

#endif
