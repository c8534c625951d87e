/* The inside of a driver, which UCI shares. */
#ifndef LIB_SHELL_DRIVER_H
#define LIB_SHELL_DRIVER_H

#include "shell/describe.h"
#include "shell/protocol/inbox.h"
#include "shell/protocol/references.h"

#include "shell/protocol/threads.h"

struct bough_driver {
    bough_protocol protocol;
    bough_engine_options options;
    reference_paths paths; /* they are opened with the next engine */
    int variant;
    uint64_t seed; /* varies the games of the lower levels, and the book's choices */

    bool searching;
    int mode;
    void *root; /* of the running search */
    inbox *inbox;
    bough_record *record;
    const bough_game *game; /* the record's */
    bough_engine *engine;
    references *references; /* the engine's */
    const bough_game *engine_game;
    bough_search real_limits; /* for after a ponder hit */
    uint64_t nodes_reported;

    pthread_mutex_t lock; /* guards the output, and these */
    bool holding;         /* the answer must wait for a stop or a ponder hit */
    bool answer_is_ready;
};

/* Makes the engine anew with these options, or complains and keeps the old one. */
void bough_driver_set_options(bough_driver *d, bough_engine_options options);

/* Prints the count of leaves after each move, and their sum, as Stockfish does. */
void bough_driver_perft(bough_driver *d, uint32_t depth);

#endif
