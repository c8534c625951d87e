/* The board screen's state, which its parts share. */
#ifndef EXAMPLES_PLAY_SCREEN_H
#define EXAMPLES_PLAY_SCREEN_H

#include "common/play/session.h"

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
    READING_HELP
} question;

typedef struct screen {
    session *session;
    bool coloured;
    int size;                    /* of the board */
    int cell_width, cell_height; /* 0 if the window is too small */

    /* What follows from the game, as of `version`. */
    unsigned version;
    gesture *gestures; /* of all legal moves */
    size_t gesture_count, gesture_capacity;
    gesture last;                 /* of the last move; its length is 0 at the start */
    int captured[2][PIECE_KINDS]; /* by owner */

    spot cursor;
    bool cursor_is_shown;
    gesture picked; /* the squares chosen so far, and the victims on the way */
    gesture hint;
    int hops_shown; /* of the last move, while it is being shown; else 0 */
    double next_hop_at;

    bough_line analysis; /* the engine's latest */
    position analysed;

    question question;
    char typed[PATH_SIZE];
    char message[1200];
    bool quits;
} screen;

static inline bool same_spot(spot a, spot b)
{
    return a.file == b.file && a.rank == b.rank;
}

/* board.c */
void begin_colours(screen *v);
void fit_board(screen *v);
void draw_board(const screen *v);
bool spot_under(const screen *v, int y, int x, spot *at);

/* panel.c */
void draw_panel(const screen *v);
void draw_footer(const screen *v);
void draw_help(void);

/* picking.c: entering a move square by square */
void refresh_gestures(screen *v);
bool person_may_move(const screen *v);
bool is_next_square(const screen *v, spot at);
void pick_square(screen *v, spot at);
void pick_piece(screen *v, int letter);
void make_move(screen *v, bough_move move, bool show_hops);

/* keys.c */
void press_key(screen *v, int key);
void say(screen *v, const char *format, ...) BOUGH_PRINTF(2, 3);

#endif
