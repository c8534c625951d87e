/* The book and the endgame tables that a protocol's options name. */
#ifndef LIB_SHELL_REFERENCES_H
#define LIB_SHELL_REFERENCES_H

#include "shell/console.h"

#include <bough/bough.h>

/* An empty path is none. */
typedef struct reference_paths {
    char database[FILENAME_MAX], book[FILENAME_MAX];
    bough_probe_fn other_tables; /* for what the database does not have */
    void (*prepare_other_tables)(const void *root);
} reference_paths;

typedef struct references references;

/* What cannot be opened is complained of, and left out. So is damage, when a search finds it. */
references *bough_references_open(const reference_paths *paths, const bough_game *game,
                                  bough_note_fn complain, void *user,
                                  bough_engine_options *options);

/* After the engine that was made with those options. Accepts NULL. */
void bough_references_close(references *r);

#endif
