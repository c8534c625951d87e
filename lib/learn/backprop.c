/* The error's gradient, and Adam's step against it. What uses vectors is in backprop_kernels.h. */
#include "learn/backprop.h"

#include "base/tuning.h"

#include <math.h>

/* Percentages of the learning rate. */
TUNABLE(PATTERN_RATE, 30);
TUNABLE(CELL_RATE, 80);

enum {
    FLOAT_REGISTERS = 8, /* that hold sums at once */
    DOT_LANES = 16       /* a dot product has this many partial sums at every level, so all agree */
};

static const float ln_2 = 0.6931472F, ln_3 = 1.0986123F;
static const float points_per_unit = 0.25F; /* of a margin, which makes its errors like a win's */
static const float momentum_decay = 0.9F, variance_decay = 0.999F;

/* How fast the rows of each part learn, and how large their weights may grow. */
static const struct {
    float rate_factor, limit;
} row_settings[PARTS] = {
    [OWN] = {0.3F, 2},         [BIAS] = {1, 2},       [GROUPS] = {0.5F, 2},   [OUTPUTS] = {1, 4},
    [OUTPUT_BIASES] = {1, 16}, [MOVE_ROWS] = {2, 15}, [MOVE_BIASES] = {4, 15}};

/* One sample on its way through the network and back. */
typedef struct network_pass {
    _Alignas(CACHE_LINE) float units[2 * MOST_HIDDEN]; /* clipped; the asker's, then the other's */
    float squares[2 * MOST_HIDDEN];
    float slopes[2 * MOST_HIDDEN]; /* of the loss, by each square */
} network_pass;

static inline void touch_row(model *m, size_t row)
{
    m->touched[m->touched_count] = (uint32_t)row;
    m->touched_count += m->uses[row]++ == 0;
}

/* Lists the rows that a batch needs, with the features' first and in order. */
static void list_touched_rows(model *m, const sample *const *samples, size_t count)
{
    uint32_t *uses = m->uses;
    while (m->touched_count > 0)
        uses[m->touched[--m->touched_count]] = 0;
    for (size_t i = 0; i < count; i++) {
        const uint16_t *number = samples[i]->numbers;
        for (size_t line = 0; i + 4 < count && line < 4; line++)
            PREFETCH((const char *)samples[i + 4] + line * CACHE_LINE);
        for (int k = samples[i]->counts[0] + samples[i]->counts[1]; k > 0; k--)
            uses[*number++]++;
        for (int k = samples[i]->move_count; k > 0; k--)
            uses[m->first[MOVE_ROWS] + *number++]++;
    }
    uses[m->first[BIAS]] = 1;
    for (size_t row = m->first[OUTPUTS]; row < m->first[MOVE_ROWS]; row++)
        uses[row] = 1;
    for (size_t row = m->first[MOVE_BIASES]; row < m->first[PARTS]; row++)
        uses[row] = 1;
    size_t touched = 0;
    for (size_t row = 0, rows = m->first[PARTS]; row < rows; row++) {
        m->touched[touched] = (uint32_t)row;
        touched += uses[row] != 0;
    }
    m->touched_count = touched;
    m->batch = count;
}

/* Returns the slope of the loss by the output. */
static float add_value_loss(batch_share *share, const sample *s, float output)
{
    float points = 1 / (1 + expf(-ln_3 * output));
    float miss =
        share->model->unit ? (output - s->target) * points_per_unit : points - (1 + s->target) / 2;
    share->loss += miss * miss;
    return 2 * miss * (share->model->unit ? points_per_unit : ln_3 * points * (1 - points));
}

/* Softmax and cross-entropy. Writes the slope of the loss by each logit. */
static void add_policy_loss(batch_share *share, const sample *s, const float *logits, float *slopes)
{
    float highest = -FLT_MAX;
    float total = 0;
    float all_shares = FLT_MIN;
    for (int i = 0; i < s->move_count; i++)
        highest = logits[i] > highest ? logits[i] : highest;
    for (int i = 0; i < s->move_count; i++)
        total += slopes[i] = exp2f(logits[i] > highest - 30 ? logits[i] - highest : -30);
    for (int i = 0; i < MOST_SHARES; i++)
        all_shares += (float)s->shares[i];
    for (int i = 0; i < s->move_count; i++) {
        float due = i < MOST_SHARES ? (float)s->shares[i] / all_shares : 0;
        if (!share->gradient && due > 0)
            share->policy_loss -= due * logf(slopes[i] / total) / ln_2;
        slopes[i] = share->policy_weight * (slopes[i] / total - due);
    }
}

