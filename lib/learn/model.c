/* A model's layout and first weights, and its way to and from a network. */
#include "learn/model.h"

#include "base/layout.h"
#include "base/tuning.h"

#include <math.h>

TUNABLE(FIRST_BIAS, 25); /* percent */
TUNABLE(FIRST_SPREAD, 5);

static size_t group_rows(model *m, const bough_game *game)
{
    const shape *s = &m->shape;
    if (s->inputs == FROM_BYTES)
        return 8 * s->input_size;
    m->width = game->board_width;
    m->height = game->board_height;
    m->block = s->inputs == FROM_PLANES ? PLANE_BITS : m->width * m->height;
    m->blocks = m->block ? s->features / m->block : 0;
    return m->blocks * (1 + m->height + m->width);
}

static void count_rows(model *m, const bough_game *game)
{
    const shape *s = &m->shape;
    size_t rows[PARTS] = {[OWN] = s->features,
                          [BIAS] = 1,
                          [GROUPS] = group_rows(m, game),
                          [OUTPUTS] = s->heads * s->sides,
                          [OUTPUT_BIASES] = s->heads / s->hidden + 1,
                          [MOVE_ROWS] = s->has_policy ? MOVE_SLOTS : 0,
                          [MOVE_BIASES] = s->has_policy ? (MOVE_SLOTS + PAIRS) / s->hidden + 1 : 0};
    for (int p = 0; p < PARTS; p++)
        m->first[p + 1] = m->first[p] + rows[p];
}

static void lay_out_model(model *m, layout *l)
{
    size_t rows = m->first[PARTS];
    m->weights = carve(l, sizeof(float) * weights_in(m));
    m->momentum = carve(l, sizeof(float) * weights_in(m));
    m->variance = carve(l, sizeof(float) * weights_in(m));
    m->bias_corrections = carve(l, sizeof *m->bias_corrections * rows);
    m->kept_bytes = l->used;
    m->start = carve(l, m->shape.input_size);
    m->fused = carve(l, sizeof(float) * offset_of(m, BIAS));
    m->touched = carve(l, sizeof *m->touched * (rows + 1));
    m->is_touched = carve(l, sizeof *m->is_touched * rows);
}

static void scatter(float *weights, size_t count, float middle, float spread, uint64_t seed)
{
    for (size_t i = 0; i < count; i++)
        weights[i] = middle + spread * ((float)bough_random_below(&seed, 2001) / 1000 - 1);
}

bool bough_model_create(model *m, const bough_game *game, const shape *s, uint64_t seed,
                        budget *memory)
{
    layout measured = {0};
    *m = (model){.shape = *s, .seed = mix(seed)};
    count_rows(m, game);
    lay_out_model(m, &measured);
    lay_out_model(m, &(layout){.block = bough_budget_take(memory, measured.used)});
    if (!m->weights)
        return false;
    scatter(m->weights + offset_of(m, BIAS), s->hidden, (float)FIRST_BIAS / 100, 0.1F,
            mix(m->seed - 1));
    scatter(m->weights + offset_of(m, OUTPUTS), s->heads * s->sides * s->hidden, 0,
            1 / sqrtf((float)s->hidden), mix(m->seed - 2));
    return true;
}

static bool is_zero(const float *weights, size_t count)
{
    while (count > 0 && weights[count - 1] == 0)
        count--;
    return count == 0;
}

void bough_model_wake(model *m, size_t feature)
{
    float *row = m->weights + feature * m->shape.hidden;
    if (is_zero(row, m->shape.hidden))
        scatter(row, m->shape.hidden, 0, (float)FIRST_SPREAD / 100, mix(m->seed + feature));
}

static void widen(float *out, const int16_t *weights, size_t count, int one)
{
    for (size_t i = 0; i < count; i++)
        out[i] = (float)weights[i] / (float)one;
}

static void narrow(int16_t *out, const float *weights, size_t count, int one)
{
    for (size_t i = 0; i < count; i++)
        out[i] = (int16_t)(weights[i] * (float)one + copysignf(0.5F, weights[i]));
}

