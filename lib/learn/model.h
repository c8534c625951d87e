/* A network in floating point, as it is trained. */
#ifndef LIB_LEARN_MODEL_H
#define LIB_LEARN_MODEL_H

#include "learn/network.h"

/* A position to learn from: the mover's features, then the other's. */
typedef struct sample {
    float target; /* the points to expect */
    uint16_t counts[2];
    uint16_t features[];
} sample;

typedef struct model {
    size_t hidden, count;
    size_t bias_at, outputs_at;
    float *weights, *momentum, *variance; /* the last two are Adam's */
    uint32_t steps;
} model;

/* One thread's share of a batch. */
typedef struct lesson {
    const model *model;
    const sample *const *samples;
    size_t count;
    float *gradient; /* added to; NULL to measure only */
    double loss;     /* the sum of squared errors */
} lesson;

typedef struct descent_kernels {
    void *(*study)(void *lesson);
    /* Takes one step against the gradient, and zeroes it. */
    void (*step)(model *m, float *gradient, float rate);
} descent_kernels;

extern const descent_kernels bough_descent_baseline, bough_descent_avx2;

/* `m` has its sizes and its memory. */
void bough_model_randomise(model *m, uint64_t seed);

/* Writes the network in whole numbers. */
bough_status bough_model_export(const model *m, const bough_game *game, const char *path,
                                budget *memory, bough_error *error);

/* A checkpoint belongs to the run whose settings give the same `run` number, and to this machine.
 */
bough_status bough_model_save(const model *m, uint64_t run, uint32_t epoch, const char *path,
                              budget *memory, bough_error *error);

/* Sets `*epoch` to 0 if there is no checkpoint. */
bough_status bough_model_restore(model *m, uint64_t run, uint32_t *epoch, const char *path,
                                 bough_error *error);

#endif
