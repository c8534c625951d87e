/* Jump point search (JPS; Harabor and Grastien, 2011), for square cells.
 *
 * Of the many equal paths over even ground it follows only the one that goes diagonally first, or
 * with four neighbours vertically first. Such a path turns only at the corner of a wall, so the
 * search runs straight on until it meets one, and puts nothing between on the open list. A run is
 * checked 56 cells at a time, and a diagonal is swept (both from their paper of 2014).
 *
 * Where prices differ, or an obstacle is near, a jump stops, and the search goes on by single steps
 * (after weighted jump point search: Carlson and others, 2023). */
#include "base/bytes.h"
#include "base/tuning.h"
#include "grid/expand.h"

enum { CELLS_PER_WORD = 56 };

/* A sweep that leads away from the aims is left on the open list after so many steps. */
TUNABLE(STRAY_STEPS, 12);
TUNABLE(FOUR_WAY_STRAY_STEPS, 1);

/* What a jump over even ground has come to. */
typedef struct jump_origin {
    double cost, price;
    int sweep, sweep_way;
} jump_origin;

/* How far it is to the next stop, which may be a wall. */
static ALWAYS_INLINE int run_length(const layer *l, bough_cell c, int way)
{
    size_t bit = layer_bit(l, way % 2, c) + (way < WEST ? 1 : (size_t)-1);
    const unsigned char *bytes = l->stops[way] + bit / 8;
    for (int length = 1;; length += CELLS_PER_WORD, bytes += way < WEST ? 7 : -7) {
        uint64_t stops = way < WEST ? little_endian_word(bytes) >> bit % 8
                                    : little_endian_word(bytes - 7) << (7 - bit % 8);
        if (stops)
            return length + (way < WEST ? lowest_bit(stops) : 63 - highest_bit(stops));
    }
}

static ALWAYS_INLINE void land(bough_grid_finder *f, jump_origin from, bough_cell c, int way,
                               int run)
{
    relax(f, true, c,
          (grid_node){from.cost + run * from.price, (uint16_t)(run | from.sweep << RUN_BITS),
                      (uint8_t)(way | from.sweep_way << SWEEP_WAY_SHIFT)});
}

/* Ends the run at an aim or beside an obstacle, and notes how far it has looked. */
static int shortened_run(bough_grid_finder *f, bough_cell c, int way, int length)
{
    length = steps_to_mark(&f->aim_marks, c, way, 0, length);
    if (f->obstacles.count)
        length = steps_to_mark(&f->obstacles, c, way, 1, length);
    bough_cell end = square_step(c, way, length);
    if (f->is_sliced) {
        bough_note_looking(f, area_around((area){c, c}, (area){end, end}));
        f->fuel -= length / TILE_SIDE;
    }
    return length;
}

static ALWAYS_INLINE void jump(bough_grid_finder *f, jump_origin from, bough_cell c, int way)
{
    int length = min_int(run_length(f->layer, c, way), LONGEST_RUN);
    if (UNLIKELY(f->aim_marks.heads[way % 2][way % 2 ? c.x : c.y] | f->obstacles.count |
                 f->is_sliced))
        length = shortened_run(f, c, way, length);
    bough_cell end = square_step(c, way, length);
    if (is_open(f->layer, end))
        land(f, from, end, way, length);
}

static ALWAYS_INLINE bool is_open_at(const bough_grid_finder *f, bough_cell c, int way)
{
    return is_open(f->layer, square_step(c, way, 1));
}

static bool is_near_obstacle(const bough_grid_finder *f, bough_cell c)
{
    for (int y = c.y - 1; y <= c.y + 1; y++)
        if (mark_within(&f->obstacles, (area){{c.x - 1, y}, {c.x + 1, y}}) >= 0)
            return true;
    return false;
}

