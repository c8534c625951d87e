#include "game/file_header.h"

#include <stdio.h>

enum { PLANES_AT = 12, NAME_AT = 16, NAME_BYTES = HEADER_BYTES - NAME_AT };

void bough_header_write(unsigned char header[HEADER_BYTES], const file_kind *kind, uint32_t version,
                        const bough_game *game)
{
    memset(header, 0, HEADER_BYTES);
    memcpy(header, kind->magic, MAGIC_BYTES);
    put_number(header + MAGIC_BYTES, version, 4);
    put_number(header + PLANES_AT, version == kind->version_with_planes ? game->plane_count : 0, 4);
    snprintf((char *)header + NAME_AT, NAME_BYTES, "%s", game->name ? game->name : "");
}

bough_status bough_header_check(const unsigned char *header, size_t size, const file_kind *kind,
                                const bough_game *game, const char *source, bough_error *error)
{
    if (size < MAGIC_BYTES || memcmp(header, kind->magic, MAGIC_BYTES) != 0)
        return bough_fail(error, BOUGH_ERROR_INPUT, "%s is not %s", source, kind->name);
    if (size < HEADER_BYTES)
        return bough_fail(error, BOUGH_ERROR_INPUT, "%s is truncated", source);
    uint32_t version = header_version(header);
    if (version == 0 || version > kind->latest_version)
        return bough_fail(error, BOUGH_ERROR_INPUT,
                          "%s has format version %u, which Bough %s cannot read", source, version,
                          bough_version());
    unsigned char ours[HEADER_BYTES];
    bough_header_write(ours, kind, version, game);
    const char *name = (const char *)header + NAME_AT;
    const char *our_name = (const char *)ours + NAME_AT;
    if (memcmp(header, ours, HEADER_BYTES) == 0)
        return BOUGH_OK;
    bool has_planes = version == kind->version_with_planes;
    if (strncmp(name, our_name, NAME_BYTES) == 0 &&
        (!has_planes || get_number(header + PLANES_AT, 4) == game->plane_count))
        return bough_fail(error, BOUGH_ERROR_INPUT, "%s has a damaged header", source);
    if (!has_planes)
        return bough_fail(error, BOUGH_ERROR_INPUT, "%s is for another game: \"%.31s\", not \"%s\"",
                          source, name, our_name);
    return bough_fail(error, BOUGH_ERROR_INPUT,
                      "%s is for another game: \"%.31s\" with %u planes, not \"%s\" with %u",
                      source, name, get_number(header + PLANES_AT, 4), our_name, game->plane_count);
}
