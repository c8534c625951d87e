/* Where each kind of unit fits. A larger one fits where the next smaller does, in every place that
 * it could shift to within it. So a search never knows a unit's size: it moves a point. */
#include "base/layout.h"
#include "grid/grid.h"

enum { SPARE_BYTES = 16 }; /* for a word that is read past the end, and a step before the start */

static lane plan_lane(layout *l, const bough_grid *g, int way)
{
    bool is_across = way == EAST || way == WEST;
    ptrdiff_t length = is_across ? g->width : g->height;
    ptrdiff_t lines = is_across ? g->height : g->width;
    ptrdiff_t bytes = length / 8 + 1;
    ptrdiff_t along = way == EAST || way == SOUTH ? 1 : -1;
    return (lane){.bits = carve(l, (size_t)(bytes * (lines + 2) + SPARE_BYTES)),
                  .origin = 8 * (bytes + 1) + (along < 0 ? length - 1 : 0),
                  .per_x = is_across ? along : 8 * bytes,
                  .per_y = is_across ? 8 * bytes : along,
                  .line_bytes = bytes};
}

static layer *lay_out_layer(layout *l, const bough_grid *g)
{
    layer parts = {0};
    layer *made = carve(l, sizeof *made);
    for (int way = 0; way < STRAIGHT_WAYS; way++)
        parts.lanes[way] = plan_lane(l, g, way);
    parts.first_runs = carve(l, sizeof *parts.first_runs * ((size_t)g->height + 1));
    if (made)
        *made = parts;
    return made;
}

static bool fits(const bough_grid *g, uint32_t terrain, int growth, bough_cell c)
{
    if (growth == 0)
        return (g->costs[cell_index(g, c)] < INFINITY) &&
               (g->terrains[cell_index(g, c)] == terrain);
    const layer *smaller = g->layers[terrain][growth - 1];
    bool all = is_open(smaller, c);
    for (int way = 0; is_hexagonal(g) && way < HEXAGON_WAYS; way++)
        all &= is_open(smaller, hexagon_step(c, way));
    for (int i = 1; !is_hexagonal(g) && i < 4; i++)
        all &= is_open(smaller, (bough_cell){c.x + i % 2, c.y + i / 2});
    return all;
}

static void flip(layer *l, bough_cell c)
{
    for (const lane *each = l->lanes; each < l->lanes + STRAIGHT_WAYS; each++)
        each->bits[bit_of(each, c) / 8] ^= (unsigned char)(1 << bit_of(each, c) % 8);
    l->has_regions = false;
}

static void refresh(const bough_grid *g, uint32_t terrain, int growth, area a)
{
    layer *l = g->layers[terrain][growth];
    bough_cell last = {min_int(a.last.x + growth, g->width - 1),
                       min_int(a.last.y + growth, g->height - 1)};
    for (bough_cell c = {0, max_int(a.first.y - growth, 0)}; c.y <= last.y; c.y++)
        for (c.x = max_int(a.first.x - growth, 0); c.x <= last.x; c.x++)
            if (fits(g, terrain, growth, c) != is_open(l, c))
                flip(l, c);
}

layer *bough_layer_for(bough_grid *g, uint32_t terrain, int growth)
{
    layer **l = &g->layers[terrain][growth];
    layout measured = {0};
    if (*l || (growth > 0 && !bough_layer_for(g, terrain, growth - 1)))
        return *l;
    lay_out_layer(&measured, g);
    if ((*l = lay_out_layer(&(layout){.block = bough_budget_take(&g->memory, measured.used)}, g)))
        refresh(g, terrain, growth, (area){{0, 0}, {g->width, g->height}});
    return *l;
}

void bough_refresh_layers(bough_grid *g, area changed)
{
    for (uint32_t terrain = 0; terrain < BOUGH_MAX_TERRAINS; terrain++)
        for (int growth = 0; growth < BOUGH_MAX_UNIT_SIZE && g->layers[terrain][growth]; growth++)
            refresh(g, terrain, growth, changed);
}

void bough_release_layers(bough_grid *g)
{
    for (uint32_t terrain = 0; terrain < BOUGH_MAX_TERRAINS; terrain++)
        for (int growth = 0; growth < BOUGH_MAX_UNIT_SIZE && g->layers[terrain][growth]; growth++) {
            bough_buffer_release(&g->memory, &g->layers[terrain][growth]->runs);
            bough_budget_release(&g->memory, g->layers[terrain][growth]);
        }
}

float bough_dearest_covered(const bough_grid *g, bough_cell c, int growth)
{
    float dearest = 0;
    for (int down = is_hexagonal(g) ? -growth : 0; down <= growth; down++) {
        int narrowing = down < 0 ? -down : down;
        int first = is_hexagonal(g) ? c.x - growth + (narrowing + (c.y & 1)) / 2 : c.x;
        int count = is_hexagonal(g) ? 2 * growth + 1 - narrowing : growth + 1;
        const float *costs = &g->costs[cell_index(g, (bough_cell){first, c.y + down})];
        for (int i = 0; i < count; i++)
            dearest = costs[i] > dearest ? costs[i] : dearest;
    }
    return dearest;
}
