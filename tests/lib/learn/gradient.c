/* The trainer's gradient, against the slope that small changes to each weight show. */
#include "learn/model.h"
#include "support/testing.h"

#include <math.h>

enum { PLANES = 1, HIDDEN = 32, SAMPLES_STUDIED = 8, SEEN = 5 };

static double loss_of(const descent_kernels *k, lesson l)
{
    k->study(&l);
    return l.loss;
}

static const sample *random_sample(budget *memory, uint64_t *seed)
{
    sample *s = bough_budget_take(memory, sizeof *s + sizeof(uint16_t) * 2 * SEEN);
    s->target = (float)bough_random_below(seed, 101) / 100;
    s->counts[0] = SEEN;
    s->counts[1] = SEEN - 1;
    for (int i = 0; i < 2 * SEEN; i++)
        s->features[i] = (uint16_t)bough_random_below(seed, 16);
    return s;
}

START_TEST(the_gradient_is_the_slope_of_the_loss)
{
    setenv("BOUGH_CPU", _i ? "baseline" : "", 1);
    descent_kernels k = descent_for_this_cpu();
    uint64_t seed = 7;
    budget memory;
    model m;
    const sample *samples[SAMPLES_STUDIED];
    OK(bough_budget_init(&memory, NULL, 0, &error));
    ck_assert(bough_model_create(&m, PLANES, HIDDEN, &memory));
    for (int i = 0; i < SAMPLES_STUDIED; i++)
        samples[i] = random_sample(&memory, &seed);
    /* In 16ths with an odd half in the bias, so that no step crosses a corner of the clipping. */
    for (size_t i = 0; i < m.count; i++)
        m.weights[i] = ((float)bough_random_below(&seed, 13) - 5) / 16 +
                       (float)(i >= m.bias_at && i < m.outputs_at) / 32;
    float *gradient = bough_budget_take(&memory, sizeof(float) * m.slopes);
    lesson measure = {&m, samples, SAMPLES_STUDIED, NULL, 0};
    loss_of(&k, (lesson){&m, samples, SAMPLES_STUDIED, gradient, 0});

    const float step = 1.0F / 128;
    int steep = 0;
    for (size_t i = 0; i < m.count; i++) {
        m.weights[i] += step;
        double above = loss_of(&k, measure);
        m.weights[i] -= 2 * step;
        double slope = (above - loss_of(&k, measure)) / (2 * step);
        m.weights[i] += step;
        double claimed = gradient[i] * 2 * log(3); /* Adam ignores a constant factor */
        REQUIRE(fabs(slope - claimed) < 1e-4 + 0.01 * fabs(slope), "weight %zu: %g, not %g", i,
                claimed, slope);
        steep += fabs(slope) > 0.005;
    }
    ck_assert_int_gt(steep, 200);
    for (int i = 0; i < SAMPLES_STUDIED; i++)
        bough_budget_release(&memory, (void *)samples[i]);
    bough_budget_release(&memory, gradient);
    bough_budget_release(&memory, m.weights);
}

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, the_gradient_is_the_slope_of_the_loss, 0, 2);
}
