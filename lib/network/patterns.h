/* Patterns: features that are shared over the whole board, as in an n-tuple network.
 *
 * A window is a few cells near each other: a small square, a short line, or a single cell, which
 * counts the pieces. Its code is a number with a digit for each cell. All windows of one form
 * share their codes, and codes that the board's symmetries turn into each other share a feature.
 * So what is learned in one place is known in every other. */
#ifndef LIB_NETWORK_PATTERNS_H
#define LIB_NETWORK_PATTERNS_H

#include "base/layout.h"
#include "network/board.h"

enum {
    MOST_PATTERN_FEATURES = MAX_FEATURES / 2,
    MOST_WINDOWS = 8 * MOST_PLACES,
    CODES_AT_ONCE = 32 /* lists of codes have room for a multiple of this */
};

typedef struct pattern_counts {
    size_t windows, digits, codes, features;
} pattern_counts;

/* The part that one cell plays in the code of one window. */
typedef struct window_digit {
    uint16_t window, weight;
} window_digit;

typedef struct pattern_set {
    uint8_t kind_of[256];  /* a place's byte */
    unsigned bad_value;    /* `cells` must give less */
    uint16_t nothing;      /* the feature of every empty window, whose row stays zero */
    uint16_t *features;    /* of each code */
    uint16_t *empty_codes; /* of each window */
    uint32_t *first_digit; /* of each place, and one more */
    window_digit *digits;
} pattern_set;

/* All 0 if there is no board. */
pattern_counts bough_count_patterns(const board_layout *b);

/* Takes the tables' memory, and fills them once the layout has a block. */
void bough_lay_out_patterns(pattern_set *p, layout *l, const board_layout *b,
                            const pattern_counts *counts, size_t first_feature);

/* Changes the codes for a place whose kind has grown by `change`. */
static inline void change_codes(const pattern_set *p, size_t place, int change, uint16_t *codes)
{
    const window_digit *end = p->digits + p->first_digit[place + 1];
    for (const window_digit *d = p->digits + p->first_digit[place]; d < end; d++)
        codes[d->window] = (uint16_t)(codes[d->window] + change * d->weight);
}

/* Writes the features of a whole board, with room for one in each window. Returns how many, or -1
 * for a byte that is out of range. */
int bough_list_patterns(const pattern_set *p, const board_layout *b, size_t windows,
                        const uint8_t *places, uint16_t *out);

#endif
