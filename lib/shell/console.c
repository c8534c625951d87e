#include "shell/console.h"

#include <errno.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

const char *bough_shell_program_name = "bough";

void bough_console_begin(const char *program)
{
    bough_shell_program_name = program;
    bough_shell_prepare_platform();
}

int bough_complain(const char *format, ...)
{
    char text[2048];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    bough_text_make_printable(text);
    bough_clear_progress();
    fflush(stdout);
    fprintf(stderr, "%s: %s\n", bough_shell_program_name, text);
    return BOUGH_EXIT_FAILED;
}

void bough_shell_show_note(void *user, const char *note)
{
    (void)user;
    bough_complain("note: %s", note);
}

int bough_console_end(int status)
{
    bough_clear_progress();
    errno = 0;
    if (fflush(stdout) == 0 && !ferror(stdout))
        return status;
    return bough_complain("cannot write the output%s%s", errno ? ": " : "",
                          errno ? strerror(errno) : "");
}

void *bough_shell_allocate(size_t count, size_t size)
{
    void *block = calloc(count ? count : 1, size);
    if (!block)
        exit(bough_complain("out of memory"));
    return block;
}

char *bough_shell_copy_text(const char *text)
{
    return memcpy(bough_shell_allocate(strlen(text) + 1, 1), text, strlen(text));
}

void bough_shell_make_room(void *array, size_t *capacity, size_t count, size_t size)
{
    if (!bough_reserve(NULL, array, capacity, count, size))
        exit(bough_complain("out of memory"));
}

void bough_shell_note_backup(const char *path, uint32_t backup)
{
    if (backup)
        bough_complain("note: what %s held before is kept as %s.%u", path, path, backup);
}

bough_status bough_write_output(const char *path, bough_fill_fn fill, void *user,
                                bough_error *error)
{
    uint32_t backup = 0;
    bough_status status = strcmp(path, "-") == 0
                              ? fill(user, stdout, error)
                              : bough_save_file(path, fill, user, &backup, error);
    bough_shell_note_backup(path, backup);
    return status;
}

int bough_can_write(const char *path)
{
    bough_error error;
    return strcmp(path, "-") == 0 || !bough_check_output(path, &error) ||
           !bough_complain("%s", error.message);
}

uint32_t bough_shell_next_backup(const char *path)
{
    char name[FILENAME_MAX + 16];
    uint32_t number = 0;
    do
        snprintf(name, sizeof name, "%s.%u", path, ++number);
    while (strlen(path) < FILENAME_MAX && access(name, F_OK) == 0);
    return number;
}

int bough_wants_colour(void)
{
    const char *refusal = getenv("NO_COLOR");
    return isatty(STDOUT_FILENO) && !(refusal && *refusal) && bough_shell_terminal_has_colour();
}

static bool progress_is_shown;

void bough_show_progress(double fraction, const char *format, ...)
{
    static double started, next;
    double now = bough_shell_seconds_now();
    if (started == 0)
        next = (started = now) + 0.5;
    if (now < next)
        return;
    next = now + 0.2;
    if (!isatty(STDERR_FILENO))
        return;
    char text[60];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    fflush(stdout);
    fprintf(stderr, "\r\033[K%s", text);
    if (fraction > 0 && fraction <= 1) {
        long left = (long)((now - started) * (1 - fraction) / fraction);
        fprintf(stderr, ", %d%%, %ld:%02ld left", (int)(100 * fraction), left / 60, left % 60);
    }
    progress_is_shown = true;
}

void bough_clear_progress(void)
{
    if (progress_is_shown)
        fputs("\r\033[K", stderr);
    progress_is_shown = false;
}