static const uint16_t *move_slots_of(const sample *s)
{
    return s->numbers + s->counts[0] + s->counts[1];
}

/* Adds to each logit the weights of its marks' features, from `first` up to `last`. */
static void add_mark_weights(const model *m, const sample *s, int first, int last, float *logits)
{
    const float *weights = m->weights + offset_of(m, MOVE_BIASES) + MOVE_SLOTS + PAIRS;
    const uint16_t *number = move_slots_of(s) + s->move_count;
    for (int i = 0; s->mark_numbers && i < s->move_count; i++)
        for (int marks = *number++; marks > 0; marks--, number += MARK_FEATURES)
            for (int k = first; k < last; k++)
                logits[i] += weights[number[k]];
}

static void add_mark_slopes(const batch_share *share, const sample *s, int first, int last,
                            const float *slopes)
{
    float *gradient = share->gradient + offset_of(share->model, MOVE_BIASES) + MOVE_SLOTS + PAIRS;
    const uint16_t *number = move_slots_of(s) + s->move_count;
    for (int i = 0; s->mark_numbers && i < s->move_count; i++)
        for (int marks = *number++; marks > 0; marks--, number += MARK_FEATURES)
            for (int k = first; k < last; k++)
                gradient[number[k]] += slopes[i];
}

/* Playouts use the quick patterns alone, so those learn a policy by themselves. Everything else
 * learns only what they miss. Writes the logits, but for what the hidden units add. */
static void begin_logits(batch_share *share, const sample *s, float *logits)
{
    const float *biases = share->model->weights + offset_of(share->model, MOVE_BIASES);
    const uint16_t *slots = move_slots_of(s);
    float slopes[MOST_STUDIED_MOVES];
    memset(logits, 0, sizeof *logits * s->move_count);
    add_mark_weights(share->model, s, 0, QUICK_MARK_FEATURES, logits);
    if (s->mark_numbers && share->gradient) {
        add_policy_loss(share, s, logits, slopes);
        add_mark_slopes(share, s, 0, QUICK_MARK_FEATURES, slopes);
    }
    add_mark_weights(share->model, s, QUICK_MARK_FEATURES, MARK_FEATURES, logits);
    for (int i = 0; i < s->move_count; i++)
        logits[i] += biases[slots[i]] + biases[MOVE_SLOTS + pair_slot(s->earlier, slots[i])];
}

static void add_bias_slopes(const batch_share *share, const sample *s, const float *slopes)
{
    float *gradient = share->gradient + offset_of(share->model, MOVE_BIASES);
    const uint16_t *slots = move_slots_of(s);
    for (int i = 0; i < s->move_count; i++) {
        gradient[slots[i]] += slopes[i];
        gradient[MOVE_SLOTS + pair_slot(s->earlier, slots[i])] += slopes[i];
    }
    add_mark_slopes(share, s, QUICK_MARK_FEATURES, MARK_FEATURES, slopes);
}

/* A pattern that one position has many times moves its units that many times as far, and so
 * may a cell of several bytes. */
static float rate_factor_of(const model *m, size_t row, part p)
{
    if (p == OWN && row >= m->shape.plain_features)
        return (float)PATTERN_RATE / 100 / (1 + (float)m->uses[row] / (float)m->batch);
    if (p == OWN && is_digit_of_cell(&m->shape, row))
        return (float)CELL_RATE / 100 / (float)m->shape.board.step;
    bool has_no_groups = p == OWN && m->shape.inputs != FROM_BYTES && row >= m->blocks * m->block;
    bool is_a_plane = p == GROUPS && row < m->first[GROUPS] + m->blocks;
    return has_no_groups || is_a_plane ? 1 : row_settings[p].rate_factor;
}

/* The learning rate of a row's next step, without the bias of Adam's averages towards zero. */
static float unbiased_rate(model *m, size_t row, float learning_rate)
{
    bias_correction *c = &m->bias_corrections[row];
    c->momentum = momentum_decay * c->momentum + (1 - momentum_decay);
    c->variance = variance_decay * c->variance + (1 - variance_decay);
    return learning_rate * sqrtf(c->variance) / c->momentum;
}

#define KERNEL_FILE "learn/backprop_kernels.h"
#include "base/each_isa.h"

backprop_kernels bough_backprop_for_this_cpu(void)
{
    return FOR_THIS_CPU(training);
}
