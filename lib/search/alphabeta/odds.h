/* What the selective search has measured about its own guesses, in a game that nobody has tuned it
 * for. Margins and counts of moves that suit one game can be far wrong elsewhere. So here pruning
 * must earn its place: the search counts how often a late move turns out best, and how often a
 * position that looks far from beta lands on its other side, and it prunes only where that is rare.
 * Until it has counted enough, and wherever ordering or evaluation say little, it prunes nothing.
 */
#ifndef LIB_SEARCH_ALPHABETA_ODDS_H
#define LIB_SEARCH_ALPHABETA_ODDS_H

#include "search/value.h"

enum {
    MEASURED_DEPTHS = 4, /* deeper nodes count with the last of these */
    WHOLE_LIST = 256,    /* a share of a node's moves is out of this */
    SHARE_BUCKETS = 18,
    MARGIN_BUCKETS = 44 /* on each side of beta */
};

/* How often something was tried, and how often it happened. */
typedef struct frequency {
    uint32_t trials, hits;
} frequency;

/* How late in a node's list, as a share of it, each treatment begins. */
typedef struct lateness {
    uint16_t reduced, pruned;
} lateness;

typedef struct odds {
    frequency late_moves[MEASURED_DEPTHS][SHARE_BUCKETS];      /* that raised alpha */
    frequency fail_highs[MEASURED_DEPTHS][2 * MARGIN_BUCKETS]; /* by the evaluation less beta */
    lateness lateness[MEASURED_DEPTHS];                        /* follows from `late_moves` */

    /* What each move has lately done to the evaluation, in ranks; 0 if it has not been seen. */
    int16_t *gains;
    uint32_t usual_gain; /* either way, in 256ths of the evaluation's units */
    /* History on what a move changes: on each byte of the state, and its new value. */
    int16_t *changes;
    int bits; /* of each player's gains, which have twice the room of the changes */
} odds;

/* Buckets are half an octave wide, so they need no scale. */
static inline int half_octave(uint32_t n)
{
    int octave = highest_bit(n + 2);
    return 2 * octave + (int)((n + 2) >> (octave - 1) & 1) - 2;
}

/* Old counts fade, since a game changes as it goes on. */
static inline void count_trial(frequency *f, uint32_t hits)
{
    enum { MEMORY = 4096 };
    f->hits += hits;
    if (++f->trials == MEMORY)
        *f = (frequency){MEMORY / 2, f->hits / 2};
}

static inline int depth_class(int depth)
{
    return min_int(depth, MEASURED_DEPTHS) - 1;
}

static inline frequency *fail_highs_at(odds *o, int depth, value margin)
{
    int bucket =
        min_int(half_octave((uint32_t)(margin < 0 ? -1 - margin : margin)), MARGIN_BUCKETS - 1);
    return &o->fail_highs[depth_class(depth)][margin < 0 ? bucket : MARGIN_BUCKETS + bucket];
}

static inline int16_t *gain_of(odds *o, int player, bough_move move)
{
    return &o->gains[2 * ((move + 1) * 0x9e3779b97f4a7c15 >> (64 - o->bits)) + (size_t)player];
}

/* It keeps the two tables, which are cleared elsewhere. */
void bough_odds_clear(odds *o);

/* Works out `lateness` again. */
void bough_odds_settle(odds *o);

/* Notes what a move did to its maker's evaluation. A win or a loss is the most that it can do. */
void bough_note_gain(odds *o, int player, bough_move move, value gain);

/* The mean history of the bytes in which two states differ. With a bonus, it also adjusts them. */
int bough_change_history(odds *o, int player, const void *before, const void *after, size_t size,
                         int bonus);

#endif
