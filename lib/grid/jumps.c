/* Jump point search (Harabor and Grastien, 2011), for square cells that all cost the same.
 *
 * Of the many equal paths between two cells it follows only the one that goes diagonally first, or
 * with four neighbours vertically first. Such a path turns only at the corner of a wall, so the
 * search runs straight on until it meets one, and puts nothing between on the open list. A run is
 * checked 55 cells at a time, and a diagonal is swept whole (both from their paper of 2014).
 *
 * Costs here are lengths. */
#include "base/bytes.h"
#include "grid/finder.h"

enum { CELLS_PER_WORD = 55 };

/* What a path has come to, and the `jump` that it is making. */
typedef struct origin {
    double cost;
    int jump;
} origin;

static ALWAYS_INLINE bool cuts_corners(uint32_t moves)
{
    return moves == BOUGH_GRID_EIGHT_CUTTING || moves == BOUGH_GRID_EIGHT_SQUEEZING;
}

/* Where a wall beside the line ends: the first cell past it, or if corners are cut, its last. */
static ALWAYS_INLINE uint64_t corners_in(uint32_t moves, uint64_t beside)
{
    return cuts_corners(moves) ? ~beside & beside >> 1 : beside & ~(beside << 1);
}

/* How far it is to the next corner or wall. `*is_corner` says which. */
static ALWAYS_INLINE int run_length(const lane *l, uint32_t moves, size_t bit, bool *is_corner)
{
    for (int length = 0;; length += CELLS_PER_WORD, bit += CELLS_PER_WORD) {
        const unsigned char *line = l->bits + bit / 8;
        uint64_t open = little_endian_word(line);
        uint64_t stops = ~open | corners_in(moves, little_endian_word(line - l->line_bytes)) |
                         corners_in(moves, little_endian_word(line + l->line_bytes));
        stops = stops >> bit % 8 & (((uint64_t)2 << CELLS_PER_WORD) - 2);
        if (stops) {
            int ahead = lowest_bit(stops);
            *is_corner = open >> bit % 8 >> ahead & 1;
            return length + ahead;
        }
    }
}

static ALWAYS_INLINE void land(bough_grid_finder *f, uint32_t moves, origin from, bough_cell c,
                               int way)
{
    if (is_improved_by(f, node_of(f, c), from.cost))
        open_cell(f, c, (grid_node){from.cost, (uint16_t)way, (uint16_t)from.jump},
                  from.cost + length_to_aims(f, moves, c));
}

static int run_length_to_aim(const bough_grid_finder *f, bough_cell c, int way, int length,
                             bool *is_corner)
{
    for (int steps = 1; steps < length; steps++)
        if (is_aim(f, square_step(c, way, steps))) {
            *is_corner = true;
            return steps;
        }
    return length;
}

static ALWAYS_INLINE void jump(bough_grid_finder *f, uint32_t moves, origin from, bough_cell c,
                               int way)
{
    const lane *l = &f->layer->lanes[way];
    bool is_corner;
    int length = run_length(l, moves, bit_of(l, c), &is_corner);
    if (UNLIKELY(f->has_goal[way % 2][way % 2 ? c.x : c.y]))
        length = run_length_to_aim(f, c, way, length, &is_corner);
    if (is_corner)
        land(f, moves, (origin){from.cost + length, from.jump + length},
             square_step(c, way, length), way);
}

static ALWAYS_INLINE bool is_open_at(const bough_grid_finder *f, bough_cell c, int way)
{
    return is_open(f->layer, square_step(c, way, 1));
}

static ALWAYS_INLINE int turned(int way, int quarters)
{
    return way / STRAIGHT_WAYS * STRAIGHT_WAYS + (way + quarters) % STRAIGHT_WAYS;
}

/* The diagonals that open behind a wall, for a path that cuts corners and came diagonally. */
static ALWAYS_INLINE unsigned forced_after_diagonal(const bough_grid_finder *f, bough_cell c,
                                                    int way)
{
    int first = way - STRAIGHT_WAYS;
    unsigned right =
        (unsigned)!is_open_at(f, c, turned(first, 2)) & is_open_at(f, c, turned(way, 1));
    unsigned left =
        (unsigned)!is_open_at(f, c, turned(first, 3)) & is_open_at(f, c, turned(way, 3));
    return right << turned(way, 1) | left << turned(way, 3);
}

