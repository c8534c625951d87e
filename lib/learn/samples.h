/* Positions as the trainer studies them: their features, and what to say of them. */
#ifndef LIB_LEARN_SAMPLES_H
#define LIB_LEARN_SAMPLES_H

#include "learn/model.h"
#include "learn/shelf.h"

/* Samples waiting to be studied, end to end, and room for a pointer to each. */
typedef struct heap {
    buffer samples, order;
    size_t size, count;
} heap;

typedef struct sampler {
    const bough_game *game;
    const model *model;
    budget *memory;
    float hindsight;    /* the share of a target that comes from the next position's */
    float result_share; /* and from the result, after that */
    uint64_t seed;

    heap *filling;
    buffer places; /* of the samples of the game that is being added */
    size_t place_count;
    float rewards[BOUGH_MAX_PLAYERS]; /* of that game */
} sampler;

/* Adds the game that the shelf has just read. */
bough_status bough_add_samples(sampler *s, const shelf *from, heap *to, bough_error *error);

const sample **bough_shuffle(const heap *h, uint64_t *seed);

#endif
