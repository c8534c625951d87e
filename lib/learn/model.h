/* A network in floating point, as it is trained. */
#ifndef LIB_LEARN_MODEL_H
#define LIB_LEARN_MODEL_H

#include "network/network.h"

/* A position to learn from: the mover's features, then the other's. */
typedef struct sample {
    float target; /* the points to expect */
    uint16_t counts[2];
    uint16_t features[];
} sample;

/* A plane's rows learn in groups too: all of them, each eight in a row, and every eighth. */
enum { GROUPS_PER_PLANE = 17 };

typedef struct model {
    size_t hidden, count;
    size_t bias_at, outputs_at;
    size_t slopes; /* in a gradient: one for each weight, then a row for each group */
    float *weights;
    float *momentum, *variance; /* Adam's, for each slope; they follow the weights in memory */
    uint32_t steps;
    bool outputs_fixed;
} model;

/* Takes memory for the numbers, which is released through `weights`. False if there is none. */
bool bough_model_create(model *m, size_t plane_count, size_t hidden, budget *memory);

/* One thread's share of a batch. */
typedef struct lesson {
    const model *model;
    const sample *const *samples;
    size_t count;
    float *gradient; /* added to; NULL to measure only */
    double loss;     /* the sum of squared errors */
} lesson;

typedef struct descent_kernels {
    void (*study)(void *lesson);
    /* Takes one step against the gradient, and zeroes it. */
    void (*step)(model *m, float *gradient, float rate, float decay);
} descent_kernels;

extern const descent_kernels bough_descent_baseline, bough_descent_avx2;

static inline descent_kernels descent_for_this_cpu(void)
{
#ifdef __x86_64__
    if (bough_cpu_level() == BOUGH_CPU_AVX2)
        return bough_descent_avx2;
#endif
    return bough_descent_baseline;
}

/* Each of these gives the first weights. */
void bough_model_randomise(model *m, uint64_t seed);

void bough_model_import(model *m, const bough_network *network);

/* Rounds the output weights as the file will, and ends their learning. They are few and small, so
 * that rounding is coarse; this lets the rows make up for it. */
void bough_model_fix_outputs(model *m);

/* Writes the network in whole numbers. */
bough_status bough_model_export(const model *m, const bough_game *game, const char *path,
                                budget *memory, bough_error *error);

/* A checkpoint belongs to this kind of machine, and to the settings that gave `run`. */
bough_status bough_model_save(const model *m, uint64_t run, uint32_t epoch, const char *path,
                              budget *memory, bough_error *error);

/* Sets `*epoch` to 0 if there is no checkpoint. */
bough_status bough_model_restore(model *m, uint64_t run, uint32_t *epoch, const char *path,
                                 bough_error *error);

#endif
