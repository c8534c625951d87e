/* What UCI and Hub share: a loop that keeps reading commands while the engine searches, and exactly
 * one answer to every request for a move. */
#ifndef EXAMPLES_PROTOCOL_H
#define EXAMPLES_PROTOCOL_H

#include "common/inbox.h"
#include "common/references.h"

#include <bough/bough.h>

#include <pthread.h>

/* Room for a position of either game. */
typedef struct position {
    _Alignas(16) uint64_t words[20];
} position;

/* Returned by value, so that a call can stand in a printf. */
typedef struct label {
    char text[256];
} label;

typedef enum go_mode { GO_THINK, GO_PONDER, GO_INFINITE } go_mode;

typedef struct driver {
    /* Set by the protocol. The two printers get whole lines to themselves. */
    void (*print_progress)(const struct driver *d, const bough_line *line);
    void (*print_answer)(const struct driver *d, const bough_line *best);
    void (*print_error)(const char *message);
    urgency (*urgency_of)(const char *line);
    const char *sign_of_life;
    bough_engine_options options;
    reference_paths paths; /* they are opened with the next engine */
    bool hurries_at_end;   /* a timed search does not outlast the input */

    bool searching;
    go_mode mode;
    position root; /* of the running search */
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
} driver;

static inline bool has_limit(const bough_search *search)
{
    return search->depth || search->nodes || search->milliseconds || search->clock_ms;
}

/* A search that has scored no move yet, or a solver without a proof, has only a move to offer. */
static inline bool has_score(const driver *d, const bough_line *line)
{
    return line->proven || (line->depth > 0 && d->real_limits.algorithm != BOUGH_SOLVE);
}

/* Passes each line of standard input to `obey`, until that returns false or the input ends. The
 * line may be cut up. Returns the exit status. */
int drive(driver *d, bool (*obey)(void *user, char *line), void *user);

/* Print one line, and flush it. */
void driver_say(driver *d, const char *format, ...) BOUGH_PRINTF(2, 3);
void driver_complain(driver *d, const char *format, ...) BOUGH_PRINTF(2, 3);

/* Takes over a record of this game as the current position. One is needed before `drive`. */
void driver_set_record(driver *d, const bough_game *game, bough_record *record);

/* Makes the engine anew with these options, or complains and keeps the old one. */
void driver_set_options(driver *d, bough_engine_options options);

/* Sets one of the `paths`. To many GUIs, "<empty>" is no path. */
void driver_set_path(driver *d, char path[FILENAME_MAX], const char *value);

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
