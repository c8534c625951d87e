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
    bool has_number;     /* of a move */
    const char *result;  /* that closes the moves */
    bough_error skipped; /* the first text that was, if any */
    bool begins_line;    /* this token does */
    bool after_blank;    /* a blank line stands between the last token and this one */
    bool ended;          /* `at` is where the next game begins */

    /* The first fault. Scanning goes on after it, to find the end of the game. */
    bough_status status;
    bough_error *error;
} scanner;

/* Keeps `fault` as the game's error, located at `at`, unless there is an earlier one. */
COMMON void bough_scanner_fail(scanner *s, bough_error *fault);
COMMON void bough_scanner_complain(scanner *s, bough_status status, const char *what);

/* Adds to the text pool. A text ends with an added NUL. */
COMMON void bough_scanner_add_text(scanner *s, const char *text, size_t length);
COMMON void bough_scanner_add_token(scanner *s, uint32_t kind, size_t value);

/* False at the end of the input. */
COMMON bool bough_scanner_next_line(scanner *s);

/* Whether a tag, or PDN's /FEN "..."/, begins here. */
COMMON bool bough_is_tag(const char *bracket);
COMMON bool bough_is_set_up(const scanner *s, const char *at);

/* The usual spelling of the result at `*text`, which moves past it, or NULL. */
COMMON const char *bough_scan_result(const scanner *s, const char **text);

/* Makes the Result tag say what it and the end of the moves do. */
COMMON bough_status bough_settle_result(const scanner *s, bough_error *error);

/* Skips from `at` to `end`, for a note to mention. */
COMMON void bough_skip_text(scanner *s, const char *end);

/* Returns whether it has skipped text at `at`, or ended the game before it. */
COMMON bool bough_scan_between_games(scanner *s);

/* Each reads what stands at `at`, and moves past it. */
COMMON void bough_scan_tag(scanner *s);
COMMON void bough_scan_set_up(scanner *s);
COMMON void bough_scan_word(scanner *s);

#endif
