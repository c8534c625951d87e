/* The arithmetic of a network in a search. The compiler turns the same loops into the vector
 * instructions of each CPU level, so every level gives the same integers. */
#include "base/cpu_level.h"
#include "network/network.h"

#ifdef __AVX2__
enum { LANES = 16 };
#else
enum { LANES = 8 };
#endif
typedef uint16_t units __attribute__((vector_size(2 * LANES), may_alias));

enum { WIDE_STEP = 8 * LANES }; /* units that fit in the vector registers at once */

enum { MOST_CHANGES = MAX_PLANES * PLANE_BITS + 64, PLACES_AT_ONCE = 64 };

/* The features in which two accumulators differ. */
typedef struct changes {
    size_t count;
    struct {
        uint16_t feature;
        int16_t sign; /* 1 if it has come, and -1 if it has gone */
    } list[MOST_CHANGES];
} changes;

static inline int16_t *sums_of(const accumulator *v)
{
    return (int16_t *)v;
}

static inline void *inputs_in(const bough_network *n, const accumulator *v)
{
    return sums_of(v) + n->shape.hidden;
}

/* A change that is not `real` is written over by the next. */
static inline void note_change(changes *c, uint16_t feature, int16_t sign, bool real)
{
    c->list[c->count].feature = feature;
    c->list[c->count].sign = sign;
    c->count += real;
}

static inline void list_changes(const uint64_t *before, const uint64_t *after, size_t plane_count,
                                changes *out)
{
    uint32_t changed = 0;
    size_t count = 0;
    for (size_t plane = plane_count; plane-- > 0;)
        changed = 2 * changed + (before[plane] != after[plane]);
    for (; changed; changed &= changed - 1) {
        int plane = __builtin_ctz(changed);
        for (uint64_t bits = before[plane] ^ after[plane]; bits; bits &= bits - 1, count++) {
            int bit = __builtin_ctzll(bits);
            out->list[count].feature = (uint16_t)(plane * PLANE_BITS + bit);
            out->list[count].sign = (int16_t)(2 * (int)(after[plane] >> bit & 1) - 1);
        }
    }
    out->count = count;
}

/* Sums wrap around, so an accumulator is the same by whatever way it was reached. */
static ALWAYS_INLINE void add_rows(const bough_network *n, const changes *c,
                                   const accumulator *from, accumulator *to, size_t step)
{
    for (size_t at = 0; at < n->shape.hidden; at += step) {
        units sums[WIDE_STEP / LANES];
#pragma GCC unroll 16
        for (size_t i = 0; i < step / LANES; i++)
            sums[i] = ((const units *)(sums_of(from) + at))[i];
        for (size_t k = 0; k < c->count; k++) {
            const units *row = (const units *)(n->rows + c->list[k].feature * n->shape.hidden + at);
#pragma GCC unroll 16
            for (size_t i = 0; i < step / LANES; i++)
                sums[i] += row[i] * (uint16_t)c->list[k].sign;
        }
#pragma GCC unroll 16
        for (size_t i = 0; i < step / LANES; i++)
            ((units *)(sums_of(to) + at))[i] = sums[i];
    }
}

static inline void apply(const bough_network *n, const changes *c, const accumulator *from,
                         accumulator *to)
{
    if (n->shape.hidden % WIDE_STEP == 0)
        add_rows(n, c, from, to, WIDE_STEP);
    else if (n->shape.hidden % (WIDE_STEP / 2) == 0)
        add_rows(n, c, from, to, WIDE_STEP / 2);
    else
        add_rows(n, c, from, to, HIDDEN_STEP);
}

static void update_from_planes(const bough_network *n, const accumulator *from,
                               const uint64_t *planes, accumulator *to)
{
    changes c;
    list_changes(inputs_in(n, from), planes, n->shape.input_size, &c);
    apply(n, &c, from, to);
    memcpy(inputs_in(n, to), planes, sizeof *planes * n->shape.input_size);
}

/* A bit for each of the first 64 places at which two lists differ. Both have room for that many. */
static inline uint64_t differing_places(const uint16_t *a, const uint16_t *b, int count)
{
    unsigned char differs[PLACES_AT_ONCE];
    uint64_t places = 0;
    for (int i = 0; i < PLACES_AT_ONCE; i++)
        differs[i] = a[i] != b[i];
    for (int i = 0; i < PLACES_AT_ONCE; i += 8)
        places |= little_endian_word(differs + i) * 0x0102040810204080 >> 56 << i;
    return count < PLACES_AT_ONCE ? places & (((uint64_t)1 << count) - 1) : places;
}

