#include "grid/changes.h"

static area cells_of_tile(const change_log *log, uint32_t tile)
{
    bough_cell first = {(int)tile % log->tiles_across * TILE_SIDE,
                        (int)tile / log->tiles_across * TILE_SIDE};
    return (area){first, {first.x + TILE_SIDE - 1, first.y + TILE_SIDE - 1}};
}

static void list_as_newest(change_log *log, uint32_t tile, area cells)
{
    tile_change *all = log->tiles;
    uint32_t newest = all[log->ends].older;
    all[tile] = (tile_change){++log->version, all[tile].version, cells, newest, log->ends};
    all[newest].newer = all[log->ends].older = tile;
}

void bough_changes_init(change_log *log, tile_change *tiles, int width, int height)
{
    uint32_t count = (uint32_t)(tiles_for(width) * tiles_for(height));
    *log = (change_log){0, tiles_for(width), count, tiles};
    tiles[count].older = count;
    for (uint32_t tile = 0; tile < count; tile++)
        list_as_newest(log, tile, cells_of_tile(log, tile));
}

void bough_log_change(change_log *log, area cells)
{
    for (int down = cells.first.y / TILE_SIDE; down <= cells.last.y / TILE_SIDE; down++)
        for (int across = cells.first.x / TILE_SIDE; across <= cells.last.x / TILE_SIDE; across++) {
            uint32_t tile = (uint32_t)(down * log->tiles_across + across);
            const tile_change *t = &log->tiles[tile];
            log->tiles[t->older].newer = t->newer;
            log->tiles[t->newer].older = t->older;
            list_as_newest(log, tile, overlap_of(cells, cells_of_tile(log, tile)));
        }
}

area bough_next_change(const change_log *log, change_reader *r)
{
    const tile_change *all = log->tiles;
    assert(has_changes(log, r));
    if (all[r->tile].version != r->version) /* it has moved on since */
        for (r->tile = log->ends; r->version && all[all[r->tile].older].version > r->version;)
            r->tile = all[r->tile].older;
    r->tile =
        r->tile == log->ends || all[r->tile].version == r->version ? all[r->tile].newer : r->tile;
    const tile_change *t = &all[r->tile];
    area cells = t->earlier_version > r->caught_up_at ? cells_of_tile(log, r->tile) : t->cells;
    r->version = t->version;
    r->caught_up_at = has_changes(log, r) ? r->caught_up_at : r->version;
    return cells;
}