static ALWAYS_INLINE bool is_uneven(const bough_grid_finder *f, bough_cell c)
{
    return is_rough(f->layer, c) || (UNLIKELY(f->obstacles.count) && is_near_obstacle(f, c));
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

/* For as long as each step brings the aims nearer, and then a few more. */
static ALWAYS_INLINE int sweep_limit(const bough_grid_finder *f, uint32_t moves, bough_cell c,
                                     int way)
{
    const area *box = &f->estimate.box;
    bough_cell step = square_step((bough_cell){0, 0}, way, 1);
    int down = step.y > 0 ? box->last.y - c.y : c.y - box->first.y;
    int across = step.x > 0 ? box->last.x - c.x : c.x - box->first.x;
    int useful = max_int(moves == BOUGH_GRID_FOUR ? down : min_int(down, across), 0);
    return min_int(useful + (moves == BOUGH_GRID_FOUR ? FOUR_WAY_STRAY_STEPS : STRAY_STEPS),
                   LONGEST_SWEEP);
}

/* Goes along a diagonal, or with four neighbours a column, and jumps off it at every cell. */
static ALWAYS_INLINE void sweep_lane(bough_grid_finder *f, uint32_t moves, jump_origin from,
                                     bough_cell c, int way)
{
    bool has_diagonals = moves != BOUGH_GRID_FOUR;
    int one = has_diagonals ? way - STRAIGHT_WAYS : EAST;
    int other = has_diagonals ? turned(one, 1) : WEST;
    int limit = sweep_limit(f, moves, c, way);
    size_t ties = f->open.stack_count;
    from.sweep_way = way;
    while ((int)is_open_at(f, c, way) &
           (!has_diagonals || may_pass(moves, is_open_at(f, c, one), is_open_at(f, c, other)))) {
        c = square_step(c, way, 1);
        from.cost += step_length(moves, way) * from.price;
        if (++from.sweep >= limit || is_uneven(f, c) || is_aim(f, c) ||
            (!has_diagonals && f->open.stack_count > ties) ||
            (cuts_corners(moves) && forced_after_diagonal(f, c, way))) {
            land(f, from, c, way, 0);
            break;
        }
        jump(f, from, c, one);
        jump(f, from, c, other);
    }
    f->fuel -= 2 * from.sweep;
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
    if (moves == BOUGH_GRID_FOUR && way % 2)
        return 1U << way | 1U << EAST | 1U << WEST;
    if (way >= STRAIGHT_WAYS)
        return 1U << way | 1U << (way - STRAIGHT_WAYS) | 1U << turned(way - STRAIGHT_WAYS, 1) |
               forced_after_diagonal(f, c, way);
    return 1U << way | forced_at_side(f, moves, c, turned(way, 1), diagonal, turned(diagonal, 1)) |
           forced_at_side(f, moves, c, turned(way, 3), turned(diagonal, 3), turned(diagonal, 2));
}

static inline void step_over_rough_ground(bough_grid_finder *f, bough_cell c, double cost)
{
    if (f->grid->moves == BOUGH_GRID_FOUR)
        step_to_neighbours(f, BOUGH_GRID_FOUR, true, c, cost);
    else
        step_to_neighbours(f, BOUGH_GRID_EIGHT, true, c, cost);
}

static ALWAYS_INLINE void expand_jump_point(bough_grid_finder *f, uint32_t moves, bough_cell c,
                                            grid_node n)
{
    if (is_uneven(f, c) || UNLIKELY(!is_open(f->layer, c))) {
        step_over_rough_ground(f, c, n.cost);
        return;
    }
    jump_origin from = {.cost = n.cost, .price = price_for(f->grid, f->unit, c)};
    unsigned ways = n.jump ? ways_on(f, moves, c, n.ways & WAY_MASK) : 0xff;
    f->fuel -= price_fuel(f);
    UNROLLED
    for (int way = 0; way < ways_of(moves); way++) {
        if (!(ways >> way & 1))
            continue;
        if (moves == BOUGH_GRID_FOUR ? way % 2 : way >= STRAIGHT_WAYS)
            sweep_lane(f, moves, from, c, way);
        else
            jump(f, from, c, way);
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

void bough_expand_by_jumps(bough_grid_finder *f)
{
    if (f->grid->moves == BOUGH_GRID_EIGHT)
        expand_cells(f, true, expand_eight);
    else if (f->grid->moves == BOUGH_GRID_EIGHT_CUTTING)
        expand_cells(f, true, expand_cutting);
    else if (f->grid->moves == BOUGH_GRID_EIGHT_SQUEEZING)
        expand_cells(f, true, expand_squeezing);
    else
        expand_cells(f, true, expand_four);
}
