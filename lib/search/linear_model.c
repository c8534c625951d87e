#include "search/linear_model.h"

#include "base/bytes.h"
#include "base/tuning.h"

TUNABLE(MOBILITY_PRIOR, 20); /* hundredths of a reward: more moves are seldom worse */
TUNABLE(PLACE_DOUBT, 3);     /* times the usual, for where things lie */

enum {
    TEMPO,
    MOBILITY,
    FIRST_CLASS,
    FIRST_COUNTER = FIRST_CLASS + 2 * CELL_VALUES,
    FIRST_BITBOARD = FIRST_COUNTER + MODELLED_COUNTERS
};
enum { FITTING_SWEEPS = 40 };

void bough_linear_begin(linear_model *m, const void *state, size_t state_size)
{
    uint64_t version = m->version;
    memset(m, 0, sizeof *m);
    m->version = version;
    m->units = 1;
    m->samples.features = MODEL_FEATURES;
    m->samples.targets = 1;
    m->size = (size_t)min_u64(state_size, MODELLED_BYTES);
    for (size_t i = 0; i < m->size; i++)
        m->bytes[i] = (byte_profile){{((const uint8_t *)state)[i]}, 1};
}

void bough_linear_profile(linear_model *m, const void *state)
{
    for (size_t i = 0; i < m->size; i++) {
        byte_profile *b = &m->bytes[i];
        uint8_t byte = ((const uint8_t *)state)[i];
        int known = 0;
        while (known < b->value_count && known < CELL_VALUES && b->values[known] != byte)
            known++;
        if (known < b->value_count)
            continue;
        if (known < CELL_VALUES)
            b->values[known] = byte;
        b->value_count++;
    }
}

static bool has_many_values(const linear_model *m, size_t byte)
{
    return byte < m->size && m->bytes[byte].value_count > CELL_VALUES;
}

static void enlist(uint16_t *list, int *count, int capacity, size_t byte)
{
    for (int i = 0; i < *count; i++)
        if (list[i] == byte)
            return;
    if (*count < capacity)
        list[(*count)++] = (uint16_t)byte;
}

/* Features keep their places once they have one, so that earlier samples stay true. A byte that has
 * never changed is left out, since it may be part of a pointer. */
void bough_linear_classify(linear_model *m)
{
    m->cell_count = 0;
    for (size_t i = 0; i < m->size; i++) {
        const byte_profile *b = &m->bytes[i];
        size_t word = i / 8 * 8;
        int busy_bytes = 0;
        for (size_t k = word; k < word + 8; k++)
            busy_bytes += has_many_values(m, k);
        if (busy_bytes >= 3 && word + 8 <= m->size)
            enlist(m->bitboards, &m->bitboard_count, MODELLED_BITBOARDS, word);
        if (has_many_values(m, i))
            enlist(m->counters, &m->counter_count, MODELLED_COUNTERS, i);
        if (has_many_values(m, i) || b->value_count == 1 || busy_bytes >= 3)
            continue;
        m->cells[m->cell_count++] = (uint16_t)i;
        for (int k = 0; k < b->value_count; k++)
            if (!m->class_of_value[b->values[k]] && m->class_count < CELL_VALUES)
                m->class_of_value[b->values[k]] = (uint8_t)++m->class_count;
    }
}

/* From -1 at the first byte to 1 at the last. */
static float place_of_byte(const linear_model *m, size_t byte)
{
    return 2 * (float)byte / (float)m->size - 1;
}

static void bitboard_features(const uint8_t *bytes, float *features)
{
    uint64_t bits = little_endian_word(bytes);
    int count = count_bits(bits);
    int ranks = count_bits(bits & 0xff00ff00ff00ff00) + 2 * count_bits(bits & 0xffff0000ffff0000) +
                4 * count_bits(bits >> 32);
    features[0] = (float)count;
    features[1] = (float)ranks / 3.5F - (float)count;
}

