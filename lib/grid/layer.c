/* Makes a layer's bits, one tile at a time. */
#include "grid/layer.h"

#include "base/bytes.h"
#include "base/layout.h"

enum {
    SEEN_SIDE = TILE_SIDE + 2, /* a tile, and the ring around it */
    COVERED_SIDE = SEEN_SIDE + BOUGH_MAX_UNIT_SIZE,
    TILES_IN_A_SLICE = 16,
    SPARE_BYTES = 8 /* for a word that is read past either end */
};

/* The prices around a tile, from the cell `first` on. */
typedef struct price_patch {
    bough_cell first;
    int side;
    float prices[COVERED_SIDE][COVERED_SIDE];
} price_patch;

/* By rows, and by columns. */
typedef struct tile_bits {
    uint64_t open[2][SEEN_SIDE], rough[2][SEEN_SIDE];
} tile_bits;

/* A row has whole words, for the flood. */
static int layer_tiles(int cells)
{
    return tiles_for(cells + 2) + tiles_for(cells + 2) % 2;
}

static unsigned char *carve_bits(layout *l, size_t bytes)
{
    unsigned char *bits = carve(l, bytes + 2 * (size_t)SPARE_BYTES);
    return bits ? bits + SPARE_BYTES : NULL;
}

static layer *lay_out_layer(layout *l, const bough_grid *g, unit_kind unit)
{
    size_t across = (size_t)layer_tiles(g->width), down = (size_t)layer_tiles(g->height);
    size_t bytes = across * down * TILE_SIDE * TILE_SIDE / 8;
    layer parts = {.unit = unit, .line_bytes = {across * TILE_SIDE / 8, down * TILE_SIDE / 8}};
    layer *made = carve(l, sizeof *made);
    parts.made_at = carve(l, sizeof *parts.made_at * across * down);
    parts.open = carve_bits(l, bytes);
    parts.rough = carve_bits(l, bytes);
    for (int way = 0; way < STRAIGHT_WAYS; way++)
        parts.stops[way] = carve_bits(l, bytes);
    if (!made)
        return NULL;
    memset(parts.made_at, 0, sizeof *parts.made_at * across * down);
    return memcpy(made, &parts, sizeof parts);
}

/* Raises each price to that of the cell so many steps along a way that does not lead up. */
static void take_dearer(const bough_grid *g, price_patch *p, int way, int steps)
{
    for (int y = 0; y < p->side; y++) {
        bough_cell shift = cell_along(g->moves, (bough_cell){0, p->first.y + y}, way, steps);
        if (shift.y - p->first.y >= p->side)
            return;
        float *own = p->prices[y];
        const float *other = p->prices[shift.y - p->first.y];
        for (int x = max_int(-shift.x, 0); x < p->side - max_int(shift.x, 0); x++)
            own[x] = other[x + shift.x] > own[x] ? other[x + shift.x] : own[x];
    }
}

/* A square body is a line swept along another, and a hexagonal one is swept along a third too. So
 * its dearest cell is found one way at a time, by doubling. It lands on the body's top left cell.
 */
static void read_prices(const bough_grid *g, unit_kind unit, bough_cell first, price_patch *p)
{
    int reach_back = -top_of_body(g->moves, unit.growth);
    p->first = (bough_cell){first.x - reach_back, first.y - reach_back};
    p->side = SEEN_SIDE + unit.growth + reach_back;
    assert(p->side >= SEEN_SIDE);
    for (int y = 0; y < p->side; y++)
        for (int x = 0; x < p->side; x++)
            p->prices[y][x] = price_for(g, (unit_kind){unit.terrain, 0},
                                        (bough_cell){p->first.x + x, p->first.y + y});
    for (int way = 0; way < 2 + is_hexagonal(g); way++)
        for (int done = 0; done < unit.growth; done += min_int(done + 1, unit.growth - done))
            take_dearer(g, p, way, min_int(done + 1, unit.growth - done));
    for (int y = 0; reach_back && y < SEEN_SIDE; y++) {
        int shift = hexagon_step((bough_cell){0, first.y + y}, 1, -reach_back).x + reach_back;
        memmove(p->prices[y], p->prices[y] + shift, sizeof(float) * SEEN_SIDE);
    }
}

/* Returns whether the open places differ in price. */
static bool find_open_places(const price_patch *p, tile_bits *bits)
{
    float least = INFINITY, most = 0;
    for (int y = 0; y < SEEN_SIDE; y++)
        for (int x = 0; x < SEEN_SIDE; x++) {
            float price = p->prices[y][x];
            uint64_t fits = price < INFINITY;
            bits->open[0][y] |= fits << x;
            bits->open[1][x] |= fits << y;
            least = price < least ? price : least;
            most = fits && price > most ? price : most;
        }
    return least < most;
}

