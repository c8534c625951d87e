/* The error's gradient, and Adam's step against it. The loops are plain, and the compiler turns
 * them into the vector instructions of each CPU level. */
#include "learn/backprop.h"

#include "base/cpu_level.h"

#include <math.h>

enum { FLOAT_LANES = 8 };

static const float ln_2 = 0.6931472F, ln_3 = 1.0986123F;
static const float points_per_unit = 0.25F; /* of a margin, which makes its errors like a win's */
static const float momentum_decay = 0.9F, variance_decay = 0.999F;

/* How fast the rows of each part learn, and how large their weights may grow. */
static const struct {
    float rate_factor, limit;
} row_settings[PARTS] = {
    [OWN] = {0.3F, 2},         [BIAS] = {1, 2},       [GROUPS] = {0.5F, 2},   [OUTPUTS] = {1, 4},
    [OUTPUT_BIASES] = {1, 16}, [MOVE_ROWS] = {2, 15}, [MOVE_BIASES] = {4, 15}};

static inline void add_to(float *restrict sums, const float *restrict row, float times,
                          size_t hidden)
{
    for (size_t at = 0; at < hidden; at += HIDDEN_STEP)
        for (size_t i = 0; i < HIDDEN_STEP; i++)
            sums[at + i] += times * row[at + i];
}

static inline float dot(const float *a, const float *b, size_t hidden)
{
    typedef float lanes __attribute__((vector_size(4 * FLOAT_LANES), may_alias));
    lanes sums[2] = {0};
    for (size_t i = 0; i < hidden / FLOAT_LANES; i += 2) {
        sums[0] += ((const lanes *)a)[i] * ((const lanes *)b)[i];
        sums[1] += ((const lanes *)a)[i + 1] * ((const lanes *)b)[i + 1];
    }
    lanes s = sums[0] + sums[1];
    return ((s[0] + s[4]) + (s[1] + s[5])) + ((s[2] + s[6]) + (s[3] + s[7]));
}

static inline void touch_row(model *m, size_t row)
{
    m->touched[m->touched_count] = (uint32_t)row;
    m->touched_count += !m->is_touched[row];
    m->is_touched[row] = true;
}

static void fuse(model *m, size_t feature)
{
    size_t hidden = m->shape.hidden;
    size_t groups[MOST_GROUPS];
    if (m->bias_corrections[feature].variance == 0)
        bough_model_wake(m, feature);
    memcpy(m->fused + feature * hidden, m->weights + feature * hidden, sizeof(float) * hidden);
    for (int k = groups_of(m, feature, groups); k-- > 0;) {
        add_to(m->fused + feature * hidden, m->weights + groups[k] * hidden, 1, hidden);
        touch_row(m, groups[k]);
    }
}

static void touch(model *m, const sample *const *samples, size_t count)
{
    while (m->touched_count > 0)
        m->is_touched[m->touched[--m->touched_count]] = false;
    for (size_t i = 0; i < count; i++) {
        const uint16_t *number = samples[i]->numbers;
        if (i + 8 < count)
            __builtin_prefetch(samples[i + 8]);
        for (int k = samples[i]->counts[0] + samples[i]->counts[1]; k > 0; k--)
            m->is_touched[*number++] = true;
        for (int k = samples[i]->move_count; k > 0; k--)
            m->is_touched[m->first[MOVE_ROWS] + *number++] = true;
    }
    m->is_touched[m->first[BIAS]] = true;
    memset(m->is_touched + m->first[OUTPUTS], true, m->first[MOVE_ROWS] - m->first[OUTPUTS]);
    memset(m->is_touched + m->first[MOVE_BIASES], true, m->first[PARTS] - m->first[MOVE_BIASES]);
    for (const bool *at = m->is_touched, *end = at + m->first[PARTS];
         (at = memchr(at, true, (size_t)(end - at))); at++)
        m->touched[m->touched_count++] = (uint32_t)(at - m->is_touched);
    for (size_t i = 0; m->touched[i] < m->first[BIAS]; i++)
        fuse(m, m->touched[i]);
}

