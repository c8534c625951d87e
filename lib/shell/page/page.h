/* The commands through which the web page uses a game. They are private to it, and unlisted. Each
 * prints the JSON that the page's answers.ts describes, and complains as any command does. */
#ifndef LIB_SHELL_PAGE_H
#define LIB_SHELL_PAGE_H

#include "shell/commands/commands.h"
#include "shell/json.h"

/* In view.c. The first three print fields of an object that is open. */
void bough_page_start(const void *state);
void bough_page_move(const void *state, bough_move move);
void bough_page_null_move(const void *state, bough_move move, const void *after);
int bough_page_view(bough_record *position, char **operands);

int bough_page_think(bough_record *position, char **operands);

/* In files.c. */
int bough_page_read(bough_record *position, char **operands);
int bough_page_write(bough_record *position, char **operands);

#endif
