/* The state of the tokeniser, which its parts share. */
#ifndef GAMES_COMMON_SCANNER_H
#define GAMES_COMMON_SCANNER_H

#include "common/text.h"
#include "common/tokens.h"

typedef struct scanner {
    game_tokens *out;
    const dialect *dialect;
    bough_reader *reader;
    bough_transcript *transcript;
    const char *at; /* in the current line */

    uint32_t depth;   /* of variations */
    size_t moves;     /* on the main line */
    size_t tag_bytes; /* which the transcript holds, and which count as the game's text */
    bool lacks_room;  /* some text could not be kept */
    bool has_tags;
    bool has_result;
    bool after_blank; /* a blank line stands between the last token and this one */
    bool ended;       /* `at` is where the next game begins */

    /* The first fault. Scanning goes on after it, to find the end of the game. */
    bough_status status;
    bough_error *error;
} scanner;

/* Keeps `fault` as the game's error, located at `at`, unless there is an earlier one. */
void bough_scanner_fail(scanner *s, bough_error *fault);
void bough_scanner_complain(scanner *s, bough_status status, const char *what);

/* Adds to the text pool. A text ends with an added NUL. */
void bough_scanner_add_text(scanner *s, const char *text, size_t length);
void bough_scanner_add_token(scanner *s, uint32_t kind, size_t value);

/* Each reads what stands at `at`, and moves past it. */
void bough_scan_tag(scanner *s);
void bough_scan_word(scanner *s);

#endif
