/* A clock for each player. */
#include "shell/play/session.h"

#include <math.h>
#include <stdlib.h>

enum { MOST_MINUTES = 6000, MOST_INCREMENT = 3600 };

static bool read_amount(const char **text, double most, double *amount)
{
    char *end;
    *amount = strtod(*text, &end);
    bool is_number = end > *text && fabs(*amount) <= most;
    *text = end;
    return is_number;
}

bool bough_shell_read_clocks(const char *text, bool with_time_used, clocks *c)
{
    clocks read = {0};
    bool is_sound = read_amount(&text, MOST_MINUTES, &read.allowance) && read.allowance > 0 &&
                    (*text != '+' || read_amount(&text, MOST_INCREMENT, &read.increment));
    for (int player = 0; is_sound && with_time_used && player < bough_shell_player_count();
         player++)
        is_sound = read_amount(&text, 60.0 * MOST_MINUTES * MOST_INCREMENT, &read.used[player]);
    read.allowance *= 60;
    if (is_sound && !*text)
        *c = read;
    return is_sound && !*text;
}

label bough_shell_write_clocks(const clocks *c)
{
    label l;
    int length = sprintf(l.text, "%g+%g", c->allowance / 60, c->increment);
    for (int player = 0; player < bough_shell_player_count(); player++)
        length += sprintf(l.text + length, " %.6g", c->used[player]);
    return l;
}

static double running_time(const session *s, int player)
{
    bool runs = s->clocks.turn_began > 0 && bough_shell_mover_in(current(s)) == player &&
                !bough_session_is_over(s);
    return runs ? bough_shell_seconds_now() - s->clocks.turn_began : 0;
}

double bough_session_time_left(const session *s, int player)
{
    return fmax(0, s->clocks.allowance - s->clocks.used[player] - running_time(s, player));
}

label bough_session_clock_label(const session *s, int player)
{
    label l = {""};
    long seconds = lround(ceil(bough_session_time_left(s, player)));
    if (s->clocks.allowance > 0)
        snprintf(l.text, sizeof l.text, "%ld:%02ld", seconds / 60, seconds % 60);
    return l;
}

void bough_session_press_clock(session *s, bool has_moved)
{
    clocks *c = &s->clocks;
    int mover = bough_shell_mover_in(current(s));
    if (mover == BOUGH_CHANCE)
        return;
    c->used[mover] += running_time(s, mover);
    bough_session_count_increment(s, has_moved);
    if (has_moved || c->turn_began > 0)
        c->turn_began = bough_shell_seconds_now();
}

void bough_session_count_increment(session *s, int times)
{
    int mover = bough_shell_mover_in(current(s));
    if (mover != BOUGH_CHANCE)
        s->clocks.used[mover] -= times * s->clocks.increment;
}

bool bough_session_check_clock(session *s)
{
    int mover = bough_shell_mover_in(current(s));
    bool is_up = s->clocks.allowance > 0 && mover != BOUGH_CHANCE && !bough_session_is_over(s) &&
                 bough_session_time_left(s, mover) == 0;
    if (is_up)
        bough_session_stop(s, ON_TIME, mover);
    return is_up;
}
