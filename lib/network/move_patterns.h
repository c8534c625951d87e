/* A move's prior, from the patterns around the cells that it changes.
 *
 * Playing every move to see what it changes would cost too much. So a network remembers each
 * move's footprint: the few cells that the move changes wherever it is made. Each of them is a
 * mark, and has features that are hashed into one table. The ring of neighbours and the way to the
 * last move are quick enough for playouts. The four lines through the cell serve only the tree. */
#ifndef LIB_NETWORK_MOVE_PATTERNS_H
#define LIB_NETWORK_MOVE_PATTERNS_H

#include "base/bytes.h"
#include "network/board.h"

#include <stdlib.h>

enum {
    MOST_MARKS = 3,
    FOOTPRINT_BITS = 14,
    FOOTPRINTS = 1 << FOOTPRINT_BITS,
    MOVE_PATTERN_BITS = 16,
    MOVE_PATTERNS = 1 << MOVE_PATTERN_BITS,
    QUICK_MARK_FEATURES = 2,
    MARK_FEATURES = QUICK_MARK_FEATURES + 4,
    BOARD_MARGIN = 3, /* cells, which is how far a line reaches */
    OFF_BOARD = 0xfe
};

typedef struct cell_mark {
    uint8_t x, y, value; /* that the cell gets */
} cell_mark;

typedef struct footprint {
    uint8_t count;
    cell_mark marks[MOST_MARKS];
} footprint;

/* A position, as the features of its moves need it. */
typedef struct surroundings {
    const uint8_t *cells; /* from the first, with a margin all round */
    int stride;
    uint64_t salt;
    int last_x, last_y; /* of the move before; far away if that is not known */
} surroundings;

static inline size_t footprint_slot(int mover, bough_move move)
{
    uint64_t hash =
        ((move ^ move >> 32) + 1) * 0x9e3779b97f4a7c15 + (uint64_t)mover * 0x6a09e667f3bcc909;
    return (size_t)(hash >> (64 - FOOTPRINT_BITS));
}

/* The room for a board with its margin, which must first be filled with OFF_BOARD. */
static inline size_t surroundings_bytes(const board_layout *b)
{
    return b->source ? (b->width + BOARD_MARGIN) * (b->height + 2 * BOARD_MARGIN + 1) + 8 : 0;
}

/* Where cards are hidden, the mover must see the board. Elsewhere one view serves all players. */
static inline int viewer_of_moves(const bough_game *game, int mover)
{
    return game->redeal ? mover : 0;
}

surroundings bough_surroundings_of(const board_layout *b, const footprint *footprints,
                                   const bough_game *game, const void *state, int mover,
                                   bough_move last_move, uint8_t *room);

/* Narrows a footprint down to what the move has changed this time too. */
void bough_learn_footprint(footprint *f, const board_layout *b, const uint8_t *before,
                           const uint8_t *after);

static inline uint16_t move_pattern_slot(uint64_t hash)
{
    return (uint16_t)((hash ^ hash >> 29) * 0xbf58476d1ce4e5b9 >> (64 - MOVE_PATTERN_BITS));
}

static inline uint64_t three_cells(const uint8_t *first)
{
    return little_endian_word(first) & 0xffffff;
}

static ALWAYS_INLINE void quick_mark_features(const surroundings *s, cell_mark m, uint16_t *out)
{
    const uint8_t *left = s->cells + (ptrdiff_t)m.y * s->stride + m.x - 1;
    uint64_t what = s->salt + m.value;
    uint64_t ring =
        (three_cells(left - s->stride) << 32 | three_cells(left + s->stride)) * 0x9e3779b97f4a7c15 +
        (three_cells(left) << 32) + what;
    int dx = m.x - s->last_x;
    int dy = m.y - s->last_y;
    bool touches = (unsigned)(dx + 1) <= 2 && (unsigned)(dy + 1) <= 2;
    uint64_t distance = (unsigned)(5 * min_int(abs(dx), 4) + min_int(abs(dy), 4) + 1);
    out[0] = move_pattern_slot(ring);
    out[1] = move_pattern_slot(touches ? ring + ((uint64_t)(3 * dx + dy + 5) << 16)
                                       : what + (distance << 16));
}

static inline void mark_features(const surroundings *s, cell_mark m, uint16_t out[MARK_FEATURES])
{
    const uint8_t *middle = s->cells + (ptrdiff_t)m.y * s->stride + m.x;
    quick_mark_features(s, m, out);
    UNROLLED
    for (int way = 0; way < 4; way++) {
        ptrdiff_t step = way ? s->stride + way - 2 : 1;
        uint64_t line = (uint64_t)way + 1;
        UNROLLED
        for (int i = -BOARD_MARGIN; i <= BOARD_MARGIN; i++)
            line = line << 8 | middle[i * step];
        out[QUICK_MARK_FEATURES + way] =
            move_pattern_slot(line * 0x9e3779b97f4a7c15 + s->salt + m.value);
    }
}

#endif
