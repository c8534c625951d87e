/* The trainer's gradient, against the slope that small changes to each weight show. */
#include "learn/backprop.h"
#include "support/nim.h"

#include <math.h>

enum { HIDDEN = 32, SAMPLES_STUDIED = 8, SEEN = 5, MOVES = 3 };

static const float policy_weight = 0.125F;
static const sample *samples[SAMPLES_STUDIED];

static double loss_of(const backprop_kernels *k, model *m, float *gradient)
{
    batch_share l = {m, samples, SAMPLES_STUDIED, policy_weight, NULL, 0, 0};
    l.gradient = gradient;
    k->touch(m, samples, SAMPLES_STUDIED);
    k->backpropagate(&l);
    return l.loss + policy_weight * l.policy_loss;
}

static const sample *random_sample(budget *memory, uint64_t *seed)
{
    sample *s = bough_budget_take(memory, sizeof *s + sizeof(uint16_t) * (2 * SEEN + MOVES));
    *s = (sample){.target = (float)bough_random_below(seed, 101) / 50 - 1,
                  .counts = {SEEN, SEEN - 1},
                  .move_count = MOVES,
                  .shares = {200, 55}};
    for (int i = 0; i < 2 * SEEN + MOVES; i++)
        s->numbers[i] = (uint16_t)bough_random_below(seed, 16);
    return s;
}

static bool is_in(const model *m, size_t weight, part p)
{
    return weight >= offset_of(m, p) && weight < offset_of(m, p + 1);
}

/* In 16ths with an odd half in the bias, so that no step crosses a corner of the clipping. */
static void set_weights(model *m, uint64_t *seed)
{
    for (size_t i = 0; i < weights_in(m); i++)
        m->weights[i] = is_in(m, i, GROUPS) ? 0
                                            : ((float)bough_random_below(seed, 13) - 5) / 16 +
                                                  (float)is_in(m, i, BIAS) / 32;
    for (size_t row = 0; row < m->first[PARTS]; row++)
        m->bias_corrections[row].variance = 1;
}

START_TEST(the_gradient_is_the_slope_of_the_loss)
{
    setenv("BOUGH_CPU", (const char *[]){"baseline", "avx2", ""}[_i % 3], 1);
    backprop_kernels k = bough_backprop_for_this_cpu();
    bough_game game = learning_nim();
    game.players = 2;
    shape form = bough_shape_of(&game, FROM_PLANES, HIDDEN, true);
    uint64_t seed = 7;
    budget memory;
    model m;
    OK(bough_budget_init(&memory, NULL, 0, &error));
    ck_assert(bough_model_create(&m, &game, &form, 0, &memory));
    m.unit = _i / 3; /* then it learns margins */
    for (int i = 0; i < SAMPLES_STUDIED; i++)
        samples[i] = random_sample(&memory, &seed);
    set_weights(&m, &seed);
    float *gradient = bough_budget_take(&memory, sizeof(float) * weights_in(&m));
    loss_of(&k, &m, gradient);

    const float step = 1.0F / 128;
    int steep = 0;
    for (size_t i = 0; i < weights_in(&m); i++) {
        bool is_idle = i >= offset_of(&m, MOVE_ROWS) + 20 * HIDDEN && gradient[i] == 0;
        if (is_in(&m, i, GROUPS) || (is_idle && i % 997))
            continue;
        m.weights[i] += step;
        double above = loss_of(&k, &m, NULL);
        m.weights[i] -= 2 * step;
        double slope = (above - loss_of(&k, &m, NULL)) / (2 * step);
        m.weights[i] += step;
        REQUIRE(fabs(slope - gradient[i]) < 2e-4 + 0.01 * fabs(slope), "weight %zu: %g, not %g", i,
                gradient[i], slope);
        steep += fabs(slope) > 0.005;
    }
    ck_assert_int_gt(steep, 400);
    for (int i = 0; i < SAMPLES_STUDIED; i++)
        bough_budget_release(&memory, (void *)samples[i]);
    bough_budget_release(&memory, gradient);
    bough_budget_release(&memory, m.weights);
}

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, the_gradient_is_the_slope_of_the_loss, 0, 6);
}
