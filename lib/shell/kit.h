/* The program's kit, and what stands in for each part that it leaves out. */
#ifndef LIB_SHELL_KIT_H
#define LIB_SHELL_KIT_H

#include "shell/console.h"

#include <bough/shell.h>

enum { TEXT_SIZE = 256, NOBODY = -1 };

extern bough_kit kit;

/* Copies the caller's kit, and refuses one whose parts do not fit. False after a complaint. */
bool adopt_kit(const bough_kit *given);

/* As bough_struct_read, but false after a complaint. */
bool read_struct(void *ours, size_t size, const void *theirs, const char *name);

/* A guard for a command: false, after a complaint, unless `has` it. */
bool needs(const char *job, bool has, const char *part);

/* The rules of a state's variant. */
const bough_game *game_of(const void *state);

/* For files: the program's name without a leading "bough-". */
const char *kit_name(void);

int player_count(void);

/* Chance has a name too. */
const char *player_name(int player);

/* Two players, who see everything, and no dice. */
bool is_plain_game(void);

static inline bool keeps_games(void)
{
    return kit.extension && kit.read_game && kit.write_game;
}

/* A copy for the caller to free; zeros for NULL. */
void *copy_state(const void *state);
void play_on(void *state, bough_move move);

/* A copy of `state` after `count` moves, for the caller to free. */
void *state_after(const void *state, const bough_move *moves, uint32_t count);
int mover_in(const void *state);

/* Of a game that begins at `state`, for the caller to destroy. */
bough_record *lone_record(const void *state);
bool is_legal(const void *state, bough_move move);

/* Returns how many there are, in a list for the caller to free. */
int list_legal_moves(const void *state, bough_move **moves);

/* `text` is NULL for the start. */
bough_status set_up(int variant, const char *text, void *state, bough_error *error);

const void *start_of(const bough_transcript *game);

/* Whether the mover is forced, in the way that this flag names. */
bool is_forced(const void *state, uint32_t flag);

/* In board.c. The kit must have a board. */

bool adopt_board(void);

/* The width, as the file, and the height, as the rank. */
bough_spot board_size(const void *state);
bough_square look_at(const void *state, bough_spot at);

/* NULL past the last piece, which count from 1. */
const bough_piece *piece_look(int piece);

/* False past the move's last gesture, and for chance. */
bool gesture_of(const void *state, bough_move move, uint32_t index, bough_gesture *out);

/* Asks of every square and every one of these moves. A wrong answer ends the program. */
void check_board(const void *state, const bough_move *moves, int count);

#endif
