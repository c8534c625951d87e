/* The part of backprop.c that is compiled once for each level of vectors. */

KERNEL ALWAYS_INLINE void PER_ISA(add_to)(float *sums, const float *row, float times, size_t count)
{
    for (size_t i = 0; i < count; i += F32_LANES)
        *(f32_vector *)(sums + i) += times * *(const f32_vector *)(row + i);
}

KERNEL ALWAYS_INLINE float PER_ISA(dot)(const float *a, const float *b, size_t count)
{
    f32_vector sums[DOT_LANES / F32_LANES] = {0};
    float lanes[DOT_LANES];
    for (size_t at = 0; at < count; at += DOT_LANES) {
        UNROLLED
        for (size_t i = 0; i < DOT_LANES / F32_LANES; i++)
            sums[i] += ((const f32_vector *)(a + at))[i] * ((const f32_vector *)(b + at))[i];
    }
    memcpy(lanes, sums, sizeof lanes);
    UNROLLED
    for (size_t i = 0; i < 4; i++)
        lanes[i] = (lanes[i] + lanes[i + 8]) + (lanes[i + 4] + lanes[i + 12]);
    return (lanes[0] + lanes[2]) + (lanes[1] + lanes[3]);
}

/* The error of rounding a pattern's row would add up over the board, so training sees the row as
 * the network will have it. Adding and taking away `whole` rounds a float. */
KERNEL void PER_ISA(fuse)(model *m, size_t feature)
{
    const float whole = 3 << 22;
    size_t hidden = m->shape.hidden;
    size_t groups[MOST_GROUPS];
    const f32_vector *own = (const f32_vector *)(m->weights + feature * hidden);
    f32_vector *fused = (f32_vector *)(m->fused + feature * hidden);
    if (m->bias_corrections[feature].variance == 0)
        bough_model_wake(m, feature);
    for (size_t i = 0; i < hidden / F32_LANES; i++) {
        f32_vector weights = own[i];
        if (feature >= m->shape.plain_features)
            weights = (weights * (float)HIDDEN_ONE + whole - whole) * (1.0F / HIDDEN_ONE);
        fused[i] = weights;
    }
    for (int k = groups_of(m, feature, groups); k-- > 0;) {
        PER_ISA(add_to)((float *)fused, m->weights + groups[k] * hidden, 1, hidden);
        touch_row(m, groups[k]);
    }
}

KERNEL void PER_ISA(touch)(model *m, const sample *const *samples, size_t count)
{
    list_touched_rows(m, samples, count);
    for (size_t i = 0; m->touched[i] < m->first[BIAS]; i++)
        PER_ISA(fuse)(m, m->touched[i]);
}

KERNEL ALWAYS_INLINE void PER_ISA(forward_pass)(const model *m, const sample *s, network_pass *p,
                                                size_t registers)
{
    const f32_vector zero = {0};
    size_t hidden = m->shape.hidden;
    const uint16_t *features = s->numbers;
    for (size_t side = 0; side < m->shape.sides; features += s->counts[side++])
        for (size_t at = 0; at < hidden; at += registers * F32_LANES) {
            f32_vector sums[FLOAT_REGISTERS];
            UNROLLED
            for (size_t i = 0; i < registers; i++)
                sums[i] = ((const f32_vector *)(m->weights + offset_of(m, BIAS) + at))[i];
            for (int k = 0; k < s->counts[side]; k++) {
                const f32_vector *row = (const f32_vector *)(m->fused + features[k] * hidden + at);
                UNROLLED
                for (size_t i = 0; i < registers; i++)
                    sums[i] += row[i];
            }
            UNROLLED
            for (size_t i = 0; i < registers; i++) {
                f32_vector unit = MIN_F32(MAX_F32(sums[i], zero), zero + 1);
                ((f32_vector *)(p->units + side * hidden + at))[i] = unit;
                ((f32_vector *)(p->squares + side * hidden + at))[i] = unit * unit;
                ((f32_vector *)(p->slopes + side * hidden + at))[i] = zero;
            }
        }
}

KERNEL void PER_ISA(value_head)(batch_share *share, const sample *s, network_pass *p)
{
    const model *m = share->model;
    size_t width = m->shape.sides * m->shape.hidden;
    size_t outputs = offset_of(m, OUTPUTS) + s->head * width;
    size_t bias = offset_of(m, OUTPUT_BIASES) + s->head;
    float slope = add_value_loss(
        share, s, m->weights[bias] + PER_ISA(dot)(p->squares, m->weights + outputs, width));
    if (!share->gradient)
        return;
    share->gradient[bias] += slope;
    PER_ISA(add_to)(share->gradient + outputs, p->squares, slope, width);
    PER_ISA(add_to)(p->slopes, m->weights + outputs, slope, width);
}

KERNEL void PER_ISA(policy_head)(batch_share *share, const sample *s, network_pass *p)
{
    size_t hidden = share->model->shape.hidden;
    size_t first_row = offset_of(share->model, MOVE_ROWS);
    const float *rows = share->model->weights + first_row;
    const uint16_t *slots = move_slots_of(s);
    float logits[MOST_STUDIED_MOVES], slopes[MOST_STUDIED_MOVES];
    begin_logits(share, s, logits);
    for (int i = 0; i < s->move_count; i++)
        logits[i] += PER_ISA(dot)(p->squares, rows + slots[i] * hidden, hidden);
    add_policy_loss(share, s, logits, slopes);
    if (!share->gradient)
        return;
    add_bias_slopes(share, s, slopes);
    for (int i = 0; i < s->move_count; i++) {
        PER_ISA(add_to)
        (share->gradient + first_row + slots[i] * hidden, p->squares, slopes[i], hidden);
        PER_ISA(add_to)(p->slopes, rows + slots[i] * hidden, slopes[i], hidden);
    }
}

