#include "search/alphabeta/odds.h"

#include "base/bytes.h"
#include "base/tuning.h"
#include "search/alphabeta/history.h"

#include <stdlib.h>

/* A hit counts by its move's place in the list. So a bucket's mean is the chance that a node would
 * be surprised if it went on about twice as far. Below these chances, in thousandths, moves are: */
TUNABLE(REDUCED_BELOW, 120);
TUNABLE(PRUNED_BELOW, 50); /* divided by the depth */
TUNABLE(PRUNED_DEPTH, 2);

TUNABLE(RANK_OF_USUAL_GAIN, 6000);
TUNABLE(GAIN_MEMORY, 2); /* positions that a move's gain goes back over */

enum { MOST_CHANGES_COUNTED = 8 };

void bough_odds_clear(odds *o)
{
    *o = (odds){.gains = o->gains, .changes = o->changes, .bits = o->bits};
    bough_odds_settle(o);
}

/* The first share from which the chance stays low, for two buckets on end. Each bucket starts with
 * one hit, so that it takes evidence to get there. */
static uint16_t first_share_below(const frequency *buckets, int permille)
{
    for (uint32_t share = 1; share < WHOLE_LIST; share++) {
        const frequency *f = &buckets[half_octave(share)];
        if (f->trials &&
            (uint64_t)(f->hits + 4) * 1000 < (uint64_t)f->trials * (uint64_t)permille &&
            (uint64_t)f[1].hits * 1000 <= (uint64_t)f[1].trials * (uint64_t)permille * 2)
            return (uint16_t)share;
    }
    return WHOLE_LIST;
}

void bough_odds_settle(odds *o)
{
    for (int depth = 1; depth <= MEASURED_DEPTHS; depth++) {
        const frequency *buckets = o->late_moves[depth - 1];
        o->lateness[depth - 1] = (lateness){
            first_share_below(buckets, REDUCED_BELOW),
            first_share_below(buckets, depth <= PRUNED_DEPTH ? PRUNED_BELOW / depth : 0)};
    }
}

void bough_note_gain(odds *o, int player, bough_move move, value gain)
{
    int16_t *kept = gain_of(o, player, move);
    if (is_decisive(gain)) {
        *kept = gain > 0 ? INT16_MAX : -INT16_MAX;
        return;
    }
    int64_t size = (int64_t)abs(gain) * 256;
    o->usual_gain = (uint32_t)(o->usual_gain ? o->usual_gain + (size - o->usual_gain) / 128 : size);
    /* The rank grows ever more slowly, and stays below that of a win. */
    int64_t bend = (int64_t)o->usual_gain * (INT16_MAX - RANK_OF_USUAL_GAIN) / RANK_OF_USUAL_GAIN;
    int rank = (int)((int64_t)gain * 256 * INT16_MAX / (size + bend + 1));
    *kept = (int16_t)((*kept ? *kept + (rank - *kept) / GAIN_MEMORY : rank) | 1);
}

int bough_change_history(odds *o, int player, const void *before, const void *after, size_t size,
                         int bonus)
{
    const unsigned char *was = before;
    const unsigned char *is = after;
    int total = 0;
    int count = 0;
    for (size_t at = 0; at < size && count < MOST_CHANGES_COUNTED; at += 8)
        for (uint64_t differs = differing_bits(was + at, is + at, size - at); differs;) {
            size_t bit = (size_t)lowest_bit(differs) & 56;
            size_t byte = at + bit / 8;
            differs &= ~((uint64_t)0xff << bit);
            uint32_t change = (uint32_t)(byte << 16 | (size_t)was[byte] << 8 | is[byte]);
            int16_t *kept =
                &o->changes[2 * (change * 0x9e3779b1U >> (33 - o->bits)) + (uint32_t)player];
            history_adjust(kept, bonus);
            total += *kept;
            count++;
        }
    return total / max_int(count, 1);
}
