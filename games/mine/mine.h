/* The inside of a mine. */
#ifndef GAMES_MINE_MINE_H
#define GAMES_MINE_MINE_H

#include <bough/mine.h>
#include <bough/module.h>

#include <stdbool.h>
#include <string.h>

enum { FREE, ROCK, GOLD };

/* A border of rock surrounds the grid, so that no step needs a test for the edge. */
struct bough_mine {
    bough_allocator allocator;
    uint32_t size;
    uint32_t gold;
    uint8_t cells[];
};

/* Counted from the border, so the start is at 1, 1. */
typedef struct place {
    uint16_t row, column;
} place;

static const place entrance = {1, 1};

static inline uint32_t cell_count(uint32_t size)
{
    return (size + 2) * (size + 2);
}

static inline uint32_t cell_index(const bough_mine *mine, place at)
{
    return at.row * (mine->size + 2) + at.column;
}

static inline bool same_place(place a, place b)
{
    return a.row == b.row && a.column == b.column;
}

static inline place step_from(place at, int action)
{
    return (place){
        (uint16_t)(at.row + (action == BOUGH_MINE_DOWN) - (action == BOUGH_MINE_UP)),
        (uint16_t)(at.column + (action == BOUGH_MINE_RIGHT) - (action == BOUGH_MINE_LEFT))};
}

static inline bough_status out_of_memory(bough_error *error, const char *what)
{
    bough_fail(error, BOUGH_ERROR_MEMORY, "out of memory for %s", what);
    return BOUGH_ERROR_MEMORY;
}

/* Zeroed memory, or NULL. */
static inline void *allocate(const bough_allocator *allocator, size_t count, size_t size)
{
    void *block = bough_resize(allocator, NULL, 0, count * size + 1);
    return block ? memset(block, 0, count * size) : NULL;
}

static inline void release(const bough_allocator *allocator, void *block, size_t count, size_t size)
{
    bough_resize(allocator, block, count * size + 1, 0);
}

/* Makes a mine of solid rock, or refuses the size. */
bough_status bough_mine_carve(uint32_t size, const bough_allocator *allocator, bough_mine **mine,
                              bough_error *error);

/* Fills a row, counted from 0, with `size` cells. */
void bough_mine_set_row(bough_mine *mine, uint32_t row, const uint8_t *cells);

#endif
