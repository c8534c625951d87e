/* The inside of a database. It has one of four sources. */
#ifndef LIB_KNOWLEDGE_DATABASE_H
#define LIB_KNOWLEDGE_DATABASE_H

#include "knowledge/atlas.h"
#include "knowledge/slices.h"

struct bough_database {
    bough_game game;
    budget memory;

    catalogue catalogue; /* if the game has a numbering */
    volume whole_game;   /* if not */
    const atlas *atlas;  /* that was never a file */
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

/* At least how many plies must pass before a count that the database leaves out could draw. */
bough_status bough_plies_to_draw(const bough_database *d, const void *state, uint32_t *plies,
                                 bough_error *error);

#endif
