/* Measures the landmarks' distances by Dijkstra's algorithm, in slices, and keeps them true. */
#include "grid/landmarks.h"

enum {
    PASSES = LANDMARKS + 1,
    EXPANSIONS_PER_CELL = 6, /* about what the landmarks cost to make */
    WORK_PER_EXPANSION = 8,
    FREE_WORK = 64, /* enough to follow a door */
    CLEARED_AT_ONCE = 64,
    STALE_SHARE = 4 /* once changes have reached one cell in so many, they are made afresh */
};

void bough_release_landmarks(bough_grid *g)
{
    if (g->landmarks)
        open_release(&g->landmarks->open, &g->memory);
    bough_budget_release(&g->memory, g->landmarks);
    g->landmarks = NULL;
    g->unguided_expansions = 0;
}

static size_t cell_count(const bough_grid *g)
{
    return (size_t)g->width * (size_t)g->height;
}

static void begin_landmarks(bough_grid *g, bough_cell start)
{
    landmarks *m = g->landmarks;
    if (!m && !(m = bough_budget_take_unzeroed(&g->memory,
                                               sizeof *m + sizeof *m->distances * cell_count(g)))) {
        g->unguided_expansions = 0;
        return;
    }
    uint64_t revision = g->landmarks ? m->revision : 0;
    if (g->landmarks)
        open_release(&m->open, &g->memory);
    *m = (landmarks){.distances = (void *)(m + 1),
                     .quantum = usual_cost_of(&g->classes) / 4,
                     .revision = revision + 1,
                     .source = start,
                     .changes = reader_from_now(&g->changes),
                     .slot = LANDMARKS};
    open_clear(&m->open, 32);
    g->landmarks = m;
}

/* Lowers the neighbours of a cell to what it allows. Rounding each step down keeps that exact.
 * False when memory runs out. */
static ALWAYS_INLINE bool spread_with(bough_grid *g, uint32_t moves, landmarks *m, int slot,
                                      bough_cell c)
{
    size_t index = cell_index(g, c);
    unit_kind unit = {terrain_at(g, index), 0};
    float own = g->costs[index];
    float prices[SQUARE_WAYS] = {0};
    double per_quantum = 1 / m->quantum;
    int distance = m->distances[index][slot];
    if (own == INFINITY)
        return true;
    UNROLLED
    for (int way = 0; way < ways_of(moves); way++) {
        bough_cell next = cell_along(moves, c, way, 1);
        float other = prices[way] = price_for(g, unit, next);
        if (other == INFINITY || m->distances[cell_index(g, next)][slot] <= distance)
            continue;
        double cost = ((double)own + other) / 2;
        if (is_diagonal(moves, way)) {
            if (!may_pass(g->moves, prices[way % 4] < INFINITY, prices[(way + 1) % 4] < INFINITY))
                continue;
            cost += (DIAGONAL_LENGTH - 1) * (own < other ? own : other);
        }
        double allowed = distance + cost * per_quantum;
        uint16_t *known = &m->distances[cell_index(g, next)][slot];
        if (allowed >= *known)
            continue;
        *known = (uint16_t)allowed;
        m->revision++;
        if (!open_push(&m->open, &g->memory, packed_cell(next), *known))
            return false;
    }
    return true;
}

static bool spread_distance(bough_grid *g, landmarks *m, int slot, bough_cell c)
{
    return ways_of(g->moves) == SQUARE_WAYS ? spread_with(g, BOUGH_GRID_EIGHT, m, slot, c)
                                            : spread_with(g, g->moves, m, slot, c);
}

/* The next landmark is the cell that is farthest from all so far. */
static void consider_as_source(const bough_grid *g, landmarks *m, int slot, bough_cell c)
{
    int distance = MOST_QUANTA;
    for (int i = 0; i <= slot; i++)
        distance = min_int(distance, m->distances[cell_index(g, c)][i]);
    if (distance > m->source_distance) {
        m->source_distance = distance;
        m->source = c;
    }
}

