/* The statistics of a match. */
#ifndef LIB_ARENA_ELO_H
#define LIB_ARENA_ELO_H

#include <bough/match.h>

enum { PAIR_OUTCOMES = 5 };

/* Fills in the score, the Elo and the sequential test. `pairs[h]` counts the pairs of games in
 * which the first side took h half points. */
void bough_rate_match(const uint32_t pairs[PAIR_OUTCOMES], double elo0, double elo1,
                      bough_match_result *result);

#endif
