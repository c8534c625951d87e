/* The statistics of a match. */
#ifndef LIB_ARENA_ELO_H
#define LIB_ARENA_ELO_H

#include <bough/match.h>

enum { MOST_HALF_POINTS = 2 * BOUGH_MAX_PLAYERS * (BOUGH_MAX_PLAYERS - 1) };

typedef struct match_totals {
    int at_stake;                          /* half points in a round */
    uint32_t rounds[MOST_HALF_POINTS + 1]; /* by how many of them the first side took */
    uint32_t distinct;                     /* rounds; only these are evidence */
} match_totals;

/* Fills in the score, the Elo and the sequential test. */
void bough_rate_match(const match_totals *t, double elo0, double elo1, bough_match_result *result);

#endif
