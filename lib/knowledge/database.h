/* The inside of a database, or tablebase. It has one of five sources. */
#ifndef LIB_KNOWLEDGE_DATABASE_H
#define LIB_KNOWLEDGE_DATABASE_H

#include "base/threads.h"
#include "knowledge/slices.h"
#include "knowledge/state_graph.h"
#include "knowledge/strategy.h"

/* How far a database has been checked against the rules. */
typedef struct spot_check {
    ATOMIC(bool) has_passed;
    mutex lock; /* guards the rest */
    void *state, *child, *sample;
    bough_move *moves;
    uint32_t *weights;
    uint64_t seed;
    int games, positions;
    int random_plies, aimless_plies; /* that the game in progress has left */
    bool is_in_a_game;
} spot_check;

struct bough_database {
    bough_game game;
    budget memory;

    catalogue catalogue;            /* if the game has a numbering */
    database_file whole_game;       /* if not */
    spot_check *check;              /* of either */
    database_file strategy;         /* in place of both, if the game has secrets */
    const state_graph *state_graph; /* that was never a file */
    bough_probe_fn probe;
    void *user;
};

/* As bough_database_open, but the folder may be empty. */
bough_status bough_database_of_folder(const bough_game *game, const char *folder, budget *memory,
                                      bough_database **database, bough_error *error);

/* Opens one more file. */
bough_status bough_database_add(bough_database *d, const char *path, bough_error *error);

/* As bough_database_probe, for a whole entry. */
bough_status bough_database_find(const bough_database *d, const void *state, bough_entry *entry,
                                 bough_error *error);

/* A state graph tells states apart by their counters too. */
static inline bool database_sees_counters(const bough_database *d)
{
    return d->state_graph || d->whole_game.path;
}

/* At least how many plies must pass before a count that the database leaves out could draw. */
static inline uint32_t database_plies_to_draw(const bough_database *d, rules *r, const void *state)
{
    return database_sees_counters(d) ? UINT32_MAX
                                     : bough_plies_to_draw(r, d->game.user, state, UINT32_MAX);
}

/* In spot_check.c. */

/* Takes the memory, which is released through `check`. False if there is none. */
bool bough_spot_check_create(bough_database *d);

/* Checks the files of a game with a numbering, which can set positions up by itself. */
bough_status bough_check_slices(const bough_database *d, bough_error *error);

/* The file of a whole game holds no states, so it can be checked only once a caller brings one. */
static inline bool awaits_spot_check(const bough_database *d)
{
    return d->whole_game.path && !load_acquire(&d->check->has_passed);
}

/* Checks such a file from a state that it has. A disagreement is a failure of the rules. If a limit
 * stops them, the next call goes on from there. */
void bough_spot_check(const bough_database *d, rules *r, const void *state);

/* The fingerprint for the file of a slice, or if that is NULL, of the whole game from `start`. */
bough_status bough_database_fingerprint(const bough_database *d, const slice *s, const void *start,
                                        uint64_t *fingerprint, bough_error *error);

#endif
