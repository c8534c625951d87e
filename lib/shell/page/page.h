/* The commands through which the web page uses a game. They are private to it, and unlisted. Each
 * prints the JSON that the page's answers.ts describes, and complains as any command does. */
#ifndef LIB_SHELL_PAGE_H
#define LIB_SHELL_PAGE_H

#include "shell/commands/commands.h"
#include "shell/json.h"

/* In view.c. All but the last print fields of an object that is open. */
void bough_page_start(const void *state);
void bough_page_results(const void *state);
void bough_page_move(const void *state, bough_move move);
void bough_page_null_move(const void *state, bough_move move, const void *after);
int bough_page_view(bough_record *position, char **operands);

/* In think.c. The second reads a line each for the level, the count of lines, the milliseconds, the
 * seed, the FEN and the moves. The third prints lines, the best one last, and returns 0 at the end.
 */
int bough_page_engine(bough_record *position, char **operands);
void bough_page_begin(void);
int bough_page_step(int stops);

/* In files.c. */
int bough_page_read(bough_record *position, char **operands);
int bough_page_write(bough_record *position, char **operands);

#endif
