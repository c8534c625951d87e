/* The board screen's loop: draw, wait briefly for a key, and look at the engine. */
#include "shell/play/screen.h"

#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { BUSY_WAIT_MS = 30, IDLE_WAIT_MS = 250, ESCAPE_WAIT_MS = 50 };

static const double seconds_per_watched_move = 0.4;

static void draw(screen *v)
{
    erase();
    fit_board(v);
    if (v->question == READING_HELP) {
        draw_help();
    } else if (v->cell_width == 0) {
        mvaddstr(0, 0, "Too small for the\nboard: enlarge the\nwindow.");
    } else {
        draw_board(v);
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
    v->analysis = session_conclude(s);
    if (about == FINDING_HINT) {
        gesture_of(current(s), v->analysis.move, 0, &v->hint);
        say(v, "Hint: %s", move_label(current(s), v->analysis.move, BOUGH_FOR_PEOPLE).text);
        return;
    }
    make_move(v, v->analysis.move, true);
    if (!v->hops_shown && session_engine_is_to_move(s))
        v->next_hop_at = seconds_now() + seconds_per_watched_move;
}

static void attend_to_engine(screen *v)
{
    session *s = v->session;
    bool may_start = v->question != WHICH_COLOUR && !v->hops_shown &&
                     (has_people(v) || seconds_now() >= v->next_hop_at);
    if (s->thinking == IDLE && may_start && session_engine_is_to_move(s))
        session_think(s, FINDING_MOVE);
    if (s->thinking == IDLE)
        return;
    memcpy(v->analysed, current(s), kit.game->state_size);
    if (!bough_engine_poll(s->engine, &v->analysis))
        conclude_thought(v);
}

/* A terminal can close without sending a signal, and then no key ever comes. */
static bool terminal_is_gone(void)
{
    struct pollfd keyboard = {.fd = STDIN_FILENO};
    return poll(&keyboard, 1, 0) > 0;
}

static void run(screen *v)
{
    session *s = v->session;
    while (!v->quits && !bough_interrupted() && !terminal_is_gone()) {
        refresh_gestures(v);
        show_next_hop(v);
        attend_to_engine(v);
        draw(v);
        bool busy = s->thinking != IDLE || v->hops_shown || session_engine_is_to_move(s);
        timeout(busy ? BUSY_WAIT_MS : IDLE_WAIT_MS);
        int key = getch();
        if (key != ERR && key != KEY_RESIZE)
            press_key(v, key);
    }
}

bool play_on_screen(session *s, bool ask_colour)
{
    SCREEN *terminal = newterm(NULL, stdout, stdin);
    if (!terminal)
        return false;
    const char *can_move_cursor = tigetstr("cup");
    screen v = {.session = s,
                .size = board_size(current(s)),
                .is_chequered =
                    (look_at(current(s), (bough_spot){0, 0}).flags |
                     look_at(current(s), (bough_spot){board_size(current(s)).file > 1, 0}).flags) &
                    BOUGH_SQUARE_DARK,
                .analysed = copy_state(current(s)),
                .version = s->version - 1,
                .analysis.size = sizeof v.analysis,
                .question = ask_colour ? WHICH_COLOUR : NO_QUESTION};
    if (can_move_cursor) {
        cbreak();
        noecho();
        keypad(stdscr, TRUE);
        set_escdelay(ESCAPE_WAIT_MS);
        mousemask(BUTTON1_PRESSED | BUTTON1_RELEASED, NULL);
        mouseinterval(0);
        begin_colours(&v);
        run(&v);
    }
    endwin();
    delscreen(terminal);
    free(v.ways);
    free(v.analysed);
    return can_move_cursor;
}
