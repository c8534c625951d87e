/* The rest of the console, which only the shell needs. */
#ifndef LIB_SHELL_CONSOLE_H
#define LIB_SHELL_CONSOLE_H

#include "shell/platform.h"

#include <bough/console.h>

#include <unistd.h>

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))

extern const char *bough_shell_program_name;

struct bough_input {
    const char *name; /* for messages */
    int descriptor;
    bough_reader *reader;
    double size, consumed;   /* bytes; the size is 0 if unknown */
    struct decoder *decoder; /* if the encoding was named */
};

/* A bough_note_fn that prints as a complaint does. */
void bough_shell_show_note(void *user, const char *note);

/* Says where a file's old content went, unless `backup` is 0. */
void bough_shell_note_backup(const char *path, uint32_t backup);

/* The first N for which PATH.N does not exist. */
uint32_t bough_shell_next_backup(const char *path);

/* An array of zeroed elements. The program ends if there is no memory for it. */
void *bough_shell_allocate(size_t count, size_t size);

/* A copy for the caller to free, likewise. */
char *bough_shell_copy_text(const char *text);

/* Makes room in a growing array, likewise. */
void bough_shell_make_room(void *array, size_t *capacity, size_t count, size_t size);

double bough_shell_seconds_now(void);
void bough_shell_sleep_ms(int milliseconds);

/* Stores one option's value, which is NULL for a flag. Complains on failure. */
bool bough_shell_apply_option(const bough_option *spec, const char *value, void *settings);

/* Whether a person is typing and reading. */
static inline bool is_on_terminal(void)
{
    return isatty(STDIN_FILENO) && isatty(STDOUT_FILENO);
}

static inline uint64_t value_or(bough_number n, uint64_t otherwise)
{
    return n.given ? n.value : otherwise;
}

#endif