/* One sample on its way through the network and back. */
typedef struct pass {
    _Alignas(CACHE_LINE) float units[2 * MOST_HIDDEN]; /* clipped; the asker's, then the other's */
    float squares[2 * MOST_HIDDEN];
    float slopes[2 * MOST_HIDDEN]; /* of the loss, by each square */
} pass;

static void forward_pass(const model *m, const sample *s, pass *p)
{
    size_t hidden = m->shape.hidden;
    const uint16_t *features = s->numbers;
    for (size_t side = 0; side < m->shape.sides; features += s->counts[side++])
        for (size_t at = 0; at < hidden; at += HIDDEN_STEP) {
            float sums[HIDDEN_STEP];
            memcpy(sums, m->weights + offset_of(m, BIAS) + at, sizeof sums);
            for (int k = 0; k < s->counts[side]; k++)
                add_to(sums, m->fused + features[k] * hidden + at, 1, HIDDEN_STEP);
            memcpy(p->units + side * hidden + at, sums, sizeof sums);
        }
    for (size_t i = 0; i < m->shape.sides * hidden; i++) {
        float unit = p->units[i] > 0 ? p->units[i] : 0;
        p->units[i] = unit = unit < 1 ? unit : 1;
        p->squares[i] = unit * unit;
        p->slopes[i] = 0;
    }
}

static void value_loss(batch_share *l, const sample *s, pass *p)
{
    const model *m = l->model;
    size_t width = m->shape.sides * m->shape.hidden;
    size_t outputs = offset_of(m, OUTPUTS) + s->head * width;
    size_t bias = offset_of(m, OUTPUT_BIASES) + s->head;
    float output = m->weights[bias] + dot(p->squares, m->weights + outputs, width);
    float points = 1 / (1 + expf(-ln_3 * output));
    float miss = m->unit ? (output - s->target) * points_per_unit : points - (1 + s->target) / 2;
    float slope = 2 * miss * (m->unit ? points_per_unit : ln_3 * points * (1 - points));
    l->loss += miss * miss;
    if (!l->gradient)
        return;
    l->gradient[bias] += slope;
    add_to(l->gradient + outputs, p->squares, slope, width);
    add_to(p->slopes, m->weights + outputs, slope, width);
}

/* Softmax. Returns the sum of the chances, by which they are still to be divided. */
static float float_policy_logits(const batch_share *l, const sample *s, const uint16_t *slots,
                                 const pass *p)
{
    const model *m = l->model;
    size_t hidden = m->shape.hidden;
    const float *biases = m->weights + offset_of(m, MOVE_BIASES);
    float highest = -FLT_MAX;
    float total = 0;
    for (int i = 0; i < s->move_count; i++) {
        l->chances[i] =
            biases[slots[i]] + biases[MOVE_SLOTS + pair_slot(s->earlier, slots[i])] +
            dot(p->squares, m->weights + offset_of(m, MOVE_ROWS) + slots[i] * hidden, hidden);
        highest = l->chances[i] > highest ? l->chances[i] : highest;
    }
    for (int i = 0; i < s->move_count; i++)
        total += l->chances[i] =
            exp2f(l->chances[i] > highest - 30 ? l->chances[i] - highest : -30);
    return total;
}

static void policy_loss(batch_share *l, const sample *s, pass *p)
{
    const model *m = l->model;
    size_t hidden = m->shape.hidden;
    const uint16_t *slots = s->numbers + s->counts[0] + s->counts[1];
    float total = float_policy_logits(l, s, slots, p);
    float all_shares = FLT_MIN;
    for (int i = 0; i < MOST_SHARES; i++)
        all_shares += (float)s->shares[i];
    for (int i = 0; i < s->move_count; i++) {
        float due = i < MOST_SHARES ? (float)s->shares[i] / all_shares : 0;
        float slope = l->policy_weight * (l->chances[i] / total - due);
        size_t row = offset_of(m, MOVE_ROWS) + slots[i] * hidden;
        if (!l->gradient) {
            l->policy_loss -= due > 0 ? due * logf(l->chances[i] / total) / ln_2 : 0;
            continue;
        }
        l->gradient[offset_of(m, MOVE_BIASES) + slots[i]] += slope;
        l->gradient[offset_of(m, MOVE_BIASES) + MOVE_SLOTS + pair_slot(s->earlier, slots[i])] +=
            slope;
        add_to(l->gradient + row, p->squares, slope, hidden);
        add_to(p->slopes, m->weights + row, slope, hidden);
    }
}

