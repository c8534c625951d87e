/* A game being played, whether on the board screen or line by line. */
#ifndef LIB_SHELL_PLAY_SESSION_H
#define LIB_SHELL_PLAY_SESSION_H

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
    unsigned version; /* changes whenever the game does */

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
    return s->elo ? s->elo == BOUGH_MAX_ELO : s->level == BOUGH_MAX_LEVEL;
}

static inline void session_set_level(session *s, uint32_t level)
{
    s->level = level;
    s->elo = 0;
}

/* Rows count from the top, as the board is turned now. */
static inline bough_spot spot_shown_at(const session *s, int row, int column)
{
    bough_spot size = board_size(current(s));
    return s->flipped ? (bough_spot){size.file - 1 - column, row}
                      : (bough_spot){column, size.rank - 1 - row};
}

static inline void session_flip(session *s)
{
    s->flipped = !s->flipped && kit.board && kit.board->flags & BOUGH_BOARD_TURNS;
}

/* `people` is an index in player_choices. The board turns to face the person. */
void session_seat(session *s, int people);

/* That index again. */
int session_people(const session *s);

/* The player whose cards may be shown. */
int session_viewer(const session *s);

bool session_is_over(const session *s);
bool session_engine_is_to_move(const session *s);

/* "1-0" and the like, or "*" while the game goes on. */
label session_result(const session *s);

/* Who won and by which rule. */
label session_ending(const session *s);

/* The move must be legal. It is not played if it comes too late. */
void session_play(session *s, bough_move move);

/* These go back and forth to a person's turn. False if there is nothing to do. */
bool session_undo(session *s);
bool session_redo(session *s);

/* The person to move resigns, or the only one. False if nobody can. */
bool session_resign(session *s);
void session_stop(session *s, stoppage how, int loser);
void session_new_game(session *s);

/* Whether the engine takes the mover's offer of a draw, given its thought about that. */
bool session_accepts_draw(const session *s, const bough_line *thought_of_it);

/* Draws the start and the cards by lot, unless the options give a position, and rolls any dice. */
void session_draw_start(session *s);

/* Starts a search in the background; `session_conclude` waits for it. Cancelling is always safe. */
void session_think(session *s, thought about);
bough_line session_conclude(session *s);
void session_cancel(session *s);

/* In clocks.c. */

/* Reads "5" or "5+3". In a kept game, the time that each player has used follows. */
bool read_clocks(const char *text, bool with_time_used, clocks *c);
label write_clocks(const clocks *c);
double session_time_left(const session *s, int player);

/* Such as "4:59", or nothing without clocks. */
label session_clock_label(const session *s, int player);

/* Charges the mover, whose turn is about to end. */
void session_press_clock(session *s, bool has_moved);

/* Gives the mover the increment, or with -1 takes it back. */
void session_count_increment(session *s, int times);

/* Ends the game, and gives true, if the mover's time is up. */
bool session_check_clock(session *s);

/* In keep.c: the game in files. */

/* The game with its tags and notes, for the caller to destroy, also after a failure. */
bough_status session_transcribe(const session *s, bough_transcript **game, bough_error *error);

/* The name that a loaded game gives a player, if it was played to its end elsewhere; else NULL. */
const char *session_recorded_name(const session *s, int player);

/* Makes the record from a file. False after a complaint. */
bool session_load(session *s, const char *path);

/* Loads the last unfinished game, with its sides and level. False after a complaint. */
bool session_resume(session *s);

bool session_save(session *s, const char *path, bough_error *error);

/* Saves to a name that was typed at a prompt, and remembers it. */
bool session_save_as(session *s, const char *typed, bough_error *error);

/* Writes the game to the state folder, where --resume finds it if it is unfinished. */
void session_keep(session *s);

/* Does that once more as the program ends, with the time that the mover has used. */
void session_keep_on_leaving(session *s);

/* Complains, once for each run of failures, if the game could not be kept. */
void session_tell_problem(session *s);

/* Saves a finished game beside the file that the next one will take. */
void session_set_aside(session *s);

/* In backup.c. False if the file holds a collection of games. */
bool session_may_replace(const session *s, const char *path, bough_error *error);

/* Whether `game` has all that the file has, so that saving over the file loses nothing. */
bool session_holds_all_of(const session *s, const bough_transcript *game, const char *path);

/* The notice of where a file's old content went, which is given once. */
static inline bough_error session_take_notice(session *s)
{
    bough_error notice = s->notice;
    s->notice = (bough_error){0};
    return notice;
}

/* In line_board.c. */
void print_position(const session *s);

/* The two ways to play. The screen returns false if the terminal cannot show it. */
void play_by_lines(session *s, bool ask_colour);
bool play_on_screen(session *s, bool ask_colour);

/* Returns the exit status. */
int review_file(const settings *options);

#endif
