/* The board screen's state, which its parts share. */
#ifndef LIB_SHELL_PLAY_SCREEN_H
#define LIB_SHELL_PLAY_SCREEN_H

#include "shell/play/session.h"

#define PDC_NCMOUSE /* PDCurses then reports the mouse as ncurses does */
#include <curses.h>

enum { FOOTER_ROWS = 3, PANEL_COLUMNS = 24, MARGIN = 3 };

static const double seconds_per_hop = 0.3;

/* What the keys are answering, if not the board. */
typedef enum question {
    NO_QUESTION,
    WHICH_COLOUR,
    WHICH_PIECE,
    WHICH_FILE,
    WHICH_LEVEL,
    REALLY_QUIT,
    REALLY_NEW,
    REALLY_RESIGN,
    REALLY_MOVE,
    WHETHER_DRAW,
    READING_HELP
} question;

typedef struct way {
    bough_move move;
    bough_gesture gesture;
} way;

typedef struct screen {
    session *session;
    bool coloured;
    bool is_chequered;           /* if not, a dot shows each empty square */
    bough_spot size;             /* of the board */
    int cell_width, cell_height; /* 0 if the window is too small */

    /* What follows from the game, as of `version`. */
    unsigned version;
    way *ways; /* to make each legal move */
    size_t way_count, way_capacity;
    bough_gesture last;                    /* of the last move; its length is 0 at the start */
    int captured[2][BOUGH_MAX_PIECES + 1]; /* by owner */

    bough_spot cursor;
    bool cursor_is_shown;
    bough_gesture picked; /* the squares chosen so far, and the victims on the way */
    bough_gesture hint;
    int hops_shown; /* of the last move, while it is being shown; else 0 */
    double next_hop_at;

    bool shows_analysis;
    bool is_analysed;    /* this position has been, or is being */
    bough_line analysis; /* of this position; its depth is 0 if there is none */

    question question;
    char typed[PATH_SIZE];
    const char *word; /* that a command's key begins, and which may be being typed in full */
    size_t letters;   /* of that word, so far */
    char message[1200];
    bool quits;
} screen;

static inline bool same_spot(bough_spot a, bough_spot b)
{
    return a.file == b.file && a.rank == b.rank;
}

static inline bool has_people(const screen *v)
{
    return bough_session_people(v->session) <= bough_shell_player_count();
}

static inline int letter_to_choose(int piece)
{
    return bough_shell_piece_look(piece)->letters[1] | ' ';
}

/* screen.c */
screen bough_shell_screen_of(session *s);

/* Runs `loop` with the terminal set up. False if it cannot show a board. */
bool bough_shell_with_terminal(screen *v, void (*loop)(screen *v, void *user), void *user);
bool bough_shell_may_go_on(const screen *v);

/* Clears the window and draws the board. False if it does not fit. */
bool bough_shell_begin_drawing(screen *v);

/* Starts or follows the analysis of the position. */
void bough_shell_attend_to_analysis(screen *v);

/* Waits a little for a key. ERR if none came. */
int bough_shell_next_key(bool is_busy);

/* review.c */
void bough_shell_review_own_game(const screen *v);

/* board.c */
int bough_shell_board_columns(const screen *v);
void bough_shell_begin_colours(screen *v);
void bough_shell_fit_board(screen *v);
void bough_shell_draw_board(const screen *v);
bool bough_shell_spot_under(const screen *v, int y, int x, bough_spot *at);

/* panel.c */
enum { ANALYSIS_ROWS = 5 };

/* Writes within `width` columns, counting a character of UTF-8 as one. Returns the bytes that fit.
 */
int bough_shell_put(int y, int x, int width, const char *format, ...) BOUGH_PRINTF(4, 5);
int bough_shell_panel_width(const screen *v);
void bough_shell_draw_move_list(const screen *v, int y, int x, int width, int rows);
void bough_shell_draw_analysis(const screen *v, int y, int x, int width, int rows);
void bough_shell_draw_panel(const screen *v);
void bough_shell_draw_footer(const screen *v);
void bough_shell_draw_help(void);

/* picking.c: entering a move square by square */
void bough_shell_refresh_gestures(screen *v);
bool bough_shell_person_may_move(const screen *v);
bool bough_shell_is_next_square(const screen *v, bough_spot at);
void bough_shell_pick_square(screen *v, bough_spot at);
const way *bough_shell_way_to_choose(const screen *v,
                                     int piece);    /* at the end of the squares chosen, or NULL */
void bough_shell_pick_piece(screen *v, int letter); /* 0 for the last of the choices */
void bough_shell_make_move(screen *v, bough_move move, bool show_hops);

/* keys.c */
void bough_shell_press_key(screen *v, int key);
void bough_shell_say(screen *v, const char *format, ...) BOUGH_PRINTF(2, 3);

#endif
