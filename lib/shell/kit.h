/* The program's kit, and what stands in for each part that it leaves out. */
#ifndef LIB_SHELL_KIT_H
#define LIB_SHELL_KIT_H

#include "shell/console.h"

#include <bough/shell.h>

enum { TEXT_SIZE = 256, NOBODY = -1 };

extern bough_kit bough_shell_kit;

/* Copies the caller's kit, and refuses one whose parts do not fit. False after a complaint. */
bool bough_shell_adopt_kit(const bough_kit *given);

/* As bough_struct_read, but false after a complaint. */
bool bough_shell_read_struct(void *ours, size_t size, const void *theirs, const char *name);

/* A guard for a command: false, after a complaint, unless `has` it. */
bool bough_shell_needs(const char *job, bool has, const char *part);

/* The rules of a state's variant. */
const bough_game *bough_shell_game_of(const void *state);

/* For files: the program's name without a leading "bough-". */
const char *bough_shell_kit_name(void);

int bough_shell_player_count(void);

/* Chance has a name too. */
const char *bough_shell_player_name(int player);

/* Two players, who see everything, and no dice. */
bool bough_shell_is_plain_game(void);

/* Hidden cards, or secret rounds. */
bool bough_shell_has_secrets(void);

/* How many of the record's last plies are still secret. */
uint32_t bough_shell_secret_plies(const bough_record *record);
bool bough_shell_counts_margins(void);

static inline bool keeps_games(void)
{
    return bough_shell_kit.extension && bough_shell_kit.read_game && bough_shell_kit.write_game;
}

/* A copy for the caller to free; zeros for NULL. */
void *bough_shell_copy_state(const void *state);
void bough_shell_play_on(void *state, bough_move move);

/* A copy of `state` after `count` moves, for the caller to free. */
void *bough_shell_state_after(const void *state, const bough_move *moves, uint32_t count);
int bough_shell_mover_in(const void *state);

/* Of a game that begins at `state`, for the caller to destroy. */
bough_record *bough_shell_lone_record(const void *state);
bool bough_shell_is_legal(const void *state, bough_move move);

/* Returns how many there are, in a list for the caller to free. */
int bough_shell_list_legal_moves(const void *state, bough_move **moves);

/* `text` is NULL for the start. */
bough_status bough_shell_set_up(int variant, const char *text, void *state, bough_error *error);

const void *bough_shell_start_of(const bough_transcript *game);

/* Whether the mover is forced, in the way that this flag names. */
bool bough_shell_is_forced(const void *state, uint32_t flag);

/* In board.c. Gives a kit without a board one that shows its game's `cells`, if they fit. */
bool bough_shell_draw_cells(void);

/* For the rest, the kit must have a board. */

bool bough_shell_adopt_board(void);

/* The width, as the file, and the height, as the rank. */
bough_spot bough_shell_board_size(const void *state);
bough_square bough_shell_look_at(const void *state, bough_spot at);

/* NULL past the last piece, which count from 1. */
const bough_piece *bough_shell_piece_look(int piece);

/* False past the move's last gesture, and for chance. */
bool bough_shell_gesture_of(const void *state, bough_move move, uint32_t index, bough_gesture *out);

/* Asks of every square and every one of these moves. A wrong answer ends the program. */
void bough_shell_check_board(const void *state, const bough_move *moves, int count);

#endif
