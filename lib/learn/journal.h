/* What has happened in a learning folder, over all its runs. */
#ifndef LIB_LEARN_JOURNAL_H
#define LIB_LEARN_JOURNAL_H

#include "base/memory.h"

/* Elo over the fixed opponent. Version 1 has only a sum over matches, with no games or interval. */
typedef struct rating {
    int64_t elo, low, high;
    int64_t games;
} rating;

/* A match of the latest network against the best. */
typedef struct gate_match {
    int64_t generation, milliseconds;
    int64_t wins, draws, losses;
    int64_t kept; /* 1 if it became the best */
    rating best;  /* of the network that was the best afterwards */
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

static inline bool has_promoted(const journal *j)
{
    for (size_t i = 0; i < j->match_count; i++)
        if (matches_in(j)[i].kept)
            return true;
    return false;
}

static inline rating rating_of_best(const journal *j)
{
    return j->match_count ? matches_in(j)[j->match_count - 1].best : (rating){0};
}

bough_status bough_journal_add(journal *j, const gate_match *m, budget *memory, bough_error *error);
bough_status bough_journal_read(journal *j, const char *path, budget *memory, bough_error *error);
bough_status bough_journal_write(const journal *j, const char *path, budget *memory,
                                 bough_error *error);

/* In plot.c. Draws the Elo against the time, as SVG. */
bough_status bough_journal_plot(const journal *j, const char *path, budget *memory,
                                bough_error *error);

#endif
