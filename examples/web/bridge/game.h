/* The commands that the page adds to a game's kit. Each prints the JSON that page/answers.ts
 * describes, and complains as any command does. */
#ifndef EXAMPLES_WEB_GAME_H
#define EXAMPLES_WEB_GAME_H

#include "web/bridge/json.h"

#include <bough/shell.h>

extern bough_kit kit;

/* What a game's `main` calls in place of bough_main. */
int page_main(const bough_kit *given, int argc, char **argv);

const bough_game *rules_of(const void *state);

/* A copy of `state` after `count` moves, for the caller to free. */
void *state_after(const void *state, const bough_move *moves, uint32_t count);

/* In view.c. The first three print fields of an object that is open. */
void print_start(const void *state);
void print_move(const void *state, bough_move move);
void print_null_move(const void *state, bough_move move, const void *after);
int run_view(bough_record *position, char **operands);

int run_think(bough_record *position, char **operands);

/* In files.c. */
int run_read(bough_record *position, char **operands);
int run_write(bough_record *position, char **operands);

#endif
