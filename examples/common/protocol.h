/* What UCI and Hub share: a loop that keeps reading commands while the engine searches, and exactly
 * one answer to every request for a move. */
#ifndef EXAMPLES_PROTOCOL_H
#define EXAMPLES_PROTOCOL_H

#include "common/describe.h"
#include "common/inbox.h"

#include <pthread.h>

typedef enum go_mode { GO_THINK, GO_PONDER, GO_INFINITE } go_mode;

typedef struct driver {
    /* Set by the protocol. The two printers get whole lines to themselves. */
    void (*print_progress)(const struct driver *d, const bough_line *line);
    void (*print_answer)(const struct driver *d, const bough_line *best);
    void (*print_error)(const char *message);
    urgency (*urgency_of)(const char *line);
    const char *sign_of_life;
    bool hurries_at_end; /* a timed search does not outlast the input */
    bough_engine_options options;

    inbox *inbox;
    go_mode mode;
    bough_record *record;
    position root; /* of the running search */
    bough_engine *engine;
    const bough_game *engine_game;
    bough_search real_limits; /* for after a ponder hit */
    bool searching;
    uint64_t nodes_reported;

    pthread_mutex_t lock; /* guards the output, and these */
    bool holding;         /* the answer must wait for a stop or a ponder hit */
    bool answer_is_ready;
} driver;

/* Passes each line of standard input to `obey`, until that returns false or the input ends. The
 * line may be cut up. Returns the exit status. */
int drive(driver *d, bool (*obey)(void *user, char *line), void *user);

/* Print one line, and flush it. */
void driver_say(driver *d, const char *format, ...) BOUGH_PRINTF(2, 3);
void driver_complain(driver *d, const char *format, ...) BOUGH_PRINTF(2, 3);

/* Takes over a record as the current position. */
void driver_set_record(driver *d, bough_record *record);

/* Makes the engine anew with these options, or complains and keeps the old one. */
void driver_set_options(driver *d, bough_engine_options options);

/* Makes the engine if there is none, so that the first search need not. */
void driver_prepare(driver *d);
void driver_new_game(driver *d);

void driver_go(driver *d, bough_search search, go_mode mode);
void driver_ponder_hit(driver *d);

/* Prints the count of leaves after each move, and their sum, as Stockfish does. */
void driver_perft(driver *d, uint32_t depth);

/* Returns when the answer has been given. */
void driver_stop(driver *d);

#endif
