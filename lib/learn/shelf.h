/* The files that a training reads. Their games are interleaved, so that every stretch of an epoch
 * has its share of each file, and the last one does not count for more than the rest. */
#ifndef LIB_LEARN_SHELF_H
#define LIB_LEARN_SHELF_H

#include "learn/example.h"

#include <bough/learn.h>

typedef struct volume {
    data_file data;
    uint64_t games, games_read;
    uint64_t least_hash; /* of its first games, which a file with the same ones shares */
} volume;

/* How a learning folder's files are read. All zero suits any others. */
typedef struct shelf_manner {
    bool are_own;      /* see data_file */
    bool skims;        /* it replays no game when it opens them, and takes no census */
    uint64_t deadline; /* after which it has no more games to give; 0 for none */
} shelf_manner;

typedef struct shelf {
    const bough_training *options;
    shelf_manner manner;
    budget *memory;
    replayer replayer;
    block block;
    volume *volumes;
    volume *open; /* only one at a time, since there may be thousands */

    uint64_t games, games_read;
    census training;
    uint64_t digest; /* of all the games */
} shelf;

/* Reads every file once, to check and count it. The shelf is closed even after a failure. */
bough_status bough_shelf_open(shelf *s, const bough_game *game, const bough_training *options,
                              const shelf_manner *manner, budget *memory, bough_error *error);
void bough_shelf_close(shelf *s);

bool bough_shelf_is_late(const shelf *s);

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
