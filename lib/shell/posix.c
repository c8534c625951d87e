#include "shell/console.h"

#include <fcntl.h>
#include <langinfo.h>
#include <locale.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#ifdef __APPLE__
#define st_mtim st_mtimespec
#endif

static volatile sig_atomic_t interrupted;

void bough_shell_prepare_platform(void)
{
    signal(SIGXFSZ, SIG_IGN); /* a file that grows too large is then an ordinary failure */
}

static void note_interrupt(int number)
{
    interrupted = number;
}

int bough_interrupted(void)
{
    return interrupted;
}

void bough_shell_catch_signal(int number, void (*handler)(int))
{
#ifdef __wasi__ /* no signal ever comes */
    (void)number, (void)handler;
#else
    struct sigaction action;
    if (sigaction(number, NULL, &action) == 0 && action.sa_handler != SIG_IGN)
        sigaction(number, &(struct sigaction){.sa_handler = handler}, NULL);
#endif
}

void bough_catch_interrupts(void)
{
    bough_shell_catch_signal(SIGINT, note_interrupt);
    bough_shell_catch_signal(SIGTERM, note_interrupt);
    bough_shell_catch_signal(SIGHUP, note_interrupt);
}

void bough_shell_outlive_closed_pipes(void)
{
    signal(SIGPIPE, SIG_IGN);
}

/* Only the character set follows the locale: numbers are written the same everywhere. */
int bough_wants_unicode(void)
{
    return setlocale(LC_CTYPE, "") && strcmp(nl_langinfo(CODESET), "UTF-8") == 0;
}

bool bough_shell_terminal_has_colour(void)
{
    const char *terminal = getenv("TERM");
    return terminal && strcmp(terminal, "dumb") != 0;
}

void bough_terminal_size(int *columns, int *rows)
{
    *columns = 80;
    *rows = 24;
#ifdef TIOCGWINSZ
    struct winsize size = {0};
    if (ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0) {
        *columns = size.ws_col;
        *rows = size.ws_row;
    }
#endif
}

int bough_shell_open_for_reading(const char *path)
{
    return open(path, O_RDONLY);
}

void bough_shell_make_private_folder(const char *path)
{
    mkdir(path, 0700);
}

double bough_shell_time_of_change(const char *path)
{
    struct stat about;
    if (stat(path, &about) != 0)
        return 0;
    return (double)about.st_mtim.tv_sec + (double)about.st_mtim.tv_nsec / 1e9;
}

int bough_shell_user_state_folder(char *out, size_t capacity)
{
    const char *state = getenv("XDG_STATE_HOME");
    const char *home = getenv("HOME");
    if (state && *state == '/')
        return snprintf(out, capacity, "%s", state);
    return home && *home ? snprintf(out, capacity, "%s/.local/state", home) : 0;
}

bool bough_shell_terminal_is_gone(void)
{
    struct pollfd keyboard = {.fd = STDIN_FILENO};
    return poll(&keyboard, 1, 0) > 0;
}

double bough_shell_seconds_now(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

void bough_shell_sleep_ms(int milliseconds)
{
    nanosleep(&(struct timespec){milliseconds / 1000, milliseconds % 1000 * 1000000L}, NULL);
}
