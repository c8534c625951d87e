/* Finds the tally of a game of dice in which margins count, from how random games end. */
#ifndef LIB_LEARN_TALLY_FINDER_H
#define LIB_LEARN_TALLY_FINDER_H

#include "base/memory.h"
#include "game/rules.h"
#include "network/tally.h"

/* Its width is 0 if there is none, or if `r` stops first. */
bough_status bough_find_tally(rules *r, const void *start, tally *found, budget *memory,
                              bough_error *error);

#endif
