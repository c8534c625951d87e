/* One file of a database: a head that is checked when it is opened, and a body whose blocks are
 * checked when they are first read. doc/formats.md has the layout. */
#ifndef LIB_KNOWLEDGE_VOLUME_H
#define LIB_KNOWLEDGE_VOLUME_H

#include "base/file.h"
#include "network/header.h"

#include <stdatomic.h>

#define VOLUME_ENDING ".endings"

enum { BLOCK_BYTES = 4096, SLICE_NAME_BYTES = 32 };

typedef struct summary {
    char name[SLICE_NAME_BYTES];
    uint64_t count; /* of entries */
    uint64_t wins, losses, draws, longest_win;
} summary;

typedef struct volume {
    mapping file;
    summary summary;
    const unsigned char *key, *body; /* the key says how to read the body */
    size_t key_size, body_size;
    atomic_uchar *is_checked; /* for each block; the memory is released through this */
    const char *path;
} volume;

static inline void tally(summary *s, double reward, uint32_t distance, uint64_t positions)
{
    *(reward > 0 ? &s->wins : reward < 0 ? &s->losses : &s->draws) += positions;
    if (reward > 0 && distance > s->longest_win)
        s->longest_win = distance;
}

bough_status bough_volume_open(volume *v, const char *path, const bough_game *game, budget *memory,
                               bough_error *error);

/* Does nothing to a volume of zeros. */
void bough_volume_close(volume *v, budget *memory);

/* Writes a file of the summary, the key and the body of `v`. */
bough_status bough_volume_write(const volume *v, const char *path, const bough_game *game,
                                bough_error *error);

bough_status bough_volume_path(char path[LONGEST_PATH], const char *folder, const char *name,
                               bough_error *error);

/* The error for a file that is not as it was written. */
bough_status bough_volume_damaged(const volume *v, bough_error *error);

bool bough_volume_check_block(const volume *v, size_t block);

/* Whether these bytes of the body, which lie in at most two blocks, are sound. Up to four more may
 * be read. */
static inline bool is_sound(const volume *v, size_t first, size_t last)
{
    for (size_t block = first / BLOCK_BYTES; block <= last / BLOCK_BYTES; block++)
        if (UNLIKELY(!atomic_load_explicit(&v->is_checked[block], memory_order_relaxed)) &&
            !bough_volume_check_block(v, block))
            return false;
    return true;
}

#endif