static bool work_on_pass(bough_grid *g, landmarks *m)
{
    int slot = max_int(m->pass - 1, 0);
    uint32_t place;
    if (m->cleared < cell_count(g)) {
        for (size_t end = (size_t)min_u64(m->cleared + CLEARED_AT_ONCE, cell_count(g));
             m->cleared < end;)
            m->distances[m->cleared++][slot] = MOST_QUANTA;
        if (m->cleared < cell_count(g))
            return true;
        m->distances[cell_index(g, m->source)][slot] = 0;
        m->source_distance = 0;
        return open_push(&m->open, &g->memory, packed_cell(m->source), 0);
    }
    if (open_pop(&m->open, &g->memory, &place)) {
        consider_as_source(g, m, slot, unpacked_cell(place));
        return spread_distance(g, m, slot, unpacked_cell(place));
    }
    for (int reach = 4 * m->source_distance + 256; m->pass == 0 && reach < MOST_QUANTA; reach *= 2)
        m->quantum /= 2;
    if (m->open.has_lost_cells)
        return false;
    open_release(&m->open, &g->memory);
    open_clear(&m->open, 32);
    m->pass++;
    m->cleared = 0;
    return true;
}

static bool is_up_to_date(const bough_grid *g, const landmarks *m)
{
    return m->pass == PASSES && m->slot == LANDMARKS && !has_changes(&g->changes, &m->changes);
}

/* For each landmark in turn, spreads from the cells around a change, row by row. Returns the work
 * done, or -1 when memory runs out. */
static int work_on_change(bough_grid *g, landmarks *m)
{
    uint32_t place;
    if (m->slot == LANDMARKS) {
        m->changed = within_map(g, widened(bough_next_change(&g->changes, &m->changes), 1));
        m->slot = 0;
        m->cleared = 0;
    }
    area a = m->changed;
    bough_cell c = {a.first.x, a.first.y + (int)m->cleared};
    if (c.y <= a.last.y) {
        for (m->cleared++; c.x <= a.last.x; c.x++)
            if (!spread_distance(g, m, m->slot, c))
                return -1;
        m->changed_cells += a.last.x - a.first.x > 2 && m->slot == 0 ? 4 : 0;
        return a.last.x - a.first.x + 1;
    }
    if (open_pop(&m->open, &g->memory, &place))
        return spread_distance(g, m, m->slot, unpacked_cell(place)) ? 1 : -1;
    m->changed_cells += m->slot++ == 0;
    m->cleared = 0;
    return 1;
}

static void work_on_landmarks(bough_grid *g, bough_cell start, int64_t work)
{
    landmarks *m = g->landmarks;
    if (has_changes(&g->changes, &m->changes) &&
        m->changed_cells > g->classes.open_cells / STALE_SHARE)
        begin_landmarks(g, start);
    while (work > 0 && !is_up_to_date(g, m)) {
        int done = m->pass == PASSES ? work_on_change(g, m) : work_on_pass(g, m) ? 1 : -1;
        if (done < 0 || m->open.has_lost_cells) {
            bough_release_landmarks(g);
            return;
        }
        work -= done;
    }
}

const landmarks *bough_ask_for_landmarks(bough_grid *g, bough_cell start, uint64_t expansions)
{
    bough_mutex_lock(&g->lock);
    if (!g->landmarks && (g->unguided_expansions += expansions) >
                             EXPANSIONS_PER_CELL * (uint64_t)g->classes.open_cells)
        begin_landmarks(g, start);
    if (g->landmarks)
        work_on_landmarks(g, start, (int64_t)expansions * WORK_PER_EXPANSION + FREE_WORK);
    const landmarks *ready = g->landmarks && is_up_to_date(g, g->landmarks) ? g->landmarks : NULL;
    bough_mutex_unlock(&g->lock);
    return ready;
}
