/* Lets a program speak to a GUI or a match runner. The shell has UCI for any game. A driver runs
 * any other protocol of lines: it keeps reading commands while the engine searches, and gives
 * exactly one answer to each request for a move. Use these calls from a command of a kit, and link
 * bough-shell. They need threads. See doc/shell.md. */
#ifndef BOUGH_PROTOCOL_H
#define BOUGH_PROTOCOL_H

#include <bough/bough.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Holds a conversation's position, engine and running search. */
typedef struct bough_driver bough_driver;

/* How a line of input is treated while a search is running. */
enum {
    BOUGH_LINE_WAITS = 0, /* the line waits its turn */
    BOUGH_LINE_PINGS = 1, /* the driver answers at once with the protocol's `pong` */
    BOUGH_LINE_STOPS = 2, /* the search ends at once */
    BOUGH_LINE_QUITS = 3  /* the search ends at once, and so does the conversation */
};

/* When the answer to a search is given. */
enum {
    BOUGH_GO_THINK = 0,   /* as soon as the search ends */
    BOUGH_GO_PONDER = 1,  /* after a ponder hit, which also starts the clock, or after a stop */
    BOUGH_GO_INFINITE = 2 /* after a stop */
};

/* Describes a protocol. Each printer writes whole lines to standard output, which no other thread
 * uses meanwhile. `root` is the state that the search began from. */
typedef struct bough_protocol {
    uint32_t size;
    uint32_t hurries_at_end; /* 1 if a timed search is cut short when the input ends */
    void *user;
    const char *pong; /* the answer to a ping */
    /* Returns one of the BOUGH_LINE_ values. It is called on the thread that reads the input. */
    int (*urgency_of)(const char *line);
    /* Carries out one line, which it may change. */
    void (*obey)(void *user, bough_driver *driver, char *line);
    /* `has_score` is 0 while the search has only a move to offer. */
    void (*print_progress)(void *user, const void *root, const bough_line *line, int has_score);
    void (*print_answer)(void *user, const void *root, const bough_line *best);
    void (*print_error)(const char *message);
} bough_protocol;

/* Obeys each line of standard input, starting from the state `start`, until a line quits or the
 * input ends. Returns the exit status. */
BOUGH_API int bough_drive(const bough_protocol *protocol, const void *start);

/* Prints one line. */
BOUGH_API void bough_driver_say(bough_driver *driver, const char *format, ...) BOUGH_PRINTF(2, 3);

/* Passes a message to the protocol's `print_error`. */
BOUGH_API void bough_driver_complain(bough_driver *driver, const char *format, ...)
    BOUGH_PRINTF(2, 3);

/* Makes the record's position the current one. The driver takes the record over. */
BOUGH_API void bough_driver_set_record(bough_driver *driver, bough_record *record);

/* Chooses the kit's variant in which UCI reads later positions. */
BOUGH_API void bough_driver_set_variant(bough_driver *driver, int variant);

/* Makes the engine anew with so many threads, and so large a table; 0 leaves either as it is. On
 * failure it complains, and keeps the old engine. */
BOUGH_API void bough_driver_resize(bough_driver *driver, uint32_t threads, uint64_t table_bytes);

/* Names the database's folder and the book's file for later searches. NULL leaves either as it is,
 * and "" or "<empty>" means none. */
BOUGH_API void bough_driver_set_files(bough_driver *driver, const char *database, const char *book);

/* Ends any search, and adds endgame tables that are asked after the database; NULL takes them away.
 * `probe_root` is called with the root before each search, while no other search runs. */
BOUGH_API void bough_driver_set_tables(bough_driver *driver, bough_probe_fn probe,
                                       void (*probe_root)(const void *root));

/* Makes the engine if there is none, so that the first search loses no time on that. */
BOUGH_API void bough_driver_prepare(bough_driver *driver);

/* Makes the engine forget its earlier searches, and changes the seed of its choices. */
BOUGH_API void bough_driver_new_game(bough_driver *driver);

/* Starts a search of the current position. `mode` is one of the BOUGH_GO_ values; a search that has
 * no limit is infinite. The driver sets the search's callbacks, and its seed if there is a book or
 * a lower level. */
BOUGH_API void bough_driver_go(bough_driver *driver, const bough_search *search, int mode);

/* Turns a pondering search into an ordinary one. */
BOUGH_API void bough_driver_ponder_hit(bough_driver *driver);

/* Ends any search, and returns when its answer has been given. */
BOUGH_API void bough_driver_stop(bough_driver *driver);

/* An option that a game adds to UCI's. */
typedef struct bough_uci_option {
    const char *name; /* as `setoption` names it */
    const char *type; /* as UCI lists it, such as "check default false" */
    void (*set)(bough_driver *driver, const char *value); /* is called with each new value */
} bough_uci_option;

/* What a kit may add to UCI. Every field but `size` is optional. */
typedef struct bough_uci {
    uint32_t size;
    uint32_t reserved;
    const bough_uci_option *options; /* ending with a NULL name */
    /* Hands the turn over for the move "0000" and returns 1, or returns 0 to refuse it. */
    int (*null_move)(void *state);
    /* The mover's chance of a win, from 0 to 1, with this score. It adds the option UCI_ShowWDL. */
    double (*win_chance)(const void *state, bough_score score);
} bough_uci;

/* Speaks UCI, as the command `uci` does. Name it in the kit's `protocol`, and the program speaks
 * UCI when it is started without a command or a terminal. */
BOUGH_API int bough_run_uci(bough_record *start, char **operands);

#ifdef __cplusplus
}
#endif
#endif