static void backward_pass(const model *m, const sample *s, pass *p, float *gradient)
{
    size_t hidden = m->shape.hidden;
    const uint16_t *feature = s->numbers;
    for (size_t i = 0; i < m->shape.sides * hidden; i++)
        p->slopes[i] *= p->units[i] < 1 ? 2 * p->units[i] : 0;
    for (size_t side = 0; side < m->shape.sides; side++) {
        add_to(gradient + offset_of(m, BIAS), p->slopes + side * hidden, 1, hidden);
        for (int k = 0; k < s->counts[side]; k++)
            add_to(gradient + *feature++ * hidden, p->slopes + side * hidden, 1, hidden);
    }
}

static void backpropagate(void *argument)
{
    batch_share l = *(batch_share *)argument;
    pass p = {0};
    for (size_t i = 0; i < l.count; i++) {
        forward_pass(l.model, l.samples[i], &p);
        value_loss(&l, l.samples[i], &p);
        if (l.samples[i]->move_count)
            policy_loss(&l, l.samples[i], &p);
        if (l.gradient)
            backward_pass(l.model, l.samples[i], &p, l.gradient);
    }
    *(batch_share *)argument = l;
}

/* The tiny terms keep idle weights' averages from sinking to where arithmetic is slow. */
static void adam_update(model *m, size_t row, float *restrict gradient, float learning_rate,
                        float decay, float limit)
{
    size_t hidden = m->shape.hidden;
    bias_correction *w = &m->bias_corrections[row];
    w->momentum = momentum_decay * w->momentum + (1 - momentum_decay);
    w->variance = variance_decay * w->variance + (1 - variance_decay);
    float unbiased = learning_rate * sqrtf(w->variance) / w->momentum;
    float *restrict weights = m->weights + row * hidden;
    float *restrict momentum = m->momentum + row * hidden;
    float *restrict variance = m->variance + row * hidden;
    for (size_t i = 0; i < hidden; i++) {
        momentum[i] = momentum_decay * momentum[i] + (1 - momentum_decay) * gradient[i] + 1e-20F;
        variance[i] = variance_decay * variance[i] +
                      (1 - variance_decay) * gradient[i] * gradient[i] + 1e-20F;
        float weight =
            weights[i] * (1 - decay) - unbiased * momentum[i] / (sqrtf(variance[i]) + 1e-6F);
        weight = weight < limit ? weight : limit;
        weights[i] = weight > -limit ? weight : -limit;
        gradient[i] = 0;
    }
}

static float rate_factor_of(const model *m, size_t row, part p)
{
    bool has_no_groups = p == OWN && m->shape.inputs != FROM_BYTES && row >= m->blocks * m->block;
    bool is_a_plane = p == GROUPS && row < m->first[GROUPS] + m->blocks;
    return has_no_groups || is_a_plane ? 1 : row_settings[p].rate_factor;
}

/* Features come before their groups, so those have had all their slopes by their turn. */
static void adam_step(model *m, float *gradients, size_t count, float learning_rate, float decay)
{
    size_t hidden = m->shape.hidden;
    size_t groups[MOST_GROUPS];
    for (const uint32_t *row = m->touched; row < m->touched + m->touched_count; row++) {
        float *gradient = gradients + *row * hidden;
        part p = OWN;
        while (*row >= m->first[p + 1])
            p++;
        for (size_t k = 1; k < count; k++) {
            add_to(gradient, gradient + k * weights_in(m), 1, hidden);
            memset(gradient + k * weights_in(m), 0, sizeof *gradient * hidden);
        }
        for (int k = p == OWN ? groups_of(m, *row, groups) : 0; k-- > 0;)
            add_to(gradients + groups[k] * hidden, gradient, 1, hidden);
        adam_update(m, *row, gradient, learning_rate * rate_factor_of(m, *row, p),
                    learning_rate * decay, row_settings[p].limit);
    }
}

const backprop_kernels LEVELLED(bough_backprop) = {touch, backpropagate, adam_step};
