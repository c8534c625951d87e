/* The tally: the numbers in a state that add up to a player's result. A network learns only what is
 * still to come, and adds the tally to that. Otherwise it would have to learn each value of a
 * running score by heart, and the errors in that would drown what a move is worth. */
#ifndef LIB_NETWORK_TALLY_H
#define LIB_NETWORK_TALLY_H

#include "game/game.h"

typedef struct tally {
    uint32_t width;     /* of each number: 1, 2 or 4 bytes, or 0 if there is no tally */
    uint32_t is_unseen; /* play never depends on these numbers, so they are no features */
    /* For each player, where the number that counts for them ends, and the one that counts against
     * them; 0 for none. */
    uint32_t ends[BOUGH_MAX_PLAYERS][2];
} tally;

static inline int64_t number_ending_at(const void *state, uint32_t end, uint32_t width)
{
    int16_t two;
    int32_t four;
    if (end == 0)
        return 0;
    const uint8_t *bytes = (const uint8_t *)state + end - width;
    if (width == sizeof two)
        return memcpy(&two, bytes, sizeof two), two;
    if (width == sizeof four)
        return memcpy(&four, bytes, sizeof four), four;
    return *bytes;
}

static inline int64_t tally_of(const tally *t, const void *state, int player)
{
    return number_ending_at(state, t->ends[player][0], t->width) -
           number_ending_at(state, t->ends[player][1], t->width);
}

static inline bool tally_fits(const tally *t, size_t state_size)
{
    bool fits = t->width == 0 || t->width == 1 || t->width == 2 || t->width == 4;
    for (int i = 0; i < 2 * BOUGH_MAX_PLAYERS; i++) {
        uint32_t end = t->ends[i / 2][i % 2];
        fits &= end == 0 || (t->width && end >= t->width && end <= state_size);
    }
    return fits;
}

/* Gives the tally's numbers the values that they have in another state. */
static inline void copy_tally(const tally *t, void *to, const void *from, int players)
{
    for (int i = 0; i < 2 * players; i++) {
        uint32_t end = t->ends[i / 2][i % 2];
        if (end)
            memcpy((char *)to + end - t->width, (const char *)from + end - t->width, t->width);
    }
}

#endif
