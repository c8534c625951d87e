/* The one curve between a lead and the result to expect from it, from -1 to 1. It is the logistic
 * curve by which a lead of one scale wins three games in four. Unlike exp and log, the arithmetic
 * here gives the same result on every platform. */
#ifndef LIB_GAME_EXPECTED_H
#define LIB_GAME_EXPECTED_H

#include <math.h>

/* The odds of a win are (1 + lead * ODDS_STEP) to the power of 256. */
#define ODDS_STEP (1.10097 / 256)

/* `lead` is in scales. */
static inline double expected_of_lead(double lead)
{
    double size = lead < 0 ? -lead : lead;
    double odds = 1 + (size < 30 ? size : 30) * ODDS_STEP;
    for (int i = 0; i < 8; i++)
        odds *= odds;
    return (lead < 0 ? 1 - odds : odds - 1) / (odds + 1);
}

/* The inverse. A certain result gives a lead of about nine. */
static inline double lead_of_expected(double expected)
{
    double size = fabs(expected) < 0.9999 ? fabs(expected) : 0.9999;
    double odds = (1 + size) / (1 - size);
    for (int i = 0; i < 8; i++)
        odds = sqrt(odds);
    return (expected < 0 ? 1 - odds : odds - 1) / ODDS_STEP;
}

#endif
