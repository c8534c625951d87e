/* Which parts of a grid have changed since any earlier moment.
 *
 * The map is cut into tiles, which are listed in the order of their last changes. So a change takes
 * constant time, the list never overflows, and whoever follows it reads only what is new. */
#ifndef LIB_GRID_CHANGES_H
#define LIB_GRID_CHANGES_H

#include "grid/geometry.h"

enum { TILE_SIDE = 32 };

typedef struct tile_change {
    uint64_t version, earlier_version; /* of its last two changes */
    area cells;                        /* of the last */
    uint32_t older, newer;
} tile_change;

typedef struct change_log {
    uint64_t version; /* grows with every change */
    int tiles_across;
    uint32_t
        ends; /* the count of tiles, and the index of an entry that closes the list to a ring */
    tile_change *tiles;
} change_log;

/* One that is all zero has seen nothing, and reads every tile. */
typedef struct change_reader {
    uint64_t version, caught_up_at;
    uint32_t tile; /* that it read last */
} change_reader;

static inline int tiles_for(int cells)
{
    return (cells + TILE_SIDE - 1) / TILE_SIDE;
}

static inline change_reader reader_from_now(const change_log *log)
{
    return (change_reader){log->version, log->version, log->tiles[log->ends].older};
}

static inline bool has_changes(const change_log *log, const change_reader *r)
{
    return r->version != log->version;
}

/* `tiles` has room for one more than the map has. */
void bough_changes_init(change_log *log, tile_change *tiles, int width, int height);
void bough_log_change(change_log *log, area cells);

/* Gives an area that holds all that has changed in one tile. The reader has changes. */
area bough_next_change(const change_log *log, change_reader *r);

#endif
