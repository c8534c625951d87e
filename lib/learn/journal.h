/* What has happened in a learning folder, over all its runs. */
#ifndef LIB_LEARN_JOURNAL_H
#define LIB_LEARN_JOURNAL_H

#include "base/memory.h"

/* A match of the latest network against the best. */
typedef struct gate_match {
    int64_t generation, milliseconds;
    int64_t wins, draws, losses;
    int64_t elo;  /* over the untaught search, by the chain of matches that led here */
    int64_t kept; /* 1 if it became the best */
} gate_match;

typedef struct journal {
    int64_t rules; /* a hash that tells the game from others */
    int64_t generation, milliseconds, positions;
    buffer matches;
    size_t match_count;
} journal;

static inline const gate_match *matches_in(const journal *j)
{
    return j->matches.data;
}

/* Of the best network. */
static inline int64_t elo_gained(const journal *j)
{
    for (size_t i = j->match_count; i-- > 0;)
        if (matches_in(j)[i].kept)
            return matches_in(j)[i].elo;
    return 0;
}

bough_status bough_journal_add(journal *j, const gate_match *t, budget *memory, bough_error *error);
bough_status bough_journal_read(journal *j, const char *path, budget *memory, bough_error *error);
bough_status bough_journal_write(const journal *j, const char *path, budget *memory,
                                 bough_error *error);

/* In plot.c. Draws the Elo against the time, as SVG. */
bough_status bough_journal_plot(const journal *j, const char *path, budget *memory,
                                bough_error *error);

#endif
