/* A flood fill, 64 cells at a time, that runs beside a search and tells it when its aims cannot be
 * reached. It begins at the aims: if they lie in a small region it soon ends, and if the start
 * does, so does the search. A finder keeps its flood for as long as the grid does not change. */
#ifndef LIB_GRID_FLOOD_H
#define LIB_GRID_FLOOD_H

#include "grid/layer.h"
#include "grid/marks.h"

typedef struct flood {
    const layer *layer;
    const mark_set *obstacles;
    uint32_t moves;
    uint64_t *words;  /* laid out as the layer's open places are */
    uint32_t *stamps; /* a word counts only while it has the flood's stamp */
    size_t word_count;
    uint32_t stamp;
    buffer queue; /* of the words that have grown */
    size_t first, end;
    bool is_out_of_memory;
    uint64_t version; /* of the grid, if this is one region of it; otherwise 0 */
} flood;

static inline size_t flood_words(const bough_grid *g)
{
    return ((size_t)g->width + 2 + 63) / 64 * ((size_t)g->height + 2);
}

static inline uint64_t flooded_word(const flood *f, size_t word)
{
    return f->stamps[word] == f->stamp ? f->words[word] : 0;
}

static inline bool is_flooded(const flood *f, bough_cell c)
{
    size_t bit = layer_bit(f->layer, 0, c);
    return flooded_word(f, bit / 64) >> bit % 64 & 1;
}

static inline bool is_flood_complete(const flood *f)
{
    return f->first == f->end;
}

/* The open places of a word that no obstacle blocks. */
uint64_t bough_free_word(const flood *f, size_t word);

void bough_flood_restart(flood *f, const layer *l);
void bough_flood_from(flood *f, budget *memory, bough_cell c);
void bough_flood_on(flood *f, budget *memory, int words);

#endif
