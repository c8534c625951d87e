/* An evaluation for a game that has none. It is a weighted sum of what any state shows: who moves,
 * the mobility, how often each value occurs among the state's cells and how far along they lie, the
 * bits that are set in its bitboards, and its counters. The weights are fitted to the engine's own
 * playouts by ridge regression, and kept from move to move. */
#ifndef LIB_SEARCH_LINEAR_MODEL_H
#define LIB_SEARCH_LINEAR_MODEL_H

#include "search/regression.h"
#include "search/value.h"

enum {
    MODELLED_BYTES = 512, /* at the start of a state */
    CELL_VALUES = 5,      /* a byte that takes more values is a counter, or part of a bitboard */
    MODELLED_COUNTERS = 14,
    MODELLED_BITBOARDS = 4,
    MODEL_FEATURES = 2 + 2 * CELL_VALUES + MODELLED_COUNTERS + 2 * MODELLED_BITBOARDS
};

typedef struct byte_profile {
    uint8_t values[CELL_VALUES]; /* the first one is that of the first state seen */
    uint8_t value_count;         /* one more than CELL_VALUES once there are too many */
} byte_profile;

typedef struct model_sample {
    float features[MODEL_FEATURES];
} model_sample;

typedef struct linear_model {
    uint64_t version; /* counts the fits */
    size_t size;      /* of the bytes that it looks at */
    value units;      /* of its scores, for each of a reward */

    /* What it has seen of the state. */
    byte_profile bytes[MODELLED_BYTES];
    uint8_t class_of_value[256]; /* 1 more than a cell value's index; 0 if it has none */
    uint16_t cells[MODELLED_BYTES], counters[MODELLED_COUNTERS], bitboards[MODELLED_BITBOARDS];
    int class_count, cell_count, counter_count, bitboard_count;

    regression samples;

    /* The fit, for player 0. */
    float intercept, weights[MODEL_FEATURES];
    float cell_weights[256][2]; /* by value: for one at the first byte, and for each byte further */
    float cell_offset;
} linear_model;

/* Close to the logarithm of the ratio of the mover's moves to the opponent's; 0 if either is not
 * known. */
static inline float mobility_of(int count, int earlier_count)
{
    float own = (float)count;
    float other = (float)earlier_count;
    return count > 0 && earlier_count > 0 ? 2 * (own - other) / (own + other) : 0;
}

void bough_linear_begin(linear_model *m, const void *state, size_t state_size);

/* Notes the values of a state's bytes. Call bough_linear_classify to make features of them. */
void bough_linear_profile(linear_model *m, const void *state);
void bough_linear_classify(linear_model *m);

void bough_linear_features(const linear_model *m, const void *state, int mover, float mobility,
                           model_sample *out);

/* Player 0's reward, by the last fit. */
float bough_linear_predict(const linear_model *m, const model_sample *s);

/* Fits the weights, and then lets the samples so far count for `kept` of what they did. A feature
 * needs about `doubt` samples before it is believed. */
void bough_linear_fit(linear_model *m, double doubt, double kept);

/* The mover's lead. */
value bough_linear_score(const linear_model *m, const void *state, int mover, float mobility);

#endif
