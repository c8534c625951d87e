/* Any game can teach itself: it plays, trains a small network on its games, and searches with that.
 * bough_learn does it all; bough_play_self and bough_train are its steps. See doc/learning.md. */
#ifndef BOUGH_LEARN_H
#define BOUGH_LEARN_H

#include <bough/match.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Each of these two functions loads a network for `game`, which the caller destroys after every
 * engine that uses it. The bytes are copied. A damaged network, or another game's, gives
 * BOUGH_ERROR_INPUT. A network never changes, so any number of engines and threads may share one.
 */
BOUGH_API bough_status bough_network_from_memory(const bough_game *game, const void *bytes,
                                                 size_t size, const bough_allocator *allocator,
                                                 bough_network **network, bough_error *error);
BOUGH_API bough_status bough_network_from_file(const bough_game *game, const char *path,
                                               const bough_allocator *allocator,
                                               bough_network **network, bough_error *error);
BOUGH_API void bough_network_destroy(bough_network *network);

/* Writes the network's score of a position, for `player`, without any search. */
BOUGH_API bough_status bough_network_evaluate(const bough_network *network, const bough_game *game,
                                              const void *state, int player, bough_score *score,
                                              bough_error *error);

/* How far learning, self-play or training has come. */
typedef struct bough_learning_progress {
    uint32_t size;
    uint32_t epoch;       /* that has just ended; 0 within one, and in self-play */
    uint64_t positions;   /* in the file or the folder; or trained on in this run */
    double fraction;      /* of this run's work that is done */
    double training_loss; /* at the end of an epoch: mean squared errors in expected points */
    double held_out_loss; /* the same, in games that were not trained on */
    /* The rest is bough_learn's, and counts over all runs in its folder. */
    uint64_t generation; /* how often the network has been trained */
    double seconds;
    double elo; /* of the best network, over the fixed opponent; 0 before there is one */
    const bough_match_result *match; /* if one against the best network has just ended */
    uint32_t kept;                   /* 1 if that match gave a new best network */
    uint32_t reserved;
    uint64_t rated_games;     /* that `elo` was measured in; 0 if it has not been */
    double elo_low, elo_high; /* its 95% interval */
} bough_learning_progress;

/* Called by one thread at a time. A positive return ends the run with BOUGH_OK, and it can be
 * continued. */
typedef int (*bough_learning_fn)(void *user, const bough_learning_progress *progress);

/* The options of bough_learn. */
typedef struct bough_learning {
    uint32_t size;
    uint32_t threads;   /* default 1, at most BOUGH_MAX_THREADS */
    const char *folder; /* made if it is not there */
    double seconds;     /* for this run, on the clock; default 60 */
    uint64_t seed;      /* varies the random choices */
    uint32_t hidden;    /* units: a multiple of 32, up to 1024; default the folder's, or 64 */
    uint32_t max_plies; /* a game is cut short there; default 1000, and 20,000 for a lone player */
    uint64_t rank;      /* of this process, among those that share the folder; only 0 trains */
    bough_learning_fn on_progress; /* optional */
    bough_note_fn on_note;
    void *user;
    const bough_allocator *allocator; /* must be thread-safe if `threads` is above 1 */

    /* In place of `seconds`: the run ends after about this many nodes, never reads the clock, and
     * repeats exactly. It needs one thread. */
    uint64_t nodes;
    /* The fixed opponent that the Elo is measured against, which gets `user`. By default it is the
     * untaught search, with the game's own evaluation. */
    bough_choose_fn opponent;
} bough_learning;

/* Plays games from `start`, trains on them, and leaves `folder`/best.network, which is replaced
 * only by a network that passes a sequential test against it. Until one has passed against the
 * untaught search, that file is empty of knowledge, engines ignore it, and `on_note` says so. A
 * later call goes on where this one ended, however it ended. Another game's folder gives
 * BOUGH_ERROR_INPUT, and one in use BOUGH_ERROR_SYSTEM. */
BOUGH_API bough_status bough_learn(const bough_game *game, const void *start,
                                   const bough_learning *options, bough_error *error);

/* The options of bough_play_self. */
typedef struct bough_selfplay {
    uint32_t size;
    uint32_t threads;      /* default 1, at most BOUGH_MAX_THREADS */
    const char *path;      /* an existing file is continued */
    uint64_t positions;    /* quiet positions that the file should hold; default 1,000,000 */
    uint64_t nodes;        /* at most, for each move; default 3,000 */
    uint64_t seed;         /* varies the random choices */
    uint32_t random_plies; /* that open each game; default 8, and every other game has one more */
    uint32_t max_plies;    /* a longer game is a draw; default 400 */
    const bough_engine_options *engine; /* optional: the network and evaluation to search with */
    bough_learning_fn on_progress;      /* optional */
    void *user;
    const bough_allocator *allocator; /* must be thread-safe if `threads` is above 1 */
    uint64_t reserved;
    bough_note_fn on_note;
} bough_selfplay;

/* Plays games from `start`, and appends each to a file as it ends. A file that
 * cannot be written, or that another run is writing, gives BOUGH_ERROR_SYSTEM. */
BOUGH_API bough_status bough_play_self(const bough_game *game, const void *start,
                                       const bough_selfplay *options, bough_error *error);

/* The options of bough_train. */
typedef struct bough_training {
    uint32_t size;
    uint32_t threads;        /* default 1, at most BOUGH_MAX_THREADS */
    const char *const *data; /* the paths of self-play files */
    uint32_t data_count;     /* of `data` */
    uint32_t hidden;         /* units for each player: a multiple of 32, up to 1024; default 128 */
    const char *path;        /* of the network, which is written after each epoch */
    uint32_t epochs;         /* default 10 */
    uint32_t result_percent; /* the result's share of a target, against the score's; default 10 */
    uint64_t rate_percent;   /* of the usual learning rate, up to 1000; default 100 */
    uint64_t seed;           /* varies the random choices */
    const bough_network *network; /* to go on from, with its `hidden` or more; default random */
    uint64_t buffer_bytes; /* for the positions that are shuffled together; default 256 MiB */
    bough_learning_fn on_progress; /* optional */
    void *user;
    const bough_allocator *allocator;
    uint64_t reserved;
    bough_note_fn on_note;
    const void *start; /* the games' start; needed only if a state holds a pointer */
} bough_training;

/* Trains a network. Until the last epoch it keeps a checkpoint at `path` + ".checkpoint", from
 * which a call with the same data, `network` and settings goes on. A run that is ended in its first
 * epoch writes nothing. Callbacks run on this thread only. */
BOUGH_API bough_status bough_train(const bough_game *game, const bough_training *options,
                                   bough_error *error);

#ifdef __cplusplus
}
#endif
#endif
