/* What has happened in a learning folder, over all its runs. */
#ifndef LIB_LEARN_JOURNAL_H
#define LIB_LEARN_JOURNAL_H

#include "base/memory.h"

/* A match of the latest network against the best. */
typedef struct trial {
    int64_t generation, milliseconds;
    int64_t wins, draws, losses;
    int64_t elo;  /* over the untaught search, by the chain of matches that led here */
    int64_t kept; /* 1 if it became the best */
} trial;

typedef struct journal {
    int64_t rules; /* a hash that tells the game from others */
    int64_t generation, milliseconds, positions;
    buffer trials;
    size_t trial_count;
} journal;

static inline const trial *trials_in(const journal *j)
{
    return j->trials.data;
}

/* Of the best network. */
static inline int64_t elo_gained(const journal *j)
{
    for (size_t i = j->trial_count; i-- > 0;)
        if (trials_in(j)[i].kept)
            return trials_in(j)[i].elo;
    return 0;
}

bough_status bough_journal_add(journal *j, const trial *t, budget *memory, bough_error *error);
bough_status bough_journal_read(journal *j, const char *path, budget *memory, bough_error *error);
bough_status bough_journal_write(const journal *j, const char *path, budget *memory,
                                 bough_error *error);

/* In plot.c. Draws the Elo against the time, as SVG. */
bough_status bough_journal_plot(const journal *j, const char *path, budget *memory,
                                bough_error *error);

#endif
