/* Teaches a model from a dataset. An epoch streams all files through a buffer, in which positions
 * are shuffled. */
#ifndef LIB_LEARN_TRAINER_H
#define LIB_LEARN_TRAINER_H

#include "base/pool.h"
#include "learn/backprop.h"
#include "learn/samples.h"

enum { TRAINING, HELD_OUT, DEFAULT_BUFFER_BYTES = 256 << 20 };

/* The learning rate falls along half a cosine, over all the epochs. */
typedef struct schedule {
    double first_learning_rate, last_learning_rate, weight_decay;
    size_t batch;
    double skipped_share; /* of the games, at random */
    bool holds_out;       /* some games, to measure on */
} schedule;

typedef struct trainer {
    bough_game game;
    bough_training options;
    budget memory;
    schedule schedule;
    dataset dataset;
    model model;
    sampler sampler;
    sample_buffer buffers[2];
    pool *threads;
    float *gradients; /* a share for each thread */

    double begun, elapsed; /* in epochs */
    uint64_t done;         /* positions trained on */
    double losses[2];      /* of this epoch */
    uint64_t sample_counts[2];
} trainer;

/* Gives a trainer with a game, options and memory a model: a copy of the options' network, or a new
 * one, for which the dataset must have counted its positions. */
bough_status bough_trainer_init(trainer *t, const shape *s, bough_error *error);

/* Also closes the dataset. */
void bough_trainer_release(trainer *t);

/* Epochs count from 0. BOUGH_END if `on_progress` ends the run. */
bough_status bough_train_epoch(trainer *t, uint32_t epoch, uint64_t seed, bough_error *error);

/* Tells `on_progress` how far it is, and of the epoch that has ended, if any. */
bough_status bough_trainer_report(const trainer *t, uint32_t epoch, bough_error *error);

#endif
