/* What a network sees of a position. Stored networks depend on every detail.
 *
 * Men are strong or weak by their neighbours. So each light square has a feature for each way that
 * men can stand on the dark squares around it. Kings have one for each square. */
#ifndef GAMES_CHECKERS_PATTERNS_H
#define GAMES_CHECKERS_PATTERNS_H

#include "checkers/position.h"

#ifdef __BMI2__
#include <immintrin.h>
#endif

enum { KING_FEATURES = 2 * 64, PATTERN_FEATURES = 16 * 16, MOST_PATTERNS = 48 };
enum { FEATURES = KING_FEATURES + MOST_PATTERNS * PATTERN_FEATURES };

/* The squares above, left of, right of and below a light one, if the first is `top`. */
static ALWAYS_INLINE bitboard diamond(const rules *r, int top)
{
    int width = r->board->width;
    return (bit(0) | bit(width) | bit(width + 1) | bit(2 * width + 1)) << top;
}

static ALWAYS_INLINE unsigned within_diamond(const rules *r, bitboard set, int top)
{
#ifdef __BMI2__
    return (unsigned)_pext_u64(set, diamond(r, top));
#else
    int width = r->board->width;
    set >>= top;
    return (unsigned)((set & 1) | (set >> (width - 1) & 6) | (set >> (2 * width - 2) & 8));
#endif
}

/* The patterns come first and in a fixed order, so that a move changes little of the list. The
 * board is shifted by a row, for the diamonds that begin above it. */
static ALWAYS_INLINE int list_features(const rules *r, const position *p, int side, uint16_t *out)
{
    position seen = seen_by(r, p, side);
    int margin = r->board->width + 1;
    bitboard own = (seen.pieces[WHITE] & ~seen.kings) << margin;
    bitboard other = (seen.pieces[BLACK] & ~seen.kings) << margin;
    unsigned count = 0;
    WHOLLY_UNROLLED
    for (int top = 0; top < 64; top++) {
        if (count_bits(diamond(r, top) & r->board->all << margin) < 3)
            continue;
        out[count] = (uint16_t)(KING_FEATURES + PATTERN_FEATURES * count +
                                within_diamond(r, own, top) + 16 * within_diamond(r, other, top));
        count++;
    }
    for (bitboard kings = seen.kings; kings;) {
        int square = take_square(&kings);
        out[count++] = (uint16_t)(square + 64 * (int)(seen.pieces[BLACK] >> square & 1));
    }
    return (int)count;
}

#endif
