/* The arithmetic of a network in a search. The loops are plain, and the compiler turns them into
 * the vector instructions of each CPU level, so every level gives the same integers. */
#include "learn/level.h"
#include "learn/network.h"

/* Sums wrap around, so an accumulator is the same by whatever way it was reached. */
static inline void add_row(int16_t *restrict sums, const int16_t *restrict row, int sign,
                           size_t hidden)
{
    for (size_t at = 0; at < hidden; at += HIDDEN_STEP)
        for (size_t i = at; i < at + HIDDEN_STEP; i++)
            sums[i] = (int16_t)(sums[i] + sign * row[i]);
}

static void update(const bough_network *n, const view *from, const uint64_t *planes, view *to)
{
    size_t hidden = n->hidden;
    uint32_t changed = 0;
    for (size_t plane = 0; plane < n->plane_count; plane++)
        changed |= (uint32_t)(planes[plane] != from->planes[plane]) << plane;
    if (to != from)
        memcpy(to, from, view_bytes(n));
    for (; changed; changed &= changed - 1) {
        size_t plane = (size_t)__builtin_ctz(changed);
        const int16_t *rows = n->rows + plane * PLANE_BITS * hidden;
        for (uint64_t gone = to->planes[plane] & ~planes[plane]; gone; gone &= gone - 1)
            add_row(to->sums, rows + (size_t)__builtin_ctzll(gone) * hidden, -1, hidden);
        for (uint64_t come = planes[plane] & ~to->planes[plane]; come; come &= come - 1)
            add_row(to->sums, rows + (size_t)__builtin_ctzll(come) * hidden, 1, hidden);
        to->planes[plane] = planes[plane];
    }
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