/* Lists are compared place by place, so one that keeps its order changes little. A accumulator
 * holds the count, and then the list. */
static bool update_from_list(const bough_network *n, const accumulator *from, const uint16_t *list,
                             int count, accumulator *to)
{
    changes c;
    c.count = 0;
    const uint16_t *before = (const uint16_t *)inputs_in(n, from) + 1;
    int shared = min_int(before[-1], count);
    int highest = 0; /* of those that are new; the rest were checked when they came */
    for (int at = 0; at < shared; at += PLACES_AT_ONCE)
        for (uint64_t places = differing_places(before + at, list + at, shared - at); places;
             places &= places - 1) {
            int i = at + __builtin_ctzll(places);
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
    apply(n, &c, from, to);
    uint16_t *kept = inputs_in(n, to);
    kept[0] = (uint16_t)count;
    memcpy(kept + 1, list, sizeof *list * (size_t)count);
    return true;
}

/* `was` and `is` are how the byte differs from the start's. */
static inline void note_byte(changes *c, const shape *s, size_t byte, unsigned was, unsigned is)
{
    if (s->digit_bits == 8) {
        note_change(c, (uint16_t)(byte << 8 | was), -1, was);
        note_change(c, (uint16_t)(byte << 8 | is), 1, is);
        return;
    }
    for (int shift = 0; shift < 8; shift += s->digit_bits) {
        uint16_t gone = digit_feature(s, byte, shift, was);
        uint16_t come = digit_feature(s, byte, shift, is);
        note_change(c, gone, -1, gone != come);
        note_change(c, come, 1, gone != come);
    }
}

/* States are compared a word at a time, and have room up to a whole one. */
static void update_from_bytes(const bough_network *n, const accumulator *from, const void *state,
                              accumulator *to)
{
    changes c;
    c.count = 0;
    const unsigned char *before = inputs_in(n, from);
    const unsigned char *after = state;
    size_t size = n->shape.input_size;
    for (size_t at = 0; at < size; at += 8) {
        uint64_t differs = little_endian_word(before + at) ^ little_endian_word(after + at);
        while (differs) {
            size_t bit = (size_t)__builtin_ctzll(differs) & 56;
            size_t byte = at + bit / 8;
            differs &= ~((uint64_t)0xff << bit);
            if (byte < size)
                note_byte(&c, &n->shape, byte, before[byte] ^ n->start[byte],
                          after[byte] ^ n->start[byte]);
        }
        if (UNLIKELY(c.count > MOST_CHANGES - 64)) {
            apply(n, &c, from, to);
            from = to;
            c.count = 0;
        }
    }
    apply(n, &c, from, to);
    copy_state(inputs_in(n, to), state, round_up(size, STATE_ALIGNMENT));
}

static inline int16_t clipped(int16_t sum)
{
    int16_t unit = (int16_t)(sum < 0 ? 0 : sum);
    return (int16_t)(unit > HIDDEN_ONE ? HIDDEN_ONE : unit);
}

static int64_t output_layer(const accumulator *v, const int16_t *weights, size_t hidden)
{
    const int16_t *sums = sums_of(v);
    int64_t total = 0;
    for (size_t at = 0; at < hidden; at += OUTPUT_SUM_UNITS) {
        size_t end = at + OUTPUT_SUM_UNITS < hidden ? at + OUTPUT_SUM_UNITS : hidden;
        int32_t part = 0;
        for (size_t i = at; i < end; i++)
            part += (int16_t)(clipped(sums[i]) * weights[i]) * clipped(sums[i]);
        total += part;
    }
    return total;
}

static void policy_logits(const bough_network *n, const accumulator *v, const uint16_t *slots,
                          int count, int32_t *logits)
{
    _Alignas(CACHE_LINE) int16_t squares[MOST_HIDDEN];
    size_t hidden = n->shape.hidden / HIDDEN_STEP * HIDDEN_STEP;
    for (size_t i = 0; i < hidden; i++)
        squares[i] = (int16_t)((uint16_t)(clipped(sums_of(v)[i]) * clipped(sums_of(v)[i])) >> 8);
    for (int k = 0; k < count; k++) {
        const int16_t *row = n->move_rows + slots[k] * hidden;
        int32_t sum = 0;
        for (size_t i = 0; i < hidden; i++)
            sum += squares[i] * row[i];
        logits[k] += sum / (HIDDEN_ONE * HIDDEN_ONE >> 8);
    }
}

const kernels LEVELLED(bough_kernels) = {update_from_planes, update_from_list, update_from_bytes,
                                         output_layer, policy_logits};