/* Units that the network lacks get no say, until they have learned something. */
static void import_rows(float *out, const int16_t *weights, size_t rows, size_t from, size_t to,
                        int one)
{
    for (size_t row = 0; row < rows; row++) {
        widen(out + row * to, weights + row * from, from, one);
        memset(out + row * to + from, 0, sizeof *out * (to - from));
    }
}

static void import_features(model *m, const bough_network *n)
{
    size_t from = n->shape.hidden;
    size_t to = m->shape.hidden;
    for (size_t feature = 0; feature < m->shape.features; feature++) {
        float *row = m->weights + feature * to;
        widen(row, n->rows + feature * from, from, HIDDEN_ONE);
        if (!is_zero(row, from))
            scatter(row + from, to - from, 0, (float)FIRST_SPREAD / 100, mix(m->seed + feature));
    }
    widen(m->weights + offset_of(m, BIAS), n->bias, from, HIDDEN_ONE);
}

void bough_model_import(model *m, const bough_network *n, const bough_game *game)
{
    const shape *s = &m->shape;
    m->unit = counts_margin(game) ? network_unit(n, game) : 0;
    memcpy(m->start, n->start, s->inputs == FROM_BYTES ? s->input_size : 0);
    import_features(m, n);
    import_rows(m->weights + offset_of(m, OUTPUTS), n->outputs, s->heads * s->sides,
                n->shape.hidden, s->hidden, n->output_one);
    for (size_t head = 0; head < s->heads; head++)
        m->weights[offset_of(m, OUTPUT_BIASES) + head] =
            (float)n->output_biases[head] / (float)n->output_one;
    if (!s->has_policy)
        return;
    import_rows(m->weights + offset_of(m, MOVE_ROWS), n->move_rows, MOVE_SLOTS, n->shape.hidden,
                s->hidden, POLICY_ONE);
    widen(m->weights + offset_of(m, MOVE_BIASES), n->move_biases, MOVE_SLOTS + PAIRS, POLICY_ONE);
}

/* A digit that was never seen stays unknown, which keeps the file small. */
static void export_row(const model *m, size_t feature, int16_t *out)
{
    size_t hidden = m->shape.hidden;
    size_t groups[MOST_GROUPS];
    float row[MOST_HIDDEN];
    memcpy(row, m->weights + feature * hidden, sizeof *row * hidden);
    bool is_asleep = m->shape.inputs == FROM_BYTES && m->bias_corrections[feature].variance == 0;
    for (int k = is_asleep ? 0 : groups_of(m, feature, groups); k-- > 0;)
        for (size_t i = 0; i < hidden; i++)
            row[i] += m->weights[groups[k] * hidden + i];
    narrow(out + feature * hidden, row, hidden, HIDDEN_ONE);
}

/* The output weights are stored as finely as the largest of them allows. */
static void export_outputs(const model *m, bough_network *n)
{
    const shape *s = &m->shape;
    const float *outputs = m->weights + offset_of(m, OUTPUTS);
    size_t count = s->heads * s->sides * s->hidden;
    float largest = 0.1F;
    for (size_t i = 0; i < count; i++)
        largest = fmaxf(largest, fabsf(outputs[i]));
    n->output_one = max_int((int)(MOST_OUTPUT_WEIGHT / largest), 1);
    narrow(n->outputs, outputs, count, n->output_one);
    for (size_t head = 0; head < s->heads; head++)
        n->output_biases[head] =
            (int32_t)lroundf(m->weights[offset_of(m, OUTPUT_BIASES) + head] * (float)n->output_one);
}

bough_network *bough_model_export(const model *m, const bough_game *game, budget *memory)
{
    const shape *s = &m->shape;
    bough_network *n = bough_network_create(game, s, memory);
    if (!n)
        return NULL;
    n->unit = m->unit;
    memcpy(n->start, m->start, s->inputs == FROM_BYTES ? s->input_size : 0);
    for (size_t feature = 0; feature < s->features; feature++)
        export_row(m, feature, n->rows);
    narrow(n->bias, m->weights + offset_of(m, BIAS), s->hidden, HIDDEN_ONE);
    export_outputs(m, n);
    narrow(n->move_rows, m->weights + offset_of(m, MOVE_ROWS), policy_weights(s), POLICY_ONE);
    return n;
}
