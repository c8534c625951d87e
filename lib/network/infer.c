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

/* The features in which two views differ. */
typedef struct changes {
    size_t count;
    struct {
        uint16_t feature;
        int16_t sign; /* 1 if it has come, and -1 if it has gone */
    } list[MAX_PLANES * PLANE_BITS];
} changes;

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
static ALWAYS_INLINE void add_rows(const bough_network *n, const changes *c, const view *from,
                                   view *to, size_t step)
{
    for (size_t at = 0; at < n->hidden; at += step) {
        units sums[WIDE_STEP / LANES];
#pragma GCC unroll 16
        for (size_t i = 0; i < step / LANES; i++)
            sums[i] = ((const units *)(from->sums + at))[i];
        for (size_t k = 0; k < c->count; k++) {
            const units *row = (const units *)(n->rows + c->list[k].feature * n->hidden + at);
#pragma GCC unroll 16
            for (size_t i = 0; i < step / LANES; i++)
                sums[i] += row[i] * (uint16_t)c->list[k].sign;
        }
#pragma GCC unroll 16
        for (size_t i = 0; i < step / LANES; i++)
            ((units *)(to->sums + at))[i] = sums[i];
    }
}

static void update(const bough_network *n, const view *from, const uint64_t *planes, view *to)
{
    changes c;
    list_changes(from->planes, planes, n->plane_count, &c);
    if (n->hidden % WIDE_STEP == 0)
        add_rows(n, &c, from, to, WIDE_STEP);
    else
        add_rows(n, &c, from, to, HIDDEN_STEP);
    memcpy(to->planes, planes, sizeof *planes * n->plane_count);
}

static inline int64_t weigh(const int16_t *sums, const int16_t *weights, size_t hidden)
{
    int64_t total = 0;
    for (size_t at = 0; at < hidden; at += OUTPUT_SUM_UNITS) {
        size_t end = at + OUTPUT_SUM_UNITS < hidden ? at + OUTPUT_SUM_UNITS : hidden;
        int32_t part = 0;
        for (size_t i = at; i < end; i++) {
            int16_t unit = (int16_t)(sums[i] < 0 ? 0 : sums[i]);
            unit = (int16_t)(unit > HIDDEN_ONE ? HIDDEN_ONE : unit);
            part += (int16_t)(unit * weights[i]) * unit;
        }
        total += part;
    }
    return total;
}

static int64_t output(const bough_network *n, const view *mover, const view *other)
{
    return weigh(mover->sums, n->outputs, n->hidden) +
           weigh(other->sums, n->outputs + n->hidden, n->hidden);
}

const kernels LEVELLED(bough_kernels) = {update, output};
