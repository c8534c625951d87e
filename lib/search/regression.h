/* Ridge regression of a few targets on a few dozen features, from running sums. */
#ifndef LIB_SEARCH_REGRESSION_H
#define LIB_SEARCH_REGRESSION_H

#include "game/game.h"

enum { MOST_REGRESSORS = 48 };

typedef struct regression {
    int features, targets;
    double weight; /* of the samples so far */
    double sums[MOST_REGRESSORS], target_sums[BOUGH_MAX_PLAYERS];
    double products[MOST_REGRESSORS * (MOST_REGRESSORS + 1) / 2]; /* a triangle, row by row */
    double target_products[BOUGH_MAX_PLAYERS][MOST_REGRESSORS];
} regression;

/* What is believed of one weight before any sample. */
typedef struct weight_prior {
    double usual;
    double doubt; /* the samples that it takes to move half way from that */
} weight_prior;

void bough_regression_add(regression *r, const float *features, const float *targets);

/* Moves one weight of a target to where it fits best beside the others: a step of Gauss-Seidel. The
 * penalty is in step with the feature's variance, so units do not matter. */
void bough_regression_step(const regression *r, int target, int feature, weight_prior prior,
                           float *weights);

/* The intercept that goes with the weights. */
float bough_regression_intercept(const regression *r, int target, const float *weights,
                                 double doubt);

/* Lets the samples so far count for this share of what they did. */
void bough_regression_fade(regression *r, double kept);

#endif
