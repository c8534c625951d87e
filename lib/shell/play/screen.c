/* The board screen's loop: draw, wait briefly for a key, and look at the engine. */
#include "shell/play/screen.h"

#include <stdlib.h>

enum { BUSY_WAIT_MS = 30, IDLE_WAIT_MS = 250, ESCAPE_WAIT_MS = 50 };

static const double seconds_per_watched_move = 0.4;

bool bough_shell_begin_drawing(screen *v)
{
    erase();
    bough_shell_fit_board(v);
    if (v->cell_width == 0)
        mvaddstr(0, 0, "Too small for the\nboard: enlarge the\nwindow.");
    else
        bough_shell_draw_board(v);
    return v->cell_width > 0;
}

static void draw(screen *v)
{
    if (v->question == READING_HELP) {
        erase();
        bough_shell_draw_help();
    } else if (bough_shell_begin_drawing(v)) {
        bough_shell_draw_panel(v);
        bough_shell_draw_footer(v);
    }
    refresh();
}

static void show_next_hop(screen *v)
{
    if (v->hops_shown == 0 || bough_shell_seconds_now() < v->next_hop_at)
        return;
    v->hops_shown = (v->hops_shown + 1) % v->last.length;
    v->next_hop_at = bough_shell_seconds_now() + seconds_per_hop;
}

static void conclude_thought(screen *v)
{
    session *s = v->session;
    thought about = s->thinking;
    bough_line best = bough_session_conclude(s);
    v->is_analysed = false;
    if (about == FINDING_HINT) {
        bough_shell_gesture_of(current(s), best.move, 0, &v->hint);
        bough_shell_say(v, "Hint: %s",
                        bough_shell_move_label(current(s), best.move, BOUGH_FOR_PEOPLE).text);
        return;
    }
    if (about == WEIGHING_DRAW) {
        if (bough_session_accepts_draw(s, &best))
            bough_session_stop(s, BY_AGREEMENT, NOBODY);
        else
            bough_shell_say(v, "Bough declines the draw.");
        return;
    }
    bough_shell_make_move(v, best.move, true);
    if (!v->hops_shown && bough_session_engine_is_to_move(s))
        v->next_hop_at = bough_shell_seconds_now() + seconds_per_watched_move;
}

void bough_shell_attend_to_analysis(screen *v)
{
    session *s = v->session;
    if (s->thinking == IDLE && !v->is_analysed && !bough_session_is_over(s)) {
        bough_session_think(s, ANALYSING);
        v->is_analysed = true;
    }
    if (s->thinking == ANALYSING && !bough_session_goes_on_thinking(s, &v->analysis))
        v->analysis = bough_session_conclude(s);
}

static void attend_to_engine(screen *v)
{
    session *s = v->session;
    bool may_start = v->question != WHICH_COLOUR && !v->hops_shown &&
                     (has_people(v) || bough_shell_seconds_now() >= v->next_hop_at);
    if (s->thinking == IDLE && may_start && bough_session_engine_is_to_move(s))
        bough_session_think(s, FINDING_MOVE);
    if (v->shows_analysis && !bough_session_engine_is_to_move(s))
        bough_shell_attend_to_analysis(v);
    if (s->thinking != IDLE && s->thinking != ANALYSING &&
        !bough_session_goes_on_thinking(s, &v->analysis))
        conclude_thought(v);
}

bool bough_shell_may_go_on(const screen *v)
{
    return !v->quits && !bough_interrupted() && !bough_shell_terminal_is_gone();
}

int bough_shell_next_key(bool is_busy)
{
    timeout(is_busy ? BUSY_WAIT_MS : IDLE_WAIT_MS);
    int key = getch();
#ifdef PDCURSES
    if (key == KEY_RESIZE)
        resize_term(0, 0);
#endif
    return key == KEY_RESIZE ? ERR : key;
}

static void run(screen *v, void *user)
{
    (void)user;
    session *s = v->session;
    while (bough_shell_may_go_on(v)) {
        bough_session_check_clock(s);
        bough_shell_refresh_gestures(v);
        show_next_hop(v);
        attend_to_engine(v);
        draw(v);
        int key = bough_shell_next_key(s->thinking != IDLE || v->hops_shown ||
                                       bough_session_engine_is_to_move(s));
        if (key != ERR)
            bough_shell_press_key(v, key);
    }
}

screen bough_shell_screen_of(session *s)
{
    bough_spot size = bough_shell_board_size(current(s));
    uint32_t corner_flags = bough_shell_look_at(current(s), (bough_spot){0, 0}).flags |
                            bough_shell_look_at(current(s), (bough_spot){size.file > 1, 0}).flags;
    return (screen){.session = s,
                    .size = size,
                    .is_chequered = corner_flags & BOUGH_SQUARE_DARK,
                    .version = s->version - 1,
                    .analysis.size = sizeof(bough_line)};
}

bool bough_shell_with_terminal(screen *v, void (*loop)(screen *v, void *user), void *user)
{
    SCREEN *terminal = newterm(NULL, stdout, stdin);
    if (!terminal)
        return false;
#ifdef PDCURSES
    bool can_move_cursor = true;
#else
    bool can_move_cursor = tigetstr("cup");
    set_escdelay(ESCAPE_WAIT_MS);
#endif
    if (can_move_cursor) {
        cbreak();
        noecho();
        keypad(stdscr, TRUE);
        mousemask(BUTTON1_PRESSED | BUTTON1_RELEASED, NULL);
        mouseinterval(0);
        bough_shell_begin_colours(v);
        loop(v, user);
    }
    endwin();
    delscreen(terminal);
    return can_move_cursor;
}

bool bough_shell_play_on_screen(session *s, bool ask_colour)
{
    screen v = bough_shell_screen_of(s);
    v.question = ask_colour ? WHICH_COLOUR : NO_QUESTION;
    bool was_shown = bough_shell_with_terminal(&v, run, NULL);
    free(v.ways);
    return was_shown;
}
