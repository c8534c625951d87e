/* The part of infer.c that is compiled once for each level of vectors. */

/* Sums wrap around, so an accumulator is the same by whatever way it was reached. */
KERNEL ALWAYS_INLINE void PER_ISA(add_rows)(const bough_network *n, const feature_changes *c,
                                            const accumulator *from, accumulator *to,
                                            size_t registers)
{
    size_t hidden = n->shape.hidden;
    for (size_t at = 0; at < hidden; at += registers * U16_LANES) {
        u16_vector sums[MOST_REGISTERS];
        UNROLLED
        for (size_t i = 0; i < registers; i++)
            sums[i] = ((const u16_vector *)(sums_of(from) + at))[i];
        for (size_t k = 0; k < c->count; k++) {
            const u16_vector *row =
                (const u16_vector *)(n->rows + c->list[k].feature * hidden + at);
            UNROLLED
            for (size_t i = 0; i < registers; i++)
                sums[i] = (u16_vector)(sums[i] + TIMES_U16(row[i], c->list[k].sign));
        }
        UNROLLED
        for (size_t i = 0; i < registers; i++)
            ((u16_vector *)(sums_of(to) + at))[i] = sums[i];
    }
}

KERNEL ALWAYS_INLINE void PER_ISA(apply)(const bough_network *n, const feature_changes *c,
                                         const accumulator *from, accumulator *to)
{
    size_t vectors = n->shape.hidden / U16_LANES;
    if (vectors % MOST_REGISTERS == 0)
        PER_ISA(add_rows)(n, c, from, to, MOST_REGISTERS);
    else if (vectors % 4 == 0)
        PER_ISA(add_rows)(n, c, from, to, 4);
    else if (vectors % 2 == 0)
        PER_ISA(add_rows)(n, c, from, to, 2);
    else
        PER_ISA(add_rows)(n, c, from, to, 1);
}

KERNEL void PER_ISA(update_from_planes)(const bough_network *n, const accumulator *from,
                                        const uint64_t *planes, accumulator *to)
{
    feature_changes c;
    list_plane_changes(inputs_in(n, from), planes, n->shape.input_size, &c);
    PER_ISA(apply)(n, &c, from, to);
    memcpy(inputs_in(n, to), planes, sizeof *planes * n->shape.input_size);
}

/* Lists are compared place by place, so one that keeps its order changes little. An accumulator
 * holds the count, and then the list. */
KERNEL bool PER_ISA(update_from_list)(const bough_network *n, const accumulator *from,
                                      const uint16_t *list, int count, accumulator *to)
{
    feature_changes c;
    c.count = 0;
    const uint16_t *before = (const uint16_t *)inputs_in(n, from) + 1;
    int shared = min_int(before[-1], count);
    int highest = 0; /* of those that are new; the rest were checked when they came */
    for (int at = 0; at < shared; at += CODES_AT_ONCE)
        for (uint64_t places = by_pairs(
                 first_bytes(DIFFERING_BYTES(before + at, list + at), 2 * (size_t)(shared - at)));
             places; places &= places - 1) {
            int i = at + lowest_bit(places) / 2;
            note_change(&c, before[i], -1, true);
            note_change(&c, list[i], 1, true);
            highest = max_int(highest, list[i]);
        }
    for (int i = shared; i < before[-1]; i++)
        note_change(&c, before[i], -1, true);
    for (int i = shared; i < count; i++) {
        note_change(&c, list[i], 1, true);
        highest = max_int(highest, list[i]);
    }
    if ((size_t)highest >= n->shape.input_size)
        return false;
    PER_ISA(apply)(n, &c, from, to);
    uint16_t *kept = inputs_in(n, to);
    kept[0] = (uint16_t)count;
    memcpy(kept + 1, list, sizeof *list * (size_t)count);
    return true;
}

/* States are compared a word at a time, and have room up to a whole one. */
KERNEL void PER_ISA(update_from_bytes)(const bough_network *n, const accumulator *from,
                                       const void *state, accumulator *to)
{
    feature_changes c;
    c.count = 0;
    const unsigned char *before = inputs_in(n, from);
    const unsigned char *after = state;
    size_t size = n->shape.input_size;
    for (size_t at = 0; at < size;) {
        for (; at < size && c.count <= MOST_CHANGES - 64; at += 8) {
            uint64_t differs = differing_bits(before + at, after + at, size - at);
            while (differs) {
                size_t bit = (size_t)lowest_bit(differs) & 56;
                size_t byte = at + bit / 8;
                differs &= ~((uint64_t)0xff << bit);
                note_byte(&c, &n->shape, byte, before[byte] ^ n->start[byte],
                          after[byte] ^ n->start[byte]);
            }
        }
        PER_ISA(apply)(n, &c, from, to);
        from = to;
        c.count = 0;
    }
    copy_state(inputs_in(n, to), state, round_up(size, STATE_ALIGNMENT));
}

/* For each window whose code has changed, takes the old feature's row off and adds the new one's.
 */
