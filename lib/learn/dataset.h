/* The files that a training reads. Their games are interleaved, so that every stretch of an epoch
 * has its share of each file, and the last one does not count for more than the rest. */
#ifndef LIB_LEARN_DATASET_H
#define LIB_LEARN_DATASET_H

#include "learn/example.h"

#include <bough/learn.h>

typedef struct dataset_file {
    data_file data;
    uint64_t games, games_read;
    uint64_t least_hash; /* of its first games, which a file with the same ones shares */
} dataset_file;

/* How a learning folder's files are read. All zero suits any others. */
typedef struct dataset_options {
    bool are_own; /* see data_file */
    bool skims;   /* it replays no game when it opens them, and takes no count of its positions */
    uint64_t deadline; /* after which it has no more games to give; 0 for none */
} dataset_options;

typedef struct dataset {
    const bough_training *options;
    dataset_options reading;
    budget *memory;
    replayer replayer;
    block block;
    dataset_file *files;
    dataset_file *open; /* only one at a time, since there may be thousands */

    uint64_t games, games_read;
    data_totals training;
    uint64_t digest; /* of all the games */
} dataset;

/* Reads every file once, to check and count it. The dataset is closed even after a failure. */
bough_status bough_dataset_open(dataset *d, const bough_game *game, const bough_training *options,
                                const dataset_options *reading, budget *memory, bough_error *error);
void bough_dataset_close(dataset *d);

bool bough_dataset_is_late(const dataset *d);

/* Begins an epoch. */
void bough_dataset_rewind(dataset *d);

/* Reads the next game, or returns BOUGH_END. Games that a file has gained since it was opened are
 * left out. One in sixteen is held out, to show whether a network has only memorised the rest. */
bough_status bough_dataset_next(dataset *d, bool *held_out, bough_error *error);

/* Passes the examples of that game to `use`. */
static inline bough_status dataset_examples(const dataset *d, example_fn *use, void *user,
                                            bough_error *error)
{
    return read_examples(&d->replayer, &d->open->data, &d->block, use, user, error);
}

#endif
