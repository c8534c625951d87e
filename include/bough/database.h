/* A database holds the result of best play for every position of an ending, or of a whole small
 * game. For a small game with secrets it holds a mixed strategy instead. An engine uses the one in
 * its options. See doc/databases.md. */
#ifndef BOUGH_DATABASE_H
#define BOUGH_DATABASE_H

#include <bough/engine.h>

#ifdef __cplusplus
extern "C" {
#endif

enum { BOUGH_MAX_SLICE_PIECES = 64 };

/* Positions that are numbered together and share a file, such as those with the same material. */
typedef struct bough_slice {
    uint32_t id;     /* of the game's choosing, from 1 to INT32_MAX */
    uint32_t pieces; /* set by the library */
    uint64_t count;  /* of its numbers, some of which may be no position */
    char name[32];   /* letters, digits and '-' */
} bough_slice;

/* How a game of two, without luck or margins, numbers its endings. Positions that are equal for
 * their movers may share a number, such as mirror images or those with the colours swapped. Stored
 * files depend on the names and the numbers. The callbacks get the game's `user`, on any thread. */
typedef struct bough_numbering {
    uint32_t size;
    uint32_t reserved;
    /* Writes at most `capacity` of the slices with exactly so many pieces, and returns how many
     * exist. Asked of 0 to BOUGH_MAX_SLICE_PIECES. */
    int (*slices)(void *user, int pieces, bough_slice *out, int capacity);
    /* The id of a state's slice, or 0 if it has none. Searches ask this at every node. A move from
     * a numbered position must lead to another, or end the game. */
    int (*slice_of)(void *user, const void *state);
    /* Returns the number of a state that has a slice. The counters of draw rules make no
     * difference. */
    uint64_t (*number_of)(void *user, const void *state);
    /* Fills `state`, with those counters at zero, and returns how many positions it stands for, up
     * to 255; or returns 0 if the number is no position. */
    int (*set_up)(void *user, uint32_t slice, uint64_t number, void *state);
    /* Optional: returns a lower bound on the plies that must pass before `over` could draw by a
     * count. By default the bound follows from `claim_plies`. */
    int (*plies_to_draw)(void *user, const void *state);
} bough_numbering;

/* What a database knows of a position. It leaves out repetition and the counts of draw rules. */
typedef struct bough_entry {
    uint32_t size;
    uint32_t verdict;  /* for the mover; undecided with chance, or with more than two players */
    uint32_t distance; /* plies of best play to a win or a loss */
    /* This is 1 if the distance is only to the next move that cannot be taken back. The verdict
     * then allows for the counts. */
    uint32_t is_partial;
    double expected[BOUGH_MAX_PLAYERS]; /* each one's result: from -1 to 1, unless margins count */
} bough_entry;

/* Opens the files in a folder, and checks them against the rules by sampling. The caller destroys
 * the database after every engine that uses it; any number of threads may share it. A file that is
 * truncated, or is another game's, gives BOUGH_ERROR_INPUT. So does damage, to the call that first
 * reads it. */
BOUGH_API bough_status bough_database_open(const bough_game *game, const char *folder,
                                           const bough_allocator *allocator,
                                           bough_database **database, bough_error *error);

/* Fills in all of the entry but `expected` and returns 1, or returns 0 for a position that it does
 * not know. It is called on all threads at once. */
typedef int (*bough_probe_fn)(void *user, const void *state, bough_entry *entry);

/* Makes a database of the caller's own tables, for a game of two without luck or margins. */
BOUGH_API bough_status bough_database_from_probe(const bough_game *game, bough_probe_fn probe,
                                                 void *user, const bough_allocator *allocator,
                                                 bough_database **database, bough_error *error);
BOUGH_API void bough_database_destroy(bough_database *database);

/* Returns BOUGH_END if the database does not have the position. A strategy has none: an engine
 * plays it, and its lines show it. */
BOUGH_API bough_status bough_database_probe(const bough_database *database, const void *state,
                                            bough_entry *entry, bough_error *error);

/* bough_database_progress.event */
enum {
    BOUGH_DATABASE_FORECAST = 0, /* of what is still to be built; only with a numbering */
    BOUGH_DATABASE_WORKING = 1,
    BOUGH_DATABASE_SLICE = 2 /* is in the folder, from this run or an earlier one */
};

/* What the builder of a database reports. */
typedef struct bough_database_progress {
    uint32_t size;
    uint32_t event;    /* what has happened */
    const char *slice; /* its name; "all" or "strategy" without a numbering; NULL in the forecast */
    double fraction;   /* of this run's work that is done; negative if that is not known */
    double seconds;    /* of the forecast, or that the slice took along with its partners */
    uint64_t positions, bytes;    /* of the slice, or in the forecast of all */
    uint64_t memory;              /* of the forecast: bytes that the fastest method needs */
    uint64_t wins, losses, draws; /* of a slice, for the mover; with luck, by what they expect */
    uint32_t longest_win;         /* plies */
    uint32_t reserved;
    /* The rest is of the slice "strategy", whose positions are information sets. */
    uint64_t reserved2;
    double value;          /* that player 0 expects, as in a bough_entry */
    double exploitability; /* what a best reply gains over that, as the mean of the two seats */
} bough_database_progress;

/* The options of bough_build_database. */
typedef struct bough_database_options {
    uint32_t size;
    uint32_t threads;   /* default 1, at most BOUGH_MAX_THREADS */
    const char *folder; /* made if it is not there */
    /* With a numbering, one of these is needed: every slice of up to so many pieces, or the one of
     * this name. Those that they lead to are built too. */
    uint32_t pieces;
    uint32_t reserved;
    const char *slice;
    uint64_t memory_limit; /* bytes; default 4 GiB */
    /* Called by one thread at a time. A positive return ends the run with BOUGH_OK. */
    int (*on_progress)(void *user, const bough_database_progress *progress);
    void *user;
    const bough_allocator *allocator;
} bough_database_options;

/* Builds the slices that the folder lacks, so a call keeps those that an earlier one finished. A
 * game without a numbering is one slice: it gets every state that can be reached from `start`,
 * which a game with a numbering may leave NULL. A game of two with `redeal` or `secret_plies` gets
 * a strategy for every deal of `start`, by counterfactual regret minimisation. */
BOUGH_API bough_status bough_build_database(const bough_game *game, const void *start,
                                            const bough_database_options *options,
                                            bough_error *error);

/* Checks every entry in the folder against those that its moves lead to. The first wrong one gives
 * BOUGH_ERROR_INPUT. It ignores `pieces` and `slice`. */
BOUGH_API bough_status bough_verify_database(const bough_game *game, const void *start,
                                             const bough_database_options *options,
                                             bough_error *error);

#ifdef __cplusplus
}
#endif
#endif
