/* Correction history. An evaluation tends to err in the same way in all positions of one structure,
 * such as the same pawns. So the search keeps, for each structure, how far its results have been
 * from the evaluation, and adds that on.
 *
 * The structures come from the game's planes: those that no reversible move changes, those that
 * only the mover's moves change, and those that only the opponent's do. They are used only where a
 * network has them at hand: asking for them costs more than the correction gains. */
#ifndef LIB_SEARCH_ALPHABETA_CORRECTION_H
#define LIB_SEARCH_ALPHABETA_CORRECTION_H

#include "search/value.h"

enum {
    STRUCTURES = 3,
    CORRECTION_BITS = 13,
    CORRECTION_SCALE = 128, /* the units of an entry in the game's scale */
    CORRECTION_MAX = 1024,
    CORRECTION_DIVISOR = 32
};

typedef struct structure {
    uint16_t slots[STRUCTURES];
} structure;

typedef struct corrections {
    bool is_studied;
    uint8_t planes[MAX_PLANES]; /* those of each structure, end to end */
    uint8_t ends[STRUCTURES];
    int16_t errors[2][STRUCTURES][1 << CORRECTION_BITS];
} corrections;

static inline structure structure_of(const corrections *c, const uint64_t *planes)
{
    structure s;
    int i = 0;
    UNROLLED
    for (int kind = 0; kind < STRUCTURES; kind++) {
        uint64_t hash = 0;
        for (; i < c->ends[kind]; i++)
            hash = (hash << 19 | hash >> 45) + planes[c->planes[i]];
        s.slots[kind] =
            (uint16_t)((hash ^ hash >> 32) * 0x9e3779b97f4a7c15 >> (64 - CORRECTION_BITS));
    }
    return s;
}

static inline value correction_of(const corrections *c, int player, structure s, value scale)
{
    int sum = 0;
    UNROLLED
    for (int kind = 0; kind < STRUCTURES; kind++)
        sum += c->errors[player][kind][s.slots[kind]];
    return (value)((int64_t)sum * scale / CORRECTION_DIVISOR / CORRECTION_SCALE);
}

/* A deeper search is believed more. Old errors fade, as in the history of moves. */
static inline void update_correction_history(corrections *c, int player, structure s, value error,
                                             int depth, value scale)
{
    int units = clamp_int(error, -4 * scale, 4 * scale) * CORRECTION_SCALE / scale;
    int bonus = clamp_int(units * depth / 4, -CORRECTION_MAX / 4, CORRECTION_MAX / 4);
    for (int kind = 0; kind < STRUCTURES; kind++) {
        int16_t *kept = &c->errors[player][kind][s.slots[kind]];
        *kept = (int16_t)(*kept + bonus - *kept * (bonus < 0 ? -bonus : bonus) / CORRECTION_MAX);
    }
}

#endif
