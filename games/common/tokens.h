/* One game of PGN or PDN, cut into tokens. No rules are needed for that, so a game with an illegal
 * move still ends in the right place, and a game can be tried in several variants. */
#ifndef GAMES_COMMON_TOKENS_H
#define GAMES_COMMON_TOKENS_H

#include "common/dialect.h"

enum { MOST_TOKENS = 2000000, MOST_TEXT_BYTES = 64 << 20 }; /* in one game */

typedef struct token {
    uint32_t kind;  /* of the item that it becomes */
    uint32_t value; /* a glyph's number, or where the text of a move or comment is */
    uint32_t line, column;
} token;

typedef struct game_tokens {
    bough_reader *reader;
    const bough_allocator *allocator;
    token *tokens;
    size_t count, capacity;
    char *texts;
    size_t text_size, text_capacity;
    uint32_t first_line;
    uint32_t setup_line; /* of the FEN tag */
} game_tokens;

/* Reads the next game. Its tags and result go to the transcript, which is emptied first. Release
 * the tokens whatever the status. */
COMMON bough_status bough_tokens_read(game_tokens *t, const dialect *d, bough_reader *reader,
                                      bough_transcript *transcript, bough_error *error);
COMMON void bough_tokens_release(game_tokens *t);

typedef struct replay_report {
    size_t played;    /* tokens before the first that the main line could not get past */
    size_t blemishes; /* side lines that could not be played */
} replay_report;

/* Plays the tokens from `start`. If a transcript is given, it gets them, and the reader's listener
 * hears of blemishes. */
COMMON bough_status bough_tokens_play(const game_tokens *t, const dialect *d, const void *start,
                                      bough_transcript *transcript, replay_report *report,
                                      bough_error *error);

/* The text of the first move, or NULL. */
COMMON const char *bough_first_move(const game_tokens *t);

static inline const char *token_text(const game_tokens *t, size_t index)
{
    return t->texts + t->tokens[index].value;
}

#endif
