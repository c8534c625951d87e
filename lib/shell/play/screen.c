/* The board screen's loop: draw, wait briefly for a key, and look at the engine. */
#include "shell/play/screen.h"

#include <poll.h>
#include <stdlib.h>
#include <unistd.h>

enum { BUSY_WAIT_MS = 30, IDLE_WAIT_MS = 250, ESCAPE_WAIT_MS = 50 };

static const double seconds_per_watched_move = 0.4;

bool begin_drawing(screen *v)
{
    erase();
    fit_board(v);
    if (v->cell_width == 0)
        mvaddstr(0, 0, "Too small for the\nboard: enlarge the\nwindow.");
    else
        draw_board(v);
    return v->cell_width > 0;
}

static void draw(screen *v)
{
    if (v->question == READING_HELP) {
        erase();
        draw_help();
    } else if (begin_drawing(v)) {
        draw_panel(v);
        draw_footer(v);
    }
    refresh();
}

static void show_next_hop(screen *v)
{
    if (v->hops_shown == 0 || seconds_now() < v->next_hop_at)
        return;
    v->hops_shown = (v->hops_shown + 1) % v->last.length;
    v->next_hop_at = seconds_now() + seconds_per_hop;
}

static void conclude_thought(screen *v)
{
    session *s = v->session;
    thought about = s->thinking;
    bough_line best = session_conclude(s);
    v->is_analysed = false;
    if (about == FINDING_HINT) {
        gesture_of(current(s), best.move, 0, &v->hint);
        say(v, "Hint: %s", move_label(current(s), best.move, BOUGH_FOR_PEOPLE).text);
        return;
    }
    if (about == WEIGHING_DRAW) {
        if (session_accepts_draw(s, &best))
            session_stop(s, BY_AGREEMENT, NOBODY);
        else
            say(v, "Bough declines the draw.");
        return;
    }
    make_move(v, best.move, true);
    if (!v->hops_shown && session_engine_is_to_move(s))
        v->next_hop_at = seconds_now() + seconds_per_watched_move;
}

void attend_to_analysis(screen *v)
{
    session *s = v->session;
    if (s->thinking == IDLE && !v->is_analysed && !session_is_over(s)) {
        session_think(s, ANALYSING);
        v->is_analysed = true;
    }
    if (s->thinking == ANALYSING && !bough_engine_poll(s->engine, &v->analysis))
        v->analysis = session_conclude(s);
}

static void attend_to_engine(screen *v)
{
    session *s = v->session;
    bool may_start = v->question != WHICH_COLOUR && !v->hops_shown &&
                     (has_people(v) || seconds_now() >= v->next_hop_at);
    if (s->thinking == IDLE && may_start && session_engine_is_to_move(s))
        session_think(s, FINDING_MOVE);
    if (v->shows_analysis && !session_engine_is_to_move(s))
        attend_to_analysis(v);
    if (s->thinking != IDLE && s->thinking != ANALYSING &&
        !bough_engine_poll(s->engine, &v->analysis))
        conclude_thought(v);
}

/* A terminal can close without sending a signal, and then no key ever comes. */
static bool terminal_is_gone(void)
{
    struct pollfd keyboard = {.fd = STDIN_FILENO};
    return poll(&keyboard, 1, 0) > 0;
}

bool may_go_on(const screen *v)
{
    return !v->quits && !bough_interrupted() && !terminal_is_gone();
}

int next_key(bool is_busy)
{
    timeout(is_busy ? BUSY_WAIT_MS : IDLE_WAIT_MS);
    int key = getch();
    return key == KEY_RESIZE ? ERR : key;
}

static void run(screen *v, void *user)
{
    (void)user;
    session *s = v->session;
    while (may_go_on(v)) {
        session_check_clock(s);
        refresh_gestures(v);
        show_next_hop(v);
        attend_to_engine(v);
        draw(v);
        int key = next_key(s->thinking != IDLE || v->hops_shown || session_engine_is_to_move(s));
        if (key != ERR)
            press_key(v, key);
    }
}

screen screen_of(session *s)
{
    bough_spot size = board_size(current(s));
    uint32_t corner_flags = look_at(current(s), (bough_spot){0, 0}).flags |
                            look_at(current(s), (bough_spot){size.file > 1, 0}).flags;
    return (screen){.session = s,
                    .size = size,
                    .is_chequered = corner_flags & BOUGH_SQUARE_DARK,
                    .version = s->version - 1,
                    .analysis.size = sizeof(bough_line)};
}

bool with_terminal(screen *v, void (*loop)(screen *v, void *user), void *user)
{
    SCREEN *terminal = newterm(NULL, stdout, stdin);
    if (!terminal)
        return false;
    const char *can_move_cursor = tigetstr("cup");
    if (can_move_cursor) {
        cbreak();
        noecho();
        keypad(stdscr, TRUE);
        set_escdelay(ESCAPE_WAIT_MS);
        mousemask(BUTTON1_PRESSED | BUTTON1_RELEASED, NULL);
        mouseinterval(0);
        begin_colours(v);
        loop(v, user);
    }
    endwin();
    delscreen(terminal);
    return can_move_cursor;
}

bool play_on_screen(session *s, bool ask_colour)
{
    screen v = screen_of(s);
    v.question = ask_colour ? WHICH_COLOUR : NO_QUESTION;
    bool was_shown = with_terminal(&v, run, NULL);
    free(v.ways);
    return was_shown;
}
