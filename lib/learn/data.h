/* Self-play data. After the header, each game is a block: its size, a checksum of that size, a
 * checksum of its positions, and those.
 *
 * A position is a byte for the mover and how the game ended for them, two for the points that the
 * search expected, and for each player the features that changed since the last position: a count
 * and their numbers, of two bytes each. */
#ifndef LIB_LEARN_DATA_H
#define LIB_LEARN_DATA_H

#include "base/memory.h"
#include "learn/header.h"

enum {
    BLOCK_HEADER_BYTES = 12,
    LARGEST_BLOCK_BYTES = 1 << 26,
    ALL_POINTS = 65534,
    NOT_SCORED = 65535 /* the search had no evaluation, and saw no end */
};

typedef struct example {
    int mover;
    int half_points;   /* that the mover got */
    uint32_t expected; /* for the mover, out of ALL_POINTS, or NOT_SCORED */
    uint64_t planes[2][MAX_PLANES];
} example;

extern const file_kind bough_data_kind;

/* One game's block, while it is written or read. */
typedef struct block {
    buffer bytes;
    size_t size, next; /* in `bytes`, which begin with the block's header */
    size_t plane_count;
    example last;
} block;

void bough_block_begin(block *b, size_t plane_count);
bool bough_block_add(block *b, budget *memory, const example *e);

/* Gives every position the game's result, and fills in the block's header. */
void bough_block_seal(block *b, int first_players_half_points);

/* Makes `last` the next position. False after the last one. */
bool bough_block_next(block *b);

typedef struct data_file {
    FILE *file;
    const char *path;
    uint64_t offset; /* of the end of the last whole block */
} data_file;

/* Reads and checks the header. */
bough_status bough_data_begin(data_file *d, const bough_game *game, bough_error *error);

/* Reads the next game, or returns BOUGH_END. A last block that is cut short counts as the end,
 * since a killed run leaves one. */
bough_status bough_data_read(data_file *d, const bough_game *game, block *b, budget *memory,
                             bough_error *error);

#endif
