/* What a stored game teaches: its quiet positions, with what became of them. A reward is a margin
 * where margins count, and otherwise from -1 to 1. */
#ifndef LIB_LEARN_EXAMPLE_H
#define LIB_LEARN_EXAMPLE_H

#include "learn/data.h"

#include <float.h>

#define NOT_SCORED FLT_MAX /* chance moved; or the search had no evaluation, and saw no end */

enum { MOST_SHARES = 6, WHOLE_SHARE = 255 };

/* What the search made of one ply. */
typedef struct annotation {
    int16_t score;
    bool explored;   /* another move was played than its best */
    int share_count; /* none: all goes to the move that was played */
    bough_move top_moves[MOST_SHARES];
    uint8_t shares[MOST_SHARES]; /* of the visits */
} annotation;

typedef struct example {
    int mover;
    float expected;                   /* the mover's reward by the search, or NOT_SCORED */
    float rewards[BOUGH_MAX_PLAYERS]; /* in the end */
    annotation annotation;

    /* Version 2 gives these, and they may be changed. */
    void *state;
    bough_move *moves; /* the legal ones, and then the one that led here */
    int count;         /* 0 at the end of a game */

    const uint64_t (*planes)[MAX_PLANES]; /* version 1 gives only these, for each player */
} example;

typedef bough_status example_fn(void *user, example *e, bough_error *error);

/* Turns blocks into examples. */
typedef struct replayer {
    const bough_game *game;
    const void *start; /* optional: for files that name their starts by how they differ from it */
    void *state;       /* one block of memory, with the rest */
    void *scratch_state;
    char *start_text;
    bough_move *moves;
    bool gives_endings; /* as examples too */
} replayer;

/* False if memory runs out. The memory is released through `state`. */
bool bough_replayer_create(replayer *r, const bough_game *game, const void *start, budget *memory);

/* Each passes the examples in one block of its version to `use`. `source` names the file. */
bough_status bough_read_feature_lists(const replayer *r, const block *b, const char *source,
                                      example_fn *use, void *user, bough_error *error);
bough_status bough_replay_whole_game(const replayer *r, const block *b, const char *source,
                                     example_fn *use, void *user, bough_error *error);

static inline bough_status read_examples(const replayer *r, const data_file *d, const block *b,
                                         example_fn *use, void *user, bough_error *error)
{
    return d->version == FEATURE_LISTS
               ? bough_read_feature_lists(r, b, d->file.path, use, user, error)
               : bough_replay_whole_game(r, b, d->file.path, use, user, error);
}

typedef struct data_totals {
    uint64_t positions;
    double squared_rewards; /* player 0's, summed over them */
} data_totals;

/* An example_fn that adds to a data_totals. */
static inline bough_status count_example(void *user, example *e, bough_error *error)
{
    data_totals *totals = user;
    (void)error;
    totals->positions++;
    totals->squared_rewards += (double)e->rewards[0] * e->rewards[0];
    return BOUGH_OK;
}

#endif
