/* The arithmetic of training, for each CPU level. */
#ifndef LIB_LEARN_BACKPROP_H
#define LIB_LEARN_BACKPROP_H

#include "learn/model.h"

/* One thread's share of a batch. */
typedef struct batch_share {
    const model *model;
    const sample *const *samples;
    size_t count;
    float policy_weight; /* of the moves' loss, against the value's */
    float *gradient;     /* added to; NULL to measure only */
    double loss;         /* the sum of squared errors, in points */
    double policy_loss;  /* the sum of cross-entropies, in bits */
} batch_share;

typedef struct backprop_kernels {
    /* Readies the rows that a batch needs. */
    void (*touch)(model *m, const sample *const *samples, size_t count);
    void (*backpropagate)(void *batch_share);
    /* Adds up `count` gradients, which lie end to end, takes one step against them, and zeroes
     * them. */
    void (*step)(model *m, float *gradients, size_t count, float learning_rate, float weight_decay);
} backprop_kernels;

backprop_kernels bough_backprop_for_this_cpu(void);

#endif
