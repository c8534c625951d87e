/* The arithmetic of training: the error's gradient, and Adam's step against it. The loops are
 * plain, and the compiler turns them into the vector instructions of each CPU level. */
#include "base/cpu_level.h"
#include "learn/model.h"

#include <math.h>

enum { LANES = 8 };

static const float ln_3 = 1.0986123F; /* an output of 1 wins three games in four */
static const float largest_weight = (float)MOST_OUTPUT_WEIGHT / OUTPUT_ONE;
static const float momentum_decay = 0.9F, variance_decay = 0.999F;
static const float own_share = 0.3F, line_share = 0.5F; /* of a step, against the plane's */

static inline void add_to(float *restrict sums, const float *restrict row, size_t hidden)
{
    for (size_t at = 0; at < hidden; at += HIDDEN_STEP)
        for (size_t i = at; i < at + HIDDEN_STEP; i++)
            sums[i] += row[i];
}

/* Leaves the clipped units of both players in `units`, and returns the expected points. */
static float predict(const model *m, const sample *s, float *units)
{
    size_t hidden = m->hidden;
    const uint16_t *feature = s->features;
    for (size_t side = 0; side < 2; side++) {
        memcpy(units + side * hidden, m->weights + m->bias_at, sizeof(float) * hidden);
        for (int k = 0; k < s->counts[side]; k++)
            add_to(units + side * hidden, m->weights + *feature++ * hidden, hidden);
    }
    const float *outputs = m->weights + m->outputs_at;
    float lanes[LANES] = {0};
    for (size_t i = 0; i < 2 * hidden; i++) {
        float unit = units[i] > 0 ? units[i] : 0;
        units[i] = unit < 1 ? unit : 1;
    }
    for (size_t at = 0; at < 2 * hidden; at += LANES)
        for (size_t i = 0; i < LANES; i++)
            lanes[i] += units[at + i] * units[at + i] * outputs[at + i];
    float output = outputs[2 * hidden];
    for (size_t i = 0; i < LANES; i++)
        output += lanes[i];
    return 1 / (1 + expf(-ln_3 * output));
}

/* `slope` is how the error changes with the output. The units are turned into their own slopes. */
static void propagate_back(const model *m, const sample *s, float slope, float *restrict units,
                           float *restrict gradient)
{
    size_t hidden = m->hidden;
    const float *outputs = m->weights + m->outputs_at;
    float *output_gradient = gradient + m->outputs_at;
    for (size_t i = 0; i < 2 * hidden; i++) {
        output_gradient[i] += slope * units[i] * units[i];
        units[i] = (units[i] < 1 ? units[i] : 0) * 2 * slope * outputs[i];
    }
    output_gradient[2 * hidden] += slope;
    const uint16_t *feature = s->features;
    for (size_t side = 0; side < 2; side++) {
        add_to(gradient + m->bias_at, units + side * hidden, hidden);
        for (int k = 0; k < s->counts[side]; k++)
            add_to(gradient + *feature++ * hidden, units + side * hidden, hidden);
    }
}

static void study(void *argument)
{
    lesson *l = argument;
    _Alignas(CACHE_LINE) float units[2 * MOST_HIDDEN] = {0};
    double loss = 0;
    for (size_t i = 0; i < l->count; i++) {
        const sample *s = l->samples[i];
        if (i + 2 < l->count)
            __builtin_prefetch(l->samples[i + 2]);
        float predicted = predict(l->model, s, units);
        float miss = predicted - s->target;
        loss += miss * miss;
        if (l->gradient)
            propagate_back(l->model, s, miss * predicted * (1 - predicted), units, l->gradient);
    }
    l->loss = loss;
}

/* Turns each gradient into Adam's step for it. The tiny terms keep idle weights' averages from
 * sinking to where arithmetic is slow. */
static void find_steps(model *m, float *restrict gradient, float rate)
{
    m->steps++;
    float unbiased = rate * sqrtf(1 - powf(variance_decay, (float)m->steps)) /
                     (1 - powf(momentum_decay, (float)m->steps));
    float *restrict momentum = m->momentum;
    float *restrict variance = m->variance;
    for (size_t i = 0, count = m->slopes; i < count; i++) {
        momentum[i] = momentum_decay * momentum[i] + (1 - momentum_decay) * gradient[i] + 1e-20F;
        variance[i] = variance_decay * variance[i] +
                      (1 - variance_decay) * gradient[i] * gradient[i] + 1e-20F;
        gradient[i] = unbiased * momentum[i] / (sqrtf(variance[i]) + 1e-6F);
    }
}

/* A feature's part of the gradient, and those of the groups that it belongs to. */
typedef struct kin {
    float *restrict own, *restrict plane, *restrict rank, *restrict file;
} kin;

static inline kin kin_of(const model *m, float *gradient, size_t feature)
{
    float *groups = gradient + m->count + feature / PLANE_BITS * GROUPS_PER_PLANE * m->hidden;
    return (kin){gradient + feature * m->hidden, groups, groups + (1 + feature / 8 % 8) * m->hidden,
                 groups + (9 + feature % 8) * m->hidden};
}

static inline void lend_to_groups(kin k, size_t hidden)
{
    add_to(k.plane, k.own, hidden);
    add_to(k.rank, k.own, hidden);
    add_to(k.file, k.own, hidden);
}

static inline void step_with_groups(kin k, size_t hidden)
{
    for (size_t i = 0; i < hidden; i++)
        k.own[i] = own_share * k.own[i] + line_share * (k.rank[i] + k.file[i]) + k.plane[i];
}

/* A row also takes the steps of its whole plane, and of its rank and file there. So a rare feature
 * learns from its neighbours, and the network needs fewer games. */
static void step(model *m, float *gradient, float rate, float decay)
{
    size_t features = m->bias_at / m->hidden;
    for (size_t feature = 0; feature < features; feature++)
        lend_to_groups(kin_of(m, gradient, feature), m->hidden);
    find_steps(m, gradient, rate);
    for (size_t feature = 0; feature < features; feature++)
        step_with_groups(kin_of(m, gradient, feature), m->hidden);
    float *restrict weights = m->weights;
    for (size_t i = 0, count = m->outputs_fixed ? m->outputs_at : m->count; i < count; i++) {
        float weight = weights[i] * (1 - rate * decay) - gradient[i];
        weight = weight < largest_weight ? weight : largest_weight;
        weights[i] = weight > -largest_weight ? weight : -largest_weight;
    }
    memset(gradient, 0, sizeof *gradient * m->slopes);
}

const descent_kernels LEVELLED(bough_descent) = {study, step};
