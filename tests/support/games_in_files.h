/* Sums a file of games up, for PGN and PDN alike. */
#ifndef TESTS_GAMES_IN_FILES_H
#define TESTS_GAMES_IN_FILES_H

#include "support/testing.h"

/* For each game the plies of its main line, or "!" and the line of its error. */
static inline const char *
summarise(const char *text, bough_status (*read)(bough_reader *, bough_transcript *, bough_error *))
{
    static char summary[256];
    char *end = summary;
    bough_reader *reader = reader_of(text);
    bough_transcript *game;
    OK(bough_transcript_create(NULL, &game, &error));
    *end = '\0';
    for (bough_status status; (status = read(reader, game, &error)) != BOUGH_END;) {
        unsigned plies = 0;
        bough_item item;
        for (size_t i = 0; bough_transcript_item(game, i, &item); i++)
            plies += item.kind == BOUGH_ITEM_MOVE && item.depth == 0;
        end += sprintf(end, "%s%s%u", end > summary ? " " : "", status ? "!" : "",
                       status ? error.line : plies);
    }
    bough_transcript_destroy(game);
    bough_reader_destroy(reader);
    return summary;
}

#endif
