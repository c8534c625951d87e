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
    m->blocks = m->block ? s->plain_features / m->block : 0;
    return m->blocks * (1 + m->height + m->width);
}

static void count_rows(model *m, const bough_game *game)
{
    const shape *s = &m->shape;
    size_t move_biases = s->has_policy ? policy_weights(s) - MOVE_SLOTS * s->hidden : 0;
    size_t rows[PARTS] = {[OWN] = s->features,
                          [BIAS] = 1,
                          [GROUPS] = group_rows(m, game),
                          [OUTPUTS] = s->heads * s->sides,
                          [OUTPUT_BIASES] = s->heads / s->hidden + 1,
                          [MOVE_ROWS] = s->has_policy ? MOVE_SLOTS : 0,
                          [MOVE_BIASES] = (move_biases + s->hidden - 1) / s->hidden};
    for (int p = 0; p < PARTS; p++)
        m->first[p + 1] = m->first[p] + rows[p];
}

static void lay_out_model(model *m, layout *l)
{
    const shape *s = &m->shape;
    size_t rows = m->first[PARTS];
    size_t footprints = has_move_patterns(s) ? FOOTPRINTS : 0;
    m->weights = carve(l, sizeof(float) * weights_in(m));
    m->momentum = carve(l, sizeof(float) * weights_in(m));
    m->variance = carve(l, sizeof(float) * weights_in(m));
    m->bias_corrections = carve(l, sizeof *m->bias_corrections * rows);
    m->footprints = carve(l, sizeof *m->footprints * footprints);
    m->sightings = carve(l, footprints);
    m->kept_bytes = l->used;
    m->start = carve(l, m->shape.input_size);
    m->fused = carve(l, sizeof(float) * offset_of(m, BIAS));
    m->touched = carve(l, sizeof *m->touched * (rows + 1));
    m->uses = carve(l, sizeof *m->uses * rows);
    bough_lay_out_patterns(&m->patterns, l, &s->board, &s->patterns, s->plain_features);
    if ((m->board = carve(l, surroundings_bytes(&s->board))))
        memset(m->board, OFF_BOARD, surroundings_bytes(&s->board));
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
    if (feature < m->shape.plain_features && is_zero(row, m->shape.hidden))
        scatter(row, m->shape.hidden, 0, (float)FIRST_SPREAD / 100, mix(m->seed + feature));
}

/* A unit below zero has no slope, so it would stay there for ever. */
void bough_model_revive(model *m, const float *gradient)
{
    size_t hidden = m->shape.hidden;
    for (size_t unit = 0; unit < hidden; unit++) {
        bool is_dead = gradient[offset_of(m, BIAS) + unit] == 0;
        for (size_t row = m->first[OUTPUTS]; is_dead && row < m->first[OUTPUT_BIASES]; row++)
            is_dead = gradient[row * hidden + unit] == 0;
        for (size_t row = m->first[OUTPUTS]; is_dead && row < m->first[OUTPUT_BIASES]; row++)
            m->weights[row * hidden + unit] *= 0.98F;
        m->weights[offset_of(m, BIAS) + unit] += is_dead ? 0.01F : 0;
    }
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

/* Each new unit begins as the twin of an old one (Net2Net), so that it is of use from the start. */
static void import_twins(float *row, const int16_t *weights, size_t from, size_t to)
{
    widen(row, weights, from, HIDDEN_ONE);
    for (size_t unit = from; unit < to; unit++)
        row[unit] = row[unit % from];
}

/* Twins share out their weight, which changes no value. Opposite signs drive them apart. */
static void import_outputs(model *m, const bough_network *n)
{
    size_t from = n->shape.hidden;
    size_t to = m->shape.hidden;
    uint64_t seed = m->seed;
    for (size_t i = 0; i < m->shape.heads * m->shape.sides; i++) {
        float *row = m->weights + offset_of(m, OUTPUTS) + i * to;
        widen(row, n->outputs + i * from, from, n->output_one);
        for (size_t unit = from; unit < to; unit++) {
            float share = (float)(25 + bough_random_below(&seed, 25)) / 100;
            row[unit] = row[unit % from] * (unit / from % 2 ? -share : share);
            row[unit % from] -= row[unit];
        }
    }
    for (size_t head = 0; head < m->shape.heads; head++)
        m->weights[offset_of(m, OUTPUT_BIASES) + head] =
            (float)n->output_biases[head] / (float)n->output_one;
}

static void import_policy(model *m, const bough_network *n)
{
    size_t from = n->shape.hidden;
    for (size_t slot = 0; slot < MOVE_SLOTS; slot++)
        widen(m->weights + offset_of(m, MOVE_ROWS) + slot * m->shape.hidden,
              n->move_rows + slot * from, from, POLICY_ONE);
    widen(m->weights + offset_of(m, MOVE_BIASES), n->move_biases,
          policy_weights(&n->shape) - MOVE_SLOTS * from, POLICY_ONE);
    if (has_move_patterns(&n->shape))
        memcpy(m->footprints, n->footprints, sizeof *m->footprints * FOOTPRINTS);
}

void bough_model_import(model *m, const bough_network *n, const bough_game *game)
{
    const shape *s = &m->shape;
    size_t from = n->shape.hidden;
    assert(s->plain_features == n->shape.plain_features && s->features >= n->shape.features);
    m->unit = counts_margin(game) ? network_unit(n, game) : 0;
    m->shape.tally = n->shape.tally;
    memcpy(m->start, n->start, s->inputs == FROM_BYTES ? s->input_size : 0);
    for (size_t feature = 0; feature < n->shape.features; feature++)
        import_twins(m->weights + feature * s->hidden, n->rows + feature * from, from, s->hidden);
    import_twins(m->weights + offset_of(m, BIAS), n->bias, from, s->hidden);
    import_outputs(m, n);
    if (s->has_policy && n->shape.has_policy)
        import_policy(m, n);
}

/* A digit that was never seen stays unknown, which keeps the file small. */
static void export_row(const model *m, size_t feature, int16_t *out)
{
    size_t hidden = m->shape.hidden;
    size_t groups[MOST_GROUPS];
    float row[MOST_HIDDEN];
    bool is_asleep = m->shape.inputs == FROM_BYTES && m->bias_corrections[feature].variance == 0;
    memcpy(row, m->weights + feature * hidden, sizeof *row * hidden);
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
    if (has_move_patterns(s))
        memcpy(n->footprints, m->footprints, sizeof *m->footprints * FOOTPRINTS);
    return n;
}