KERNEL ALWAYS_INLINE void PER_ISA(backward_pass)(const model *m, const sample *s,
                                                 const network_pass *p, float *gradient,
                                                 size_t registers)
{
    const f32_vector zero = {0};
    size_t hidden = m->shape.hidden;
    const uint16_t *features = s->numbers;
    for (size_t side = 0; side < m->shape.sides; features += s->counts[side++])
        for (size_t at = 0; at < hidden; at += registers * F32_LANES) {
            f32_vector slopes[FLOAT_REGISTERS];
            UNROLLED
            for (size_t i = 0; i < registers; i++) {
                f32_vector unit = ((const f32_vector *)(p->units + side * hidden + at))[i];
                slopes[i] = ((const f32_vector *)(p->slopes + side * hidden + at))[i] *
                            BELOW_F32(unit, zero + 1, 2 * unit);
                ((f32_vector *)(gradient + offset_of(m, BIAS) + at))[i] += slopes[i];
            }
            for (int k = 0, count = s->counts[side]; k < count; k++) {
                f32_vector *row = (f32_vector *)(gradient + features[k] * hidden + at);
                UNROLLED
                for (size_t i = 0; i < registers; i++)
                    row[i] += slopes[i];
            }
        }
}

KERNEL ALWAYS_INLINE void PER_ISA(study)(batch_share *share, size_t registers)
{
    network_pass p;
    for (const sample *const *s = share->samples; s < share->samples + share->count; s++) {
        PER_ISA(forward_pass)(share->model, *s, &p, registers);
        PER_ISA(value_head)(share, *s, &p);
        if ((*s)->move_count)
            PER_ISA(policy_head)(share, *s, &p);
        if (share->gradient)
            PER_ISA(backward_pass)(share->model, *s, &p, share->gradient, registers);
    }
}

KERNEL void PER_ISA(backpropagate)(void *argument)
{
    batch_share share = *(batch_share *)argument;
    size_t vectors = share.model->shape.hidden / F32_LANES;
    if (vectors % FLOAT_REGISTERS == 0)
        PER_ISA(study)(&share, FLOAT_REGISTERS);
    else if (vectors % 4 == 0)
        PER_ISA(study)(&share, 4);
    else
        PER_ISA(study)(&share, 2);
    *(batch_share *)argument = share;
}

/* The tiny terms keep idle weights' averages from sinking to where arithmetic is slow. */
KERNEL void PER_ISA(adam_update)(model *m, size_t row, float *slopes, float rate,
                                 float weight_decay, float limit)
{
    const f32_vector zero = {0};
    size_t hidden = m->shape.hidden;
    f32_vector *gradient = (f32_vector *)slopes;
    f32_vector *weights = (f32_vector *)(m->weights + row * hidden);
    f32_vector *momentum = (f32_vector *)(m->momentum + row * hidden);
    f32_vector *variance = (f32_vector *)(m->variance + row * hidden);
    for (size_t i = 0; i < hidden / F32_LANES; i++) {
        f32_vector slope = gradient[i];
        f32_vector mean = momentum_decay * momentum[i] + (1 - momentum_decay) * slope + 1e-20F;
        f32_vector square =
            variance_decay * variance[i] + (1 - variance_decay) * slope * slope + 1e-20F;
        f32_vector weight =
            weights[i] * (1 - weight_decay) - rate * mean / (SQRT_F32(square) + 1e-6F);
        weights[i] = MAX_F32(MIN_F32(weight, zero + limit), zero - limit);
        momentum[i] = mean;
        variance[i] = square;
        gradient[i] = zero;
    }
}

/* Features come before their groups, so those have had all their slopes by their turn. */
KERNEL void PER_ISA(adam_step)(model *m, float *gradients, size_t count, float learning_rate,
                               float weight_decay)
{
    size_t hidden = m->shape.hidden;
    size_t groups[MOST_GROUPS];
    for (const uint32_t *row = m->touched; row < m->touched + m->touched_count; row++) {
        float *gradient = gradients + *row * hidden;
        part p = OWN;
        while (*row >= m->first[p + 1])
            p++;
        for (size_t k = 1; k < count; k++) {
            PER_ISA(add_to)(gradient, gradient + k * weights_in(m), 1, hidden);
            memset(gradient + k * weights_in(m), 0, sizeof *gradient * hidden);
        }
        for (int k = p == OWN ? groups_of(m, *row, groups) : 0; k-- > 0;)
            PER_ISA(add_to)(gradients + groups[k] * hidden, gradient, 1, hidden);
        PER_ISA(adam_update)
        (m, *row, gradient, unbiased_rate(m, *row, learning_rate * rate_factor_of(m, *row, p)),
         learning_rate * weight_decay, row_settings[p].limit);
    }
}

static const backprop_kernels PER_ISA(training) = {PER_ISA(touch), PER_ISA(backpropagate),
                                                   PER_ISA(adam_step)};
