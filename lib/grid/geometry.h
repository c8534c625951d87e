/* Cells and the steps between them, for squares and for hexagons. */
#ifndef LIB_GRID_GEOMETRY_H
#define LIB_GRID_GEOMETRY_H

#include "base/common.h"

#include <bough/grid.h>

#include <stdlib.h>

/* Each diagonal lies between the straight way of its number less 4, and the next one. */
enum { EAST, SOUTH, WEST, NORTH, STRAIGHT_WAYS, SQUARE_WAYS = 8, HEXAGON_WAYS = 6 };

#define DIAGONAL_LENGTH 1.4142135623730951

/* A rectangle of cells, with both its corners. */
typedef struct area {
    bough_cell first, last;
} area;

static inline bool is_same_cell(bough_cell a, bough_cell b)
{
    return a.x == b.x && a.y == b.y;
}

static inline area widened(area a, int margin)
{
    return (area){{a.first.x - margin, a.first.y - margin}, {a.last.x + margin, a.last.y + margin}};
}

/* Its first corner lies past its last if the two do not overlap. */
static inline area overlap_of(area a, area b)
{
    return (area){{max_int(a.first.x, b.first.x), max_int(a.first.y, b.first.y)},
                  {min_int(a.last.x, b.last.x), min_int(a.last.y, b.last.y)}};
}

static inline area area_around(area a, area b)
{
    return (area){{min_int(a.first.x, b.first.x), min_int(a.first.y, b.first.y)},
                  {max_int(a.last.x, b.last.x), max_int(a.last.y, b.last.y)}};
}

static ALWAYS_INLINE bough_cell square_step(bough_cell c, int way, int times)
{
    static const int across[] = {1, 0, -1, 0, 1, -1, -1, 1};
    static const int down[] = {0, 1, 0, -1, 1, 1, -1, -1};
    return (bough_cell){c.x + times * across[way], c.y + times * down[way]};
}

static inline bough_cell hexagon_step(bough_cell c, int way, int times)
{
    static const int half_cells[] = {2, 1, -1, -2, -1, 1};
    static const int down[] = {0, 1, 1, 0, -1, -1};
    int y = c.y + times * down[way];
    return (bough_cell){c.x + ((c.y & 1) + times * half_cells[way] - (y & 1)) / 2, y};
}

static ALWAYS_INLINE int ways_of(uint32_t moves)
{
    return moves == BOUGH_GRID_HEXAGONAL ? HEXAGON_WAYS
           : moves == BOUGH_GRID_FOUR    ? STRAIGHT_WAYS
                                         : SQUARE_WAYS;
}

static ALWAYS_INLINE bough_cell cell_along(uint32_t moves, bough_cell c, int way, int times)
{
    return moves == BOUGH_GRID_HEXAGONAL ? hexagon_step(c, way, times) : square_step(c, way, times);
}

static ALWAYS_INLINE bool is_diagonal(uint32_t moves, int way)
{
    return moves != BOUGH_GRID_HEXAGONAL && way >= STRAIGHT_WAYS;
}

static ALWAYS_INLINE double step_length(uint32_t moves, int way)
{
    return is_diagonal(moves, way) ? DIAGONAL_LENGTH : 1;
}

/* Of a way among squares. */
static ALWAYS_INLINE int turned(int way, int quarters)
{
    return way / STRAIGHT_WAYS * STRAIGHT_WAYS + (way + quarters) % STRAIGHT_WAYS;
}

static inline int opposite_way(uint32_t moves, int way)
{
    return moves == BOUGH_GRID_HEXAGONAL ? (way + HEXAGON_WAYS / 2) % HEXAGON_WAYS : turned(way, 2);
}