/* Cells count against the first state's, so that one which begins to change later moves nothing. */
void bough_linear_features(const linear_model *m, const void *state, int mover, float mobility,
                           model_sample *out)
{
    const uint8_t *bytes = state;
    float classes[CELL_VALUES + 1][2] = {{0}};
    *out = (model_sample){{[TEMPO] = mover ? -1 : 1, [MOBILITY] = mover ? -mobility : mobility}};
    for (const uint16_t *cell = m->cells; cell < m->cells + m->cell_count; cell++) {
        float *now = classes[m->class_of_value[bytes[*cell]]];
        float *first = classes[m->class_of_value[m->bytes[*cell].values[0]]];
        if (now == first)
            continue;
        now[0]++;
        now[1] += place_of_byte(m, *cell);
        first[0]--;
        first[1] -= place_of_byte(m, *cell);
    }
    memcpy(out->features + FIRST_CLASS, classes + 1, sizeof *classes * CELL_VALUES);
    for (int i = 0; i < m->counter_count; i++)
        out->features[FIRST_COUNTER + i] =
            (float)(int8_t)(bytes[m->counters[i]] - m->bytes[m->counters[i]].values[0]);
    for (int i = 0; i < m->bitboard_count; i++)
        bitboard_features(bytes + m->bitboards[i], out->features + FIRST_BITBOARD + 2 * (size_t)i);
}

float bough_linear_predict(const linear_model *m, const model_sample *s)
{
    float sum = m->intercept;
    for (int i = 0; i < MODEL_FEATURES; i++)
        sum += m->weights[i] * s->features[i];
    return sum;
}

static bool is_a_place(int feature)
{
    bool is_paired =
        (feature >= FIRST_CLASS && feature < FIRST_COUNTER) || feature >= FIRST_BITBOARD;
    return is_paired && feature % 2;
}

/* Folds the weights of the cells into a table by value, for bough_linear_score. */
static void tabulate_cells(linear_model *m)
{
    for (int byte = 0; byte < 256; byte++) {
        const float *w = m->weights + FIRST_CLASS + 2 * ((ptrdiff_t)m->class_of_value[byte] - 1);
        m->cell_weights[byte][0] = m->class_of_value[byte] ? w[0] - w[1] : 0;
        m->cell_weights[byte][1] = m->class_of_value[byte] ? 2 * w[1] / (float)m->size : 0;
    }
    m->cell_offset = 0;
    for (const uint16_t *cell = m->cells; cell < m->cells + m->cell_count; cell++) {
        const float *w = m->cell_weights[m->bytes[*cell].values[0]];
        m->cell_offset -= w[0] + w[1] * (float)*cell;
    }
}

void bough_linear_fit(linear_model *m, double doubt, double kept)
{
    for (int sweep = 0; sweep < FITTING_SWEEPS; sweep++)
        for (int i = 0; i < MODEL_FEATURES; i++)
            bough_regression_step(&m->samples, 0, i,
                                  (weight_prior){i == MOBILITY ? MOBILITY_PRIOR / 100.0 : 0,
                                                 doubt * (is_a_place(i) ? PLACE_DOUBT : 1)},
                                  m->weights);
    m->intercept = bough_regression_intercept(&m->samples, 0, m->weights, doubt);
    m->version++;
    tabulate_cells(m);
    bough_regression_fade(&m->samples, kept);
}

value bough_linear_score(const linear_model *m, const void *state, int mover, float mobility)
{
    const uint8_t *bytes = state;
    float sums[2] = {m->intercept + m->cell_offset, 0};
    for (int i = 0; i < m->cell_count; i++) {
        const float *w = m->cell_weights[bytes[m->cells[i]]];
        sums[i % 2] += w[0] + w[1] * (float)m->cells[i];
    }
    for (int i = 0; i < m->counter_count; i++)
        sums[0] += m->weights[FIRST_COUNTER + i] *
                   (float)(int8_t)(bytes[m->counters[i]] - m->bytes[m->counters[i]].values[0]);
    for (int i = 0; i < m->bitboard_count; i++) {
        float features[2];
        bitboard_features(bytes + m->bitboards[i], features);
        sums[1] += m->weights[FIRST_BITBOARD + 2 * i] * features[0] +
                   m->weights[FIRST_BITBOARD + 2 * i + 1] * features[1];
    }
    float lead = (mover ? -1.0F : 1.0F) * (sums[0] + sums[1]) + m->weights[TEMPO] +
                 m->weights[MOBILITY] * mobility;
    lead *= (float)m->units;
    return lead < -BOUGH_SCORE_MAX  ? -BOUGH_SCORE_MAX
           : lead > BOUGH_SCORE_MAX ? BOUGH_SCORE_MAX
                                    : (value)lead;
}
