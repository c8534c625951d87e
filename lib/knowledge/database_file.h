/* One file of a database: a head that is checked when it is opened, and a body whose blocks are
 * read and checked when they are first needed. It is not mapped, since a mapped file that another
 * program cuts short ends this one with a signal. doc/formats.md has the layout. */
#ifndef LIB_KNOWLEDGE_DATABASE_FILE_H
#define LIB_KNOWLEDGE_DATABASE_FILE_H

#include "base/atomics.h"
#include "base/file.h"
#include "base/system.h"
#include "base/threads.h"
#include "game/file_header.h"

#define DATABASE_EXTENSION ".endings"

enum { BLOCK_BYTES = 4096, SLICE_NAME_BYTES = 32 };

typedef struct summary {
    char name[SLICE_NAME_BYTES];
    uint64_t count; /* of entries */
    uint64_t wins, losses, draws, longest_win;
    uint64_t start;       /* the identity of the state that a whole game was explored from */
    uint64_t fingerprint; /* of the rules; 0 in version 1 */
} summary;

typedef struct database_file {
    file file; /* stays open, unless it is small enough to have been read whole */
    uint64_t file_size, body_offset;
    summary summary;
    unsigned char *key, *body; /* the key says how to read the body */
    size_t key_size, body_size;
    mutex *lock;                  /* for reading a block; the memory is released through this */
    unsigned char *sums;          /* of the blocks, as they were when the file was opened */
    ATOMIC(uint8_t) * is_checked; /* for each block */
    const char *path;
} database_file;

static inline void count_result(summary *s, double reward, uint32_t distance, uint64_t positions)
{
    *(reward > 0 ? &s->wins : reward < 0 ? &s->losses : &s->draws) += positions;
    if (reward > 0 && distance > s->longest_win)
        s->longest_win = distance;
}

bough_status bough_database_file_open(database_file *f, const char *path, const bough_game *game,
                                      budget *memory, bough_error *error);

/* Does nothing to a database file of zeros. */
void bough_database_file_close(database_file *f, budget *memory);

/* Writes a file of the summary, the key and the body of `f`. */
bough_status bough_database_file_write(const database_file *f, const char *path,
                                       const bough_game *game, bough_error *error);

bough_status bough_database_file_path(char path[LONGEST_PATH], const char *folder, const char *name,
                                      bough_error *error);

/* The error for a file that is not as it was written. */
bough_status bough_database_file_damaged(const database_file *f, bough_error *error);

/* The error for one that other rules made, or that is wrong. */
bough_status bough_database_file_disagrees(const database_file *f, bough_error *error);

bough_status bough_database_file_read_block(const database_file *f, size_t block,
                                            bough_error *error);

/* In a body of entries of this size, each of which begins with a hash and lies in its order, finds
 * one or returns BOUGH_END. */
bough_status bough_database_file_find(const database_file *f, uint64_t wanted, size_t size,
                                      const unsigned char **entry, bough_error *error);

/* Makes sure that the body has these bytes, and that they are sound. Any thread may call it. */
static inline bough_status fetch_bytes(const database_file *f, size_t first, size_t last,
                                       bough_error *error)
{
    bough_status status = BOUGH_OK;
    for (size_t block = first / BLOCK_BYTES; block <= last / BLOCK_BYTES && !status; block++)
        if (UNLIKELY(!load_acquire(&f->is_checked[block])))
            status = bough_database_file_read_block(f, block, error);
    return status;
}

#endif
