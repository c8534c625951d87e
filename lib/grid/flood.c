#include "grid/flood.h"

#include "base/bytes.h"

uint64_t bough_free_word(const flood *f, size_t word)
{
    uint64_t open = little_endian_word(f->layer->open + 8 * word);
    if (!f->obstacles->count || !open)
        return open;
    size_t row_words = f->layer->line_bytes[0] / 8;
    int first_x = (int)(word % row_words) * 64 - 1;
    FOR_SPANS (s, f->obstacles, 0, word / row_words - 1) {
        int first = max_int(s->first - first_x, 0), last = min_int(s->last - first_x, 63);
        if (s->cost == INFINITY && first <= last)
            open &= ~((UINT64_MAX << first) & (UINT64_MAX >> (63 - last)));
    }
    return open;
}

void bough_flood_restart(flood *f, const layer *l)
{
    if (++f->stamp == 0) {
        memset(f->stamps, 0, sizeof *f->stamps * f->word_count);
        f->stamp = 1;
    }
    f->layer = l;
    f->first = f->end = f->version = 0;
    f->is_out_of_memory = false;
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

static void enqueue_word(flood *f, budget *memory, size_t word)
{
    uint32_t *queue = f->queue.data;
    if (f->first > f->end / 2 + 64) {
        memmove(queue, queue + f->first, sizeof *queue * (f->end -= f->first));
        f->first = 0;
    }
    if (buffer_fit(memory, &f->queue, sizeof *queue * (f->end + 1)))
        ((uint32_t *)f->queue.data)[f->end++] = (uint32_t)word;
    else
        f->is_out_of_memory = true;
}

static ALWAYS_INLINE void pour(flood *f, budget *memory, size_t word, uint64_t bits)
{
    uint64_t had = bits ? flooded_word(f, word) : 0;
    uint64_t open = bits & ~had ? bough_free_word(f, word) : 0;
    if (!(bits & open & ~had))
        return;
    f->words[word] = had | fill_sideways(bits & open, open);
    f->stamps[word] = f->stamp;
    enqueue_word(f, memory, word);
}

void bough_flood_from(flood *f, budget *memory, bough_cell c)
{
    size_t bit = layer_bit(f->layer, 0, c);
    pour(f, memory, bit / 64, (uint64_t)1 << bit % 64);
}

/* A diagonal that needs an open cell beside it connects nothing new. The closed ring around the map
 * keeps every word that is poured into within the layer. */
void bough_flood_on(flood *f, budget *memory, int words)
{
    size_t row_words = f->layer->line_bytes[0] / 8;
    for (; words > 0 && !is_flood_complete(f); words--) {
        size_t word = ((const uint32_t *)f->queue.data)[f->first++];
        uint64_t bits = f->words[word];
        uint64_t leftwards = f->moves == BOUGH_GRID_EIGHT_SQUEEZING ? bits : 0;
        uint64_t rightwards = leftwards;
        if (f->moves == BOUGH_GRID_HEXAGONAL)
            *(word / row_words % 2 ? &leftwards : &rightwards) = bits;
        pour(f, memory, word - 1, bits << 63);
        pour(f, memory, word + 1, bits >> 63);
        for (size_t other = word - row_words; other <= word + row_words; other += 2 * row_words) {
            pour(f, memory, other, bits | leftwards >> 1 | rightwards << 1);
            pour(f, memory, other - 1, leftwards << 63);
            pour(f, memory, other + 1, rightwards >> 63);
        }
    }
}
