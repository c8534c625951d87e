/* Positions as the trainer studies them: their features, and what to say of them. */
#ifndef LIB_LEARN_SAMPLES_H
#define LIB_LEARN_SAMPLES_H

#include "learn/dataset.h"
#include "learn/model.h"

/* Samples waiting to be studied, end to end, and room for a pointer to each. */
typedef struct sample_buffer {
    buffer samples, order;
    size_t size, count;
} sample_buffer;

typedef struct sampler {
    const bough_game *game;
    model *model; /* which learns its footprints here */
    budget *memory;
    float td_lambda;    /* the share of a target that comes from the next position's */
    float result_share; /* and from the result, after that */
    uint64_t seed;
    bool reads_trees; /* as descent.h makes them */
    void *child;      /* room for a state */

    sample_buffer *filling;
    buffer places; /* of the samples of the game that is being added */
    size_t place_count;
    float rewards[BOUGH_MAX_PLAYERS]; /* of that game */
} sampler;

/* Adds the game that the dataset has just read. */
bough_status bough_add_samples(sampler *s, const dataset *from, sample_buffer *to,
                               bough_error *error);

const sample **bough_shuffle(const sample_buffer *b, uint64_t *seed);

#endif
