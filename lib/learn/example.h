/* What a stored game teaches: its quiet positions, with what became of them. */
#ifndef LIB_LEARN_EXAMPLE_H
#define LIB_LEARN_EXAMPLE_H

#include "learn/data.h"

#define NOT_SCORED (-1.0F) /* the search had no evaluation, and saw no end */

typedef struct example {
    int mover;
    float expected; /* the mover's points by the search, from 0 to 1, or NOT_SCORED */
    float points;   /* that the mover got */
    uint64_t planes[2][MAX_PLANES];
} example;

/* Returns false if memory runs out. */
typedef bool example_fn(void *user, const example *e);

/* Turns blocks into examples. */
typedef struct replayer {
    const bough_game *game;
    bool counts_only; /* the planes are not needed */
    void *state;      /* one block of memory, with the rest */
    char *start_text;
    bough_move *moves;
} replayer;

/* False if memory runs out. The memory is released through `state`. */
bool bough_replayer_create(replayer *r, const bough_game *game, budget *memory);

/* Each passes the examples in one block of its version to `use`. `source` names the file. */
bough_status bough_read_feature_lists(const replayer *r, const block *b, example_fn *use,
                                      void *user, bough_error *error);
bough_status bough_replay_whole_game(const replayer *r, const block *b, const char *source,
                                     example_fn *use, void *user, bough_error *error);

static inline bough_status read_examples(const replayer *r, const data_file *d, const block *b,
                                         example_fn *use, void *user, bough_error *error)
{
    return d->version == FEATURE_LISTS
               ? bough_read_feature_lists(r, b, use, user, error)
               : bough_replay_whole_game(r, b, d->file.path, use, user, error);
}

/* An example_fn that adds 1 to the uint64_t at `count`. */
static inline bool count_example(void *count, const example *e)
{
    (void)e;
    ++*(uint64_t *)count;
    return true;
}

/* Writes a block of version 1. */
typedef struct list_writer {
    block *block;
    budget *memory;
    size_t plane_count;
    example last;
} list_writer;

/* An example_fn for a list_writer. */
bool bough_add_feature_lists(void *writer, const example *e);

#endif