/* -1 if the cells are no neighbours. */
static inline int way_between(uint32_t moves, bough_cell from, bough_cell to)
{
    static const int8_t squares[3][3] = {{6, NORTH, 7}, {WEST, -1, EAST}, {5, SOUTH, 4}};
    if (abs(to.x - from.x) > 1 || abs(to.y - from.y) > 1)
        return -1;
    for (int way = 0; moves == BOUGH_GRID_HEXAGONAL; way++)
        if (way == HEXAGON_WAYS || is_same_cell(hexagon_step(from, way, 1), to))
            return way < HEXAGON_WAYS ? way : -1;
    int way = (int)squares[to.y - from.y + 1][to.x - from.x + 1];
    return way < ways_of(moves) ? way : -1;
}

/* Whether the corner rule lets a step pass between two cells. */
static ALWAYS_INLINE bool may_pass(uint32_t moves, bool one_is_open, bool other_is_open)
{
    return one_is_open + other_is_open + (moves == BOUGH_GRID_EIGHT_CUTTING) +
               2 * (moves == BOUGH_GRID_EIGHT_SQUEEZING) >=
           2;
}

static ALWAYS_INLINE bool cuts_corners(uint32_t moves)
{
    return moves == BOUGH_GRID_EIGHT_CUTTING || moves == BOUGH_GRID_EIGHT_SQUEEZING;
}

/* Four times the square of the straight distance between two middles, which is a whole number. */
static inline int64_t squared_distance(uint32_t moves, bough_cell a, bough_cell b)
{
    bool hexagons = moves == BOUGH_GRID_HEXAGONAL;
    int64_t across = 2 * (a.x - b.x) + (hexagons ? (a.y & 1) - (b.y & 1) : 0);
    int64_t down = a.y - b.y;
    return across * across + down * down * (hexagons ? 3 : 4);
}

static inline double straight_distance(uint32_t moves, bough_cell a, bough_cell b)
{
    return sqrt((double)squared_distance(moves, a, b)) / 2;
}

/* Of the shortest way to the nearest cell of an area, if nothing were in it. With eight neighbours
 * that is the octile distance. */
static ALWAYS_INLINE double length_to(uint32_t moves, bough_cell c, area a)
{
    int across = max_int(max_int(a.first.x - c.x, c.x - a.last.x), 0);
    int down = max_int(max_int(a.first.y - c.y, c.y - a.last.y), 0);
    if (moves == BOUGH_GRID_FOUR)
        return across + down;
    if (moves != BOUGH_GRID_HEXAGONAL)
        return across + down + (DIAGONAL_LENGTH - 2) * min_int(across, down);
    int own = 2 * c.x + (c.y & 1);
    int is_one_row = a.first.y == a.last.y;
    int half_cells = max_int(2 * a.first.x + (a.first.y & is_one_row) - own,
                             own - 2 * a.last.x - (is_one_row ? a.last.y & 1 : 1));
    return down + max_int(half_cells - down, 0) / 2.0;
}

/* A unit's growth is how often a single cell was widened to make it: by a row and a column, or on
 * hexagons by a ring. This gives the cells that it covers in one row, `down` from its place. */
static inline area row_of_body(uint32_t moves, int growth, bough_cell place, int down)
{
    bool hexagons = moves == BOUGH_GRID_HEXAGONAL;
    int first = hexagons ? place.x - growth + (abs(down) + (place.y & 1)) / 2 : place.x;
    int last = first + (hexagons ? 2 * growth - abs(down) : growth);
    return (area){{first, place.y + down}, {last, place.y + down}};
}

static inline int top_of_body(uint32_t moves, int growth)
{
    return moves == BOUGH_GRID_HEXAGONAL ? -growth : 0;
}

static inline bool body_covers(uint32_t moves, int growth, bough_cell place, bough_cell c)
{
    int down = c.y - place.y;
    area row = row_of_body(moves, growth, place, down);
    return down >= top_of_body(moves, growth) && down <= growth && c.x >= row.first.x &&
           c.x <= row.last.x;
}

/* A cell in one number. */
static inline uint32_t packed_cell(bough_cell c)
{
    return (uint32_t)c.y << 16 | (uint32_t)c.x;
}

static inline bough_cell unpacked_cell(uint32_t packed)
{
    return (bough_cell){(int32_t)(packed & 0xffff), (int32_t)(packed >> 16)};
}

#endif
