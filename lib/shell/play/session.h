/* A game being played, whether on the board screen or line by line. */
#ifndef LIB_SHELL_PLAY_SESSION_H
#define LIB_SHELL_PLAY_SESSION_H

#include "engine/level.h"
#include "shell/commands/commands.h"
#include "shell/describe.h"

enum { PATH_SIZE = 4096, SPARE_PATH_SIZE = PATH_SIZE + 16 };

typedef enum thought { IDLE, FINDING_MOVE, FINDING_HINT, WEIGHING_DRAW, ANALYSING } thought;

/* How a game ended before its rules ended it. */
typedef enum stoppage { NOT_STOPPED, BY_RESIGNATION, ON_TIME, BY_AGREEMENT } stoppage;

/* In seconds. */
typedef struct clocks {
    double allowance, increment; /* no allowance, no clocks */
    double used[BOUGH_MAX_PLAYERS];
    double turn_began; /* 0 until the first move sets them going */
} clocks;

typedef struct session {
    const settings *settings;
    settings opponent; /* how the engine searches, which a resumed game brings with it */
    bough_record *record;
    bough_engine *engine;
    bool is_person[BOUGH_MAX_PLAYERS];
    uint32_t level, elo; /* a rating, if there is one, takes the level's place */
    uint64_t seed;
    clocks clocks;
    stoppage stopped;
    int loser;    /* then: a player, or NOBODY */
    bool flipped; /* the second player is below */
    bool unicode;
    uint32_t fresh_outcomes; /* of chance, at the end of the record, that nobody has been told of */
    thought thinking;
    bool thinks_in_steps, has_steps_left; /* where there are no threads */
    unsigned version;                     /* changes whenever the game does */

    bough_move *undone; /* the last one taken back is the last here */
    size_t undone_count, undone_capacity;

    bough_transcript *loaded; /* its tags and notes are saved again with the game */
    char save_path[PATH_SIZE];
    char kept_path[PATH_SIZE]; /* in the state folder */
    int status;                /* that the program will exit with */
    bough_error problem;       /* why the game could not be kept, if so */
    bool has_told_problem;
    bough_error notice; /* where the content of a file went, if it was saved over */
} session;

static inline const void *current(const session *s)
{
    return bough_record_state(s->record);
}

static inline bool limits_the_search(const settings *o)
{
    return o->time.given || o->depth.given || o->nodes.given || o->clock.given ||
           o->algorithm.given;
}

static inline bool is_at_full_strength(const session *s)
{
    return !is_weakened(&(bough_search){.level = s->level, .elo = s->elo});
}

static inline void session_set_level(session *s, uint32_t level)
{
    s->level = level;
    s->elo = 0;
}

/* Rows count from the top, as the board is turned now. */
static inline bough_spot spot_shown_at(const session *s, int row, int column)
{
    bough_spot size = bough_shell_board_size(current(s));
    return s->flipped ? (bough_spot){size.file - 1 - column, row}
                      : (bough_spot){column, size.rank - 1 - row};
}

static inline void session_flip(session *s)
{
    s->flipped =
        !s->flipped && bough_shell_kit.board && bough_shell_kit.board->flags & BOUGH_BOARD_TURNS;
}

/* `people` is an index in bough_shell_player_choices. The board turns to face the person. */
void bough_session_seat(session *s, int people);

/* That index again. */
int bough_session_people(const session *s);

/* The player whose cards may be shown. */
int bough_session_viewer(const session *s);

bool bough_session_is_over(const session *s);
bool bough_session_engine_is_to_move(const session *s);

/* "1-0" and the like, or "*" while the game goes on. */
label bough_session_result(const session *s);

/* Who won and by which rule. */
label bough_session_ending(const session *s);

/* The move must be legal. It is not played if it comes too late. */
void bough_session_play(session *s, bough_move move);

/* These go back and forth to a person's turn. False if there is nothing to do. */
bool bough_session_undo(session *s);
bool bough_session_redo(session *s);

/* The person to move resigns, or the only one. False if nobody can. */
bool bough_session_resign(session *s);
void bough_session_stop(session *s, stoppage how, int loser);
void bough_session_new_game(session *s);

/* Whether the engine takes the mover's offer of a draw, given its thought about that. */
bool bough_session_accepts_draw(const session *s, const bough_line *thought_of_it);

/* Draws the start and the cards by lot, unless the options give a position, and rolls any dice. */
void bough_session_draw_start(session *s);

/* Starts a search in the background; `bough_session_conclude` waits for it. Cancelling is always
 * safe. */
void bough_session_think(session *s, thought about);
bool bough_session_goes_on_thinking(session *s, bough_line *so_far);
bough_line bough_session_conclude(session *s);
void bough_session_cancel(session *s);

/* In clocks.c. */

/* Reads "5" or "5+3". In a kept game, the time that each player has used follows. */
bool bough_shell_read_clocks(const char *text, bool with_time_used, clocks *c);
label bough_shell_write_clocks(const clocks *c);
double bough_session_time_left(const session *s, int player);

/* Such as "4:59", or nothing without clocks. */
label bough_session_clock_label(const session *s, int player);

/* Charges the mover, whose turn is about to end. */
void bough_session_press_clock(session *s, bool has_moved);

/* Gives the mover the increment, or with -1 takes it back. */
void bough_session_count_increment(session *s, int times);

/* Ends the game, and gives true, if the mover's time is up. */
bool bough_session_check_clock(session *s);

/* In keep.c: the game in files. */

/* The game with its tags and notes, for the caller to destroy, also after a failure. */
bough_status bough_session_transcribe(const session *s, bough_transcript **game,
                                      bough_error *error);

/* The name that a loaded game gives a player, if it was played to its end elsewhere; else NULL. */
const char *bough_session_recorded_name(const session *s, int player);

/* Makes the record from a file. False after a complaint. */
bool bough_session_load(session *s, const char *path);

/* Loads the last unfinished game, with its sides and level. False after a complaint. */
bool bough_session_resume(session *s);

bool bough_session_save(session *s, const char *path, bough_error *error);

/* Saves to a name that was typed at a prompt, and remembers it. */
bool bough_session_save_as(session *s, const char *typed, bough_error *error);

/* Writes the game to the state folder, where --resume finds it if it is unfinished. */
void bough_session_keep(session *s);

/* Does that once more as the program ends, with the time that the mover has used. */
void bough_session_keep_on_leaving(session *s);

/* Complains, once for each run of failures, if the game could not be kept. */
void bough_session_tell_problem(session *s);

/* Saves a finished game beside the file that the next one will take. */
void bough_session_set_aside(session *s);

/* In backup.c. False if the file holds a collection of games. */
bool bough_session_may_replace(const session *s, const char *path, bough_error *error);

/* Whether `game` has all that the file has, so that saving over the file loses nothing. */
bool bough_session_holds_all_of(const session *s, const bough_transcript *game, const char *path);

/* The notice of where a file's old content went, which is given once. */
static inline bough_error session_take_notice(session *s)
{
    bough_error notice = s->notice;
    s->notice = (bough_error){0};
    return notice;
}

/* In line_board.c. */
void bough_shell_print_position(const session *s);

/* The two ways to play. The screen returns false if the terminal cannot show it. */
void bough_shell_play_by_lines(session *s, bool ask_colour);
bool bough_shell_play_on_screen(session *s, bool ask_colour);

/* Returns the exit status. */
int bough_shell_review_file(const settings *options);

#endif
