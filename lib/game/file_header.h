/* Networks, self-play data and databases begin alike: what the file is, its version, and its game.
 */
#ifndef LIB_GAME_FILE_HEADER_H
#define LIB_GAME_FILE_HEADER_H

#include "base/bytes.h"
#include "game/game.h"

enum { MAGIC_BYTES = 8, HEADER_BYTES = 48, PLANE_BITS = 64 };

typedef struct file_kind {
    const char *magic;
    const char *name;
    uint32_t latest_version;
    uint32_t version_with_planes; /* that is tied to the game's number of them, or 0 */
} file_kind;

void bough_header_write(unsigned char header[HEADER_BYTES], const file_kind *kind, uint32_t version,
                        const bough_game *game);

/* `size` is how many bytes the file has there; `source` names it. */
bough_status bough_header_check(const unsigned char *header, size_t size, const file_kind *kind,
                                const bough_game *game, const char *source, bough_error *error);

static inline uint32_t header_version(const unsigned char header[HEADER_BYTES])
{
    return get_number(header + MAGIC_BYTES, 4);
}

#endif