/* Goes along a diagonal, or with four neighbours a column, and jumps off it at every cell. */
static ALWAYS_INLINE void sweep_lane(bough_grid_finder *f, uint32_t moves, origin from,
                                     bough_cell c, int way)
{
    bool is_diagonal = moves != BOUGH_GRID_FOUR;
    int one = is_diagonal ? way - STRAIGHT_WAYS : EAST;
    int other = is_diagonal ? turned(one, 1) : WEST;
    from.jump = way % STRAIGHT_WAYS << RUN_BITS;
    while ((int)is_open_at(f, c, way) &
           (!is_diagonal || may_pass(moves, is_open_at(f, c, one), is_open_at(f, c, other)))) {
        c = square_step(c, way, 1);
        from.cost += is_diagonal ? diagonal_length : 1;
        if (is_aim(f, c) || (cuts_corners(moves) && forced_after_diagonal(f, c, way))) {
            land(f, moves, from, c, way);
            return;
        }
        jump(f, moves, from, c, one);
        jump(f, moves, from, c, other);
    }
}

/* On one side of a straight path, with the diagonals ahead and behind there. */
static ALWAYS_INLINE unsigned forced_at_side(const bough_grid_finder *f, uint32_t moves,
                                             bough_cell c, int side, int ahead, int behind)
{
    if (cuts_corners(moves))
        return (unsigned)!is_open_at(f, c, side) << ahead;
    unsigned is_forced = (unsigned)is_open_at(f, c, side) & !is_open_at(f, c, behind);
    return is_forced << side | is_forced << ahead;
}

/* A bit for each way in which the path may go on. */
static ALWAYS_INLINE unsigned ways_on(const bough_grid_finder *f, uint32_t moves, bough_cell c,
                                      int way)
{
    int diagonal = STRAIGHT_WAYS + way;
    if (way >= STRAIGHT_WAYS)
        return 1U << way | 1U << (way - STRAIGHT_WAYS) | 1U << turned(way - STRAIGHT_WAYS, 1) |
               forced_after_diagonal(f, c, way);
    return 1U << way | forced_at_side(f, moves, c, turned(way, 1), diagonal, turned(diagonal, 1)) |
           forced_at_side(f, moves, c, turned(way, 3), turned(diagonal, 3), turned(diagonal, 2));
}

static ALWAYS_INLINE void expand_jump_point(bough_grid_finder *f, uint32_t moves, bough_cell c,
                                            grid_node n)
{
    origin from = {n.cost, 0};
    unsigned ways = n.cost == 0 ? 0xff : ways_on(f, moves, c, n.mark & WAY_BITS);
    ways &= moves == BOUGH_GRID_FOUR ? 0xf : 0xff;
    UNROLLED
    for (int way = 0; way < SQUARE_WAYS; way++) {
        if (!(ways >> way & 1))
            continue;
        if (moves == BOUGH_GRID_FOUR ? way % 2 : way >= STRAIGHT_WAYS)
            sweep_lane(f, moves, from, c, way);
        else
            jump(f, moves, from, c, way);
    }
}

/* Each rule gets code of its own. */
#define EXPANSION(name, moves)                                                      \
    static ALWAYS_INLINE void name(bough_grid_finder *f, bough_cell c, grid_node n) \
    {                                                                               \
        expand_jump_point(f, moves, c, n);                                          \
    }
EXPANSION(expand_eight, BOUGH_GRID_EIGHT)
EXPANSION(expand_cutting, BOUGH_GRID_EIGHT_CUTTING)
EXPANSION(expand_squeezing, BOUGH_GRID_EIGHT_SQUEEZING)
EXPANSION(expand_four, BOUGH_GRID_FOUR)

outcome bough_search_by_jumps(bough_grid_finder *f)
{
    switch (f->grid->moves) {
    case BOUGH_GRID_EIGHT:
        return search_by(f, expand_eight);
    case BOUGH_GRID_EIGHT_CUTTING:
        return search_by(f, expand_cutting);
    case BOUGH_GRID_EIGHT_SQUEEZING:
        return search_by(f, expand_squeezing);
    default:
        return search_by(f, expand_four);
    }
}