/* Where over two places in five are rough, jumps are too short to pay, and all count as rough. */
static void find_rough_places(const price_patch *p, tile_bits *bits)
{
    int count = 0;
    for (int y = 1; y <= TILE_SIDE; y++)
        for (int x = 1; x <= TILE_SIDE; x++) {
            uint64_t differs = 0;
            UNROLLED
            for (int i = 0; i < 9; i++) {
                float other = p->prices[y + i / 3 - 1][x + i % 3 - 1];
                differs |= (uint64_t)((other != p->prices[y][x]) & (other < INFINITY));
            }
            bits->rough[0][y] |= differs << x;
            bits->rough[1][x] |= differs << y;
            count += (p->prices[y][x] < INFINITY) * (differs ? 3 : -2);
        }
    if (count > 0)
        memset(bits->rough, 0xff, sizeof bits->rough);
}

/* Where a wall beside the line ends: the first cell past it, or if corners are cut, its last. */
static uint64_t corners_in(uint32_t moves, int way, uint64_t beside)
{
    uint64_t behind = way < WEST ? beside << 1 : beside >> 1;
    uint64_t ahead = way < WEST ? beside >> 1 : beside << 1;
    return cuts_corners(moves) ? ~beside & ahead : beside & ~behind;
}

/* Stores one line of a tile, without the ring. */
static void store_line(const layer *l, unsigned char *bits, int axis, bough_cell first,
                       uint64_t line)
{
    for (size_t i = 0; i < TILE_SIDE / 8; i++)
        bits[layer_bit(l, axis, first) / 8 + i] = (unsigned char)(line >> (1 + 8 * i));
}

static void make_tile(const bough_grid *g, layer *l, int across, int down)
{
    bough_cell first = {across * TILE_SIDE - 1, down * TILE_SIDE - 1};
    price_patch patch;
    tile_bits bits = {0};
    read_prices(g, l->unit, (bough_cell){first.x - 1, first.y - 1}, &patch);
    if (find_open_places(&patch, &bits) && !is_hexagonal(g))
        find_rough_places(&patch, &bits);
    for (int i = 1; i <= TILE_SIDE; i++) {
        bough_cell lines[2] = {{first.x, first.y + i - 1}, {first.x + i - 1, first.y}};
        store_line(l, l->open, 0, lines[0], bits.open[0][i]);
        store_line(l, l->rough, 0, lines[0], bits.rough[0][i]);
        for (int way = 0; way < STRAIGHT_WAYS; way++) {
            const uint64_t *open = &bits.open[way % 2][i];
            store_line(l, l->stops[way], way % 2, lines[way % 2],
                       ~*open | bits.rough[way % 2][i] | corners_in(g->moves, way, open[-1]) |
                           corners_in(g->moves, way, open[1]));
        }
    }
}

/* Makes the tiles that a change reaches, unless they were made after it. Returns their count. At
 * the map's far edges it takes in the tiles beyond. */
static int follow_change(const bough_grid *g, layer *l)
{
    area a = widened(bough_next_change(&g->changes, &l->changes), l->unit.growth + 1);
    int across = layer_tiles(g->width), down = layer_tiles(g->height);
    bough_cell last = {a.last.x >= g->width ? across - 1 : (a.last.x + 1) / TILE_SIDE,
                       a.last.y >= g->height ? down - 1 : (a.last.y + 1) / TILE_SIDE};
    int made = 0;
    for (int y = max_int(a.first.y + 1, 0) / TILE_SIDE; y <= last.y; y++)
        for (int x = max_int(a.first.x + 1, 0) / TILE_SIDE; x <= last.x; x++)
            if (l->made_at[y * across + x] < l->changes.version) {
                l->made_at[y * across + x] = g->changes.version;
                make_tile(g, l, x, y);
                made++;
            }
    return made;
}

const layer *bough_refresh_layer(bough_grid *g, unit_kind unit)
{
    layer **l = &g->layers[unit.terrain][unit.growth];
    bough_mutex_lock(&g->lock);
    if (!*l) {
        layout measured = {0};
        lay_out_layer(&measured, g, unit);
        *l = lay_out_layer(
            &(layout){.block = bough_budget_take_unzeroed(&g->memory, measured.used)}, g, unit);
    }
    layer *found = *l;
    for (int work = 0;
         found && has_changes(&g->changes, &found->changes) && work < 16 * TILES_IN_A_SLICE;)
        work += 1 + follow_change(g, found) * (16 + 4 * unit.growth);
    if (found && !has_changes(&g->changes, &found->changes))
        store_release(&found->ready_at, g->changes.version);
    bough_mutex_unlock(&g->lock);
    return found;
}

void bough_release_layers(bough_grid *g)
{
    for (uint32_t terrain = 0; terrain < BOUGH_MAX_TERRAINS; terrain++)
        for (int growth = 0; growth < BOUGH_MAX_UNIT_SIZE; growth++)
            bough_budget_release(&g->memory, g->layers[terrain][growth]);
}
