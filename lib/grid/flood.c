#include "grid/flood.h"

#include "base/bytes.h"

uint64_t bough_free_word(const flood *d, size_t word)
{
    uint64_t open = little_endian_word(d->layer->open + 8 * word);
    if (!d->obstacles->count || !open)
        return open;
    size_t row_words = d->layer->line_bytes[0] / 8;
    int first_x = (int)(word % row_words) * 64 - 1;
    FOR_SPANS (s, d->obstacles, 0, word / row_words - 1) {
        int first = max_int(s->first - first_x, 0), last = min_int(s->last - first_x, 63);
        if (s->cost == INFINITY && first <= last)
            open &= ~((UINT64_MAX << first) & (UINT64_MAX >> (63 - last)));
    }
    return open;
}

void bough_flood_restart(flood *d, const layer *l)
{
    if (++d->stamp == 0) {
        memset(d->stamps, 0, sizeof *d->stamps * d->word_count);
        d->stamp = 1;
    }
    d->layer = l;
    d->first = d->end = d->version = 0;
    d->is_out_of_memory = false;
}

/* Spreads bits through the open ones on both sides, by doubling (a Kogge-Stone fill). */
static uint64_t fill_sideways(uint64_t bits, uint64_t open)
{
    uint64_t upwards = open, downwards = open;
    UNROLLED
    for (int distance = 1; distance < 64; distance *= 2) {
        bits |= (upwards & bits << distance) | (downwards & bits >> distance);
        upwards &= upwards << distance;
        downwards &= downwards >> distance;
    }
    return bits;
}

static void enqueue_word(flood *d, budget *memory, size_t word)
{
    uint32_t *queue = d->queue.data;
    if (d->first > d->end / 2 + 64) {
        memmove(queue, queue + d->first, sizeof *queue * (d->end -= d->first));
        d->first = 0;
    }
    if (buffer_fit(memory, &d->queue, sizeof *queue * (d->end + 1)))
        ((uint32_t *)d->queue.data)[d->end++] = (uint32_t)word;
    else
        d->is_out_of_memory = true;
}

static ALWAYS_INLINE void pour(flood *d, budget *memory, size_t word, uint64_t bits)
{
    uint64_t had = bits ? flooded_word(d, word) : 0;
    uint64_t open = bits & ~had ? bough_free_word(d, word) : 0;
    if (!(bits & open & ~had))
        return;
    d->words[word] = had | fill_sideways(bits & open, open);
    d->stamps[word] = d->stamp;
    enqueue_word(d, memory, word);
}

void bough_flood_from(flood *d, budget *memory, bough_cell c)
{
    size_t bit = layer_bit(d->layer, 0, c);
    pour(d, memory, bit / 64, (uint64_t)1 << bit % 64);
}

/* A diagonal that needs an open cell beside it connects nothing new. The closed ring around the map
 * keeps every word that is poured into within the layer. */
void bough_flood_on(flood *d, budget *memory, int words)
{
    size_t row_words = d->layer->line_bytes[0] / 8;
    for (; words > 0 && !is_flood_complete(d); words--) {
        size_t word = ((const uint32_t *)d->queue.data)[d->first++];
        uint64_t bits = d->words[word];
        uint64_t leftwards = d->moves == BOUGH_GRID_EIGHT_SQUEEZING ? bits : 0;
        uint64_t rightwards = leftwards;
        if (d->moves == BOUGH_GRID_HEXAGONAL)
            *(word / row_words % 2 ? &leftwards : &rightwards) = bits;
        pour(d, memory, word - 1, bits << 63);
        pour(d, memory, word + 1, bits >> 63);
        for (size_t other = word - row_words; other <= word + row_words; other += 2 * row_words) {
            pour(d, memory, other, bits | leftwards >> 1 | rightwards << 1);
            pour(d, memory, other - 1, leftwards << 63);
            pour(d, memory, other + 1, rightwards >> 63);
        }
    }
}
