/* Files of self-play data. After the header, each game is a block: its size, a checksum of that
 * size, a checksum of its body, and the body. The header's version says how to read a body.
 *
 * Files may be joined end to end, so a header may stand wherever a block may. */
#ifndef LIB_LEARN_DATA_H
#define LIB_LEARN_DATA_H

#include "base/file.h"
#include "base/memory.h"
#include "game/file_header.h"

enum { BLOCK_HEADER_BYTES = 12, LARGEST_BLOCK_BYTES = 1 << 26 };
enum { FEATURE_LISTS = 1, WHOLE_GAMES = 2 }; /* the versions */

extern const file_kind bough_data_kind;

/* One game's bytes, which begin with the block's header. */
typedef struct block {
    buffer bytes;
    size_t size;
} block;

static inline cursor body_of(const block *b)
{
    const unsigned char *bytes = b->bytes.data;
    return (cursor){.next = bytes + BLOCK_HEADER_BYTES, .end = bytes + b->size};
}

/* Where up to `size` more bytes may be put, or NULL if memory runs out. */
static inline unsigned char *block_room(block *b, budget *memory, size_t size)
{
    return buffer_fit(memory, &b->bytes, b->size + size) ? (unsigned char *)b->bytes.data + b->size
                                                         : NULL;
}

static inline void block_ends_at(block *b, const unsigned char *end)
{
    b->size = (size_t)(end - (const unsigned char *)b->bytes.data);
}

/* Fills in the header of a block whose body is complete. */
void bough_block_seal(block *b);

/* A file, and how far it has been read. It may be closed and opened again between games. */
typedef struct data_file {
    file file;
    uint64_t offset;  /* of the next thing to read */
    uint32_t version; /* of the last header; 0 before the first */
    uint64_t skipped; /* bytes before `offset` that belong to no whole game */
    uint64_t first_skipped;
    bool is_own; /* it is known to hold whole games of this game, so a bad header is only damage */
} data_file;

/* Reads the next whole game, or returns BOUGH_END. What a killed run left of its last game counts
 * as the end, and `offset` then stays before it. */
bough_status bough_data_read(data_file *d, const bough_game *game, block *b, budget *memory,
                             bough_error *error);

/* Tells `on_note`, if there is one, of any bytes that were skipped. */
void bough_data_note_damage(const data_file *d, bough_note_fn on_note, void *user);

#endif
