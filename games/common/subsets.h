/* Numbers the ways to put equal pieces on some squares, from 0 (the combinatorial number system).
 */
#ifndef GAMES_COMMON_SUBSETS_H
#define GAMES_COMMON_SUBSETS_H

#include "common/bits.h"

#ifdef __BMI2__
#include <immintrin.h>
#endif

/* clang-format off */
#define WAYS2(n) ((n) * ((n) - 1LL) / 2)
#define WAYS3(n) (WAYS2(n) * ((n) - 2) / 3)
#define WAYS4(n) (WAYS3(n) * ((n) - 3) / 4)
#define WAYS5(n) (WAYS4(n) * ((n) - 4) / 5)
#define WAYS(n) {1, n, WAYS2(n), WAYS3(n), WAYS4(n), WAYS5(n), WAYS5(n) * ((n) - 5) / 6}
#define FOUR_WAYS(n) WAYS(n), WAYS((n) + 1), WAYS((n) + 2), WAYS((n) + 3)
#define SIXTEEN_WAYS(n) FOUR_WAYS(n), FOUR_WAYS((n) + 4), FOUR_WAYS((n) + 8), FOUR_WAYS((n) + 12)
/* clang-format on */

/* To choose so many among so many squares. */
static inline uint64_t ways(int squares, int chosen)
{
    static const uint32_t binomials[65][8] = {SIXTEEN_WAYS(0), SIXTEEN_WAYS(16), SIXTEEN_WAYS(32),
                                              SIXTEEN_WAYS(48), WAYS(64)};
    return binomials[squares][chosen];
}

static inline uint64_t subset_number(bitboard subset, bitboard among)
{
    uint64_t number = 0;
    for (int chosen = 1; subset; chosen++)
        number += ways(count_bits(among & (bit(take_square(&subset)) - 1)), chosen);
    return number;
}

static inline bitboard nth_square(bitboard among, int place)
{
#ifdef __BMI2__
    return _pdep_u64(bit(place), among);
#else
    while (place-- > 0)
        among &= among - 1;
    return among & -among;
#endif
}

static inline bitboard numbered_subset(uint64_t number, int size, bitboard among)
{
    bitboard subset = 0;
    for (int place = count_bits(among); size > 1; size--) {
        while (ways(place, size) > number)
            place--;
        number -= ways(place, size);
        subset |= nth_square(among, place);
    }
    return size ? subset | nth_square(among, (int)number) : subset;
}

/* A position's number has a digit for each kind of piece, whose base is its number of subsets. The
 * first kind is the lowest digit. */
typedef struct numeral {
    uint64_t number, unit;
} numeral;

static inline void put_digit(numeral *n, bitboard subset, bitboard among)
{
    n->number += n->unit * subset_number(subset, among);
    n->unit *= ways(count_bits(among), count_bits(subset));
}

static inline bitboard take_digit(uint64_t *number, int size, bitboard among)
{
    uint64_t base = ways(count_bits(among), size);
    if (size == 0)
        return 0;
    uint64_t digit = *number % base;
    *number /= base;
    return numbered_subset(digit, size, among);
}

#endif
