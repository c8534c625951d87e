/* What the engine, matches and the shell all need to know about levels. */
#ifndef LIB_ENGINE_LEVEL_H
#define LIB_ENGINE_LEVEL_H

#include <bough/engine.h>
#include <stdbool.h>

/* Whether the search plays below full strength. The exact algorithms never do. */
static inline bool is_weakened(const bough_search *s)
{
    return (s->elo ? s->elo < BOUGH_MAX_ELO : s->level && s->level < BOUGH_MAX_LEVEL) &&
           (s->algorithm == BOUGH_SELECTIVE || s->algorithm == BOUGH_MONTE_CARLO);
}

#endif
