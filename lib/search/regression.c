#include "search/regression.h"

void bough_regression_add(regression *r, const float *features, const float *targets)
{
    double *row = r->products;
    r->weight++;
    for (int t = 0; t < r->targets; t++)
        r->target_sums[t] += targets[t];
    for (int i = 0; i < r->features; row += ++i) {
        if (features[i] == 0)
            continue;
        r->sums[i] += features[i];
        for (int t = 0; t < r->targets; t++)
            r->target_products[t][i] += features[i] * targets[t];
        for (int k = 0; k <= i; k++)
            row[k] += features[i] * features[k];
    }
}

static double scatter_of(const regression *r, int i, int k, double per_sample)
{
    int row = max_int(i, k);
    return r->products[row * (row + 1) / 2 + min_int(i, k)] - r->sums[i] * r->sums[k] * per_sample;
}

void bough_regression_step(const regression *r, int target, int feature, weight_prior prior,
                           float *weights)
{
    double per_sample = 1 / (r->weight + 1e-9);
    double scatter = scatter_of(r, feature, feature, per_sample);
    double penalty = scatter * per_sample * prior.doubt;
    double rest = r->target_products[target][feature] -
                  r->sums[feature] * r->target_sums[target] * per_sample + penalty * prior.usual;
    for (int k = 0; k < r->features && scatter > 1e-6; k++)
        rest -= k == feature || weights[k] == 0
                    ? 0
                    : weights[k] * scatter_of(r, feature, k, per_sample);
    weights[feature] = (float)(scatter > 1e-6 ? rest / (scatter + penalty) : prior.usual);
}

float bough_regression_intercept(const regression *r, int target, const float *weights,
                                 double doubt)
{
    double rest = r->target_sums[target];
    for (int i = 0; i < r->features; i++)
        rest -= weights[i] * r->sums[i];
    return (float)(rest / (r->weight + doubt));
}

static void fade_sums(double *sums, int count, double kept)
{
    for (int i = 0; i < count; i++)
        sums[i] *= kept;
}

void bough_regression_fade(regression *r, double kept)
{
    r->weight *= kept;
    fade_sums(r->sums, r->features, kept);
    fade_sums(r->target_sums, r->targets, kept);
    fade_sums(r->products, r->features * (r->features + 1) / 2, kept);
    for (int t = 0; t < r->targets; t++)
        fade_sums(r->target_products[t], r->features, kept);
}
