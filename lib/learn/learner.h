/* One run of the learning loop. Its folder holds
 *
 *     journal.txt, elo.svg    what has happened
 *     games/GENERATION.RANK   self-play data; that of descents ends in .trees
 *     latest.network          which plays those games, and learns from them
 *     best.network            the last one that passed a match
 *
 * Each is appended to or replaced whole, so a run may end at any instant. Times are in
 * microseconds; in a run on a count of nodes, each node is one. */
#ifndef LIB_LEARN_LEARNER_H
#define LIB_LEARN_LEARNER_H

#include "base/system.h"
#include "learn/descent.h"
#include "learn/journal.h"
#include "learn/trainer.h"

#define TREES_ENDING ".trees"

enum { SECOND = 1000000 };

typedef struct learner {
    trainer trainer; /* with the game and the memory */
    const bough_game *game;
    budget *memory;
    const void *start;
    bough_learning options;
    shape shape;

    file lock;
    journal journal;
    bough_network *latest; /* NULL before the first training */
    bough_network *best;   /* NULL while the untaught search is */

    uint64_t began, deadline;
    uint64_t earlier;             /* the time that other runs have had */
    uint64_t positions;           /* in the file that is being played into */
    uint64_t phase_end;           /* of the games or the match in progress */
    bough_status progress_status; /* what `on_progress` has asked for */
    double training_speed;        /* bytes of games in a microsecond; 0 until it is known */
    play_totals played;           /* lately */
    uint64_t nodes;               /* of all the other work */
    uint64_t trained;             /* positions that have been counted in them */
    bough_error *error;
} learner;

static inline uint64_t learner_now(const learner *l)
{
    return l->options.nodes ? l->nodes + l->played.nodes : bough_now();
}

/* What a step that reads the clock itself is given for a time. */
static inline uint64_t clock_time(const learner *l, uint64_t time, uint64_t never)
{
    return l->options.nodes ? never : time;
}

static inline uint64_t time_learned(const learner *l)
{
    return l->earlier + learner_now(l) - l->began;
}

static inline uint64_t time_left(const learner *l, uint64_t until)
{
    return until - min_u64(until, learner_now(l));
}

static inline uint32_t usual_plies(const learner *l)
{
    return (uint32_t)((l->played.plies + 40) / (l->played.games + 1)) + 1;
}

/* Tells `on_progress`, and returns whether the run is to end. `match` may be NULL. */
bool bough_learner_report(learner *l, const bough_match_result *match);

/* In folder.c. */

/* Makes the folder or takes it up again, with its networks. Other ranks only look. */
bough_status bough_folder_enter(learner *l);

/* For a rank that only plays: reads the journal and the latest network, as far as they are there.
 */
bough_status bough_folder_catch_up(learner *l);

bough_status bough_folder_path(const learner *l, const char *name, char path[LONGEST_PATH]);
bough_status bough_folder_save_network(learner *l, const bough_network *n, const char *name);
bough_status bough_folder_save_journal(learner *l);

/* In replay_buffer.c. Trains on the newest games, for about this long, and replaces the latest
 * network. */
bough_status bough_train_on_window(learner *l, uint64_t time);

/* In gate.c. Finds how the latest network is best searched with, tests it against the best one, and
 * rates the winner. It may need less than this time. */
bough_status bough_hold_matches(learner *l, uint64_t time);

/* A game with hints is one that someone has fitted to alpha-beta. */
static inline bool suits_only_alphabeta(const bough_game *game)
{
    return game->hints && is_classic(game);
}

#endif