KERNEL ALWAYS_INLINE void PER_ISA(swap_rows)(const bough_network *n, const uint16_t *before,
                                             const uint16_t *after, accumulator *to,
                                             size_t registers)
{
    size_t hidden = n->shape.hidden;
    const uint16_t *features = n->patterns.features;
    for (size_t at = 0; at < hidden; at += registers * U16_LANES) {
        const int16_t *rows = n->rows + at;
        u16_vector sums[MOST_REGISTERS];
        UNROLLED
        for (size_t i = 0; i < registers; i++)
            sums[i] = ((const u16_vector *)(sums_of(to) + at))[i];
        for (size_t first = 0; first < n->shape.patterns.windows; first += CODES_AT_ONCE)
            for (uint64_t changed = by_pairs(DIFFERING_BYTES(before + first, after + first));
                 changed; changed &= changed - 1) {
                size_t window = first + (size_t)lowest_bit(changed) / 2;
                const u16_vector *gone =
                    (const u16_vector *)(rows + features[before[window]] * hidden);
                const u16_vector *come =
                    (const u16_vector *)(rows + features[after[window]] * hidden);
                UNROLLED
                for (size_t i = 0; i < registers; i++)
                    sums[i] = (u16_vector)(sums[i] + come[i] - gone[i]);
            }
        UNROLLED
        for (size_t i = 0; i < registers; i++)
            ((u16_vector *)(sums_of(to) + at))[i] = sums[i];
    }
}

KERNEL bool PER_ISA(update_patterns)(const bough_network *n, const accumulator *from,
                                     const uint8_t *places, accumulator *to)
{
    const pattern_set *p = &n->patterns;
    const uint8_t *earlier_places = (const uint8_t *)from + n->places_offset;
    const uint16_t *earlier_codes = (const uint16_t *)((const char *)from + n->codes_offset);
    uint16_t *codes = (uint16_t *)((char *)to + n->codes_offset);
    size_t code_bytes = n->accumulator_bytes - n->codes_offset;
    size_t count = places_of(&n->shape.board);
    uint16_t spare[MOST_WINDOWS];
    bool is_sound = true;
    if (from == to)
        earlier_codes = memcpy(spare, codes, code_bytes);
    else
        memcpy(codes, earlier_codes, code_bytes);
    for (size_t at = 0; at < count; at += 64)
        for (uint64_t changed =
                 first_bytes(DIFFERING_BYTES(earlier_places + at, places + at), count - at);
             changed; changed &= changed - 1) {
            size_t place = at + (size_t)lowest_bit(changed);
            is_sound &= places[place] < p->bad_value;
            change_codes(p, place, p->kind_of[places[place]] - p->kind_of[earlier_places[place]],
                         codes);
        }
    memcpy((char *)to + n->places_offset, places, count);
    if (n->shape.hidden % (4 * U16_LANES) == 0)
        PER_ISA(swap_rows)(n, earlier_codes, codes, to, 4);
    else if (n->shape.hidden % (2 * U16_LANES) == 0)
        PER_ISA(swap_rows)(n, earlier_codes, codes, to, 2);
    else
        PER_ISA(swap_rows)(n, earlier_codes, codes, to, 1);
    return is_sound;
}

KERNEL ALWAYS_INLINE u16_vector PER_ISA(clipped)(const int16_t *sums)
{
    u16_vector zero = {0};
    return MIN_I16(MAX_I16(*(const u16_vector *)sums, zero), (u16_vector)(zero + HIDDEN_ONE));
}

/* Squared clipped ReLU (SCReLU). A unit times its weight fits 16 bits, so one multiply-add gives
 * the rest. */
KERNEL int64_t PER_ISA(output_layer)(const accumulator *a, const int16_t *weights, size_t hidden)
{
    int64_t total = 0;
    for (size_t at = 0; at < hidden;) {
        i32_vector part = {0};
        for (size_t end = (size_t)min_u64(at + OUTPUT_SUM_UNITS, hidden); at < end;
             at += U16_LANES) {
            u16_vector units = PER_ISA(clipped)(sums_of(a) + at);
            part += MULTIPLY_ADD((u16_vector)(units * *(const u16_vector *)(weights + at)), units);
        }
        total += SUM_I32(part);
    }
    return total;
}

KERNEL void PER_ISA(policy_logits)(const bough_network *n, const accumulator *a,
                                   const uint16_t *slots, int count, int32_t *logits)
{
    u16_vector squares[MOST_HIDDEN / U16_LANES];
    size_t vectors = n->shape.hidden / U16_LANES;
    for (size_t i = 0; i < vectors; i++) {
        u16_vector units = PER_ISA(clipped)(sums_of(a) + i * U16_LANES);
        squares[i] = (u16_vector)(units * units >> 8);
    }
    for (int k = 0; k < count; k++) {
        const u16_vector *row = (const u16_vector *)(n->move_rows + slots[k] * n->shape.hidden);
        i32_vector sums = {0};
        for (size_t i = 0; i < vectors; i++)
            sums += MULTIPLY_ADD(squares[i], row[i]);
        logits[k] += SUM_I32(sums) / (HIDDEN_ONE * HIDDEN_ONE >> 8);
    }
}

static const kernels PER_ISA(inference) = {PER_ISA(update_from_planes), PER_ISA(update_from_list),
                                           PER_ISA(update_from_bytes),  PER_ISA(update_patterns),
                                           PER_ISA(output_layer),       PER_ISA(policy_logits)};
