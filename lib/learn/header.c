#include "learn/header.h"

enum { VERSION_AT = 8, PLANES_AT = 12, NAME_AT = 16, NAME_BYTES = HEADER_BYTES - NAME_AT };

void bough_header_write(unsigned char header[HEADER_BYTES], const file_kind *kind,
                        const bough_game *game)
{
    memset(header, 0, HEADER_BYTES);
    memcpy(header, kind->magic, VERSION_AT);
    put_number(header + VERSION_AT, kind->version, 4);
    put_number(header + PLANES_AT, game->plane_count, 4);
    snprintf((char *)header + NAME_AT, NAME_BYTES, "%s", game->name ? game->name : "");
}

bough_status bough_header_check(const unsigned char *header, size_t size, const file_kind *kind,
                                const bough_game *game, const char *source, bough_error *error)
{
    unsigned char ours[HEADER_BYTES];
    bough_header_write(ours, kind, game);
    if (size < VERSION_AT || memcmp(header, ours, VERSION_AT) != 0)
        return bough_fail(error, BOUGH_ERROR_INPUT, "%s is not %s", source, kind->name);
    if (size < HEADER_BYTES)
        return bough_fail(error, BOUGH_ERROR_INPUT, "%s is truncated", source);
    if (get_number(header + VERSION_AT, 4) != kind->version)
        return bough_fail(error, BOUGH_ERROR_INPUT,
                          "%s has format version %u, which Bough %s cannot read", source,
                          get_number(header + VERSION_AT, 4), bough_version());
    if (memcmp(header, ours, HEADER_BYTES) != 0)
        return bough_fail(error, BOUGH_ERROR_INPUT,
                          "%s is for another game: \"%.31s\" with %u planes, not \"%s\" with %u",
                          source, (const char *)header + NAME_AT, get_number(header + PLANES_AT, 4),
                          (const char *)ours + NAME_AT, game->plane_count);
    return BOUGH_OK;
}

bough_status bough_adopt_learner(bough_game *ours, const bough_game *theirs, bough_error *error)
{
    bough_status status = bough_game_adopt(ours, theirs, error);
    return status || ours->planes ? status : bad_argument(error, "the game has no planes callback");
}
