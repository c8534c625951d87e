/* The files that a training reads. Their games are interleaved, so that every stretch of an epoch
 * has its share of each file, and the last one does not count for more than the rest. */
#ifndef LIB_LEARN_SHELF_H
#define LIB_LEARN_SHELF_H

#include "learn/example.h"

#include <bough/learn.h>

typedef struct volume {
    data_file data;
    uint64_t games, games_read;
} volume;

typedef struct shelf {
    const bough_training *options;
    budget *memory;
    replayer replayer;
    block block;
    volume *volumes;
    volume *open; /* only one at a time, since there may be thousands */

    uint64_t games, games_read;
    census training;
    uint64_t digest; /* of all the games */
} shelf;

/* Reads every file once, to check and count it; if it `skims`, it replays no game and takes no
 * census. The shelf is closed even after a failure. */
bough_status bough_shelf_open(shelf *s, const bough_game *game, const bough_training *options,
                              bool skims, budget *memory, bough_error *error);
void bough_shelf_close(shelf *s);

/* Begins an epoch. */
void bough_shelf_rewind(shelf *s);

/* Reads the next game, or returns BOUGH_END. Games that a file has gained since it was opened are
 * left out. One in sixteen is held out, to show whether a network has only memorised the rest. */
bough_status bough_shelf_next(shelf *s, bool *held_out, bough_error *error);

/* Passes the examples of that game to `use`. */
static inline bough_status shelf_examples(const shelf *s, example_fn *use, void *user,
                                          bough_error *error)
{
    return read_examples(&s->replayer, &s->open->data, &s->block, use, user, error);
}

#endif
