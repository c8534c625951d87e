/* Errors, files and progress, as all three programs do them. */
#ifndef EXAMPLES_IO_H
#define EXAMPLES_IO_H

#include "common/platform.h"

#include <bough/module.h>
#include <bough/reader.h>

enum { EXIT_DONE = 0, EXIT_FAILED = 1, EXIT_USAGE = 2 };

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))

extern const char *program_name;

/* Prints a line on standard error, made safe for a terminal. Returns EXIT_FAILED. */
int complain(const char *format, ...) BOUGH_PRINTF(1, 2);

/* A bough_note_fn that prints likewise. */
void show_note(void *user, const char *note);

/* Returns `status`, or EXIT_FAILED if standard output could not be written. */
int finish(int status);

/* An array of zeroed elements. The program ends if there is no memory for it. */
void *allocate(size_t count, size_t size);

/* A copy for the caller to free, likewise. */
char *copy_text(const char *text);

/* Makes room in a growing array, likewise. */
void reserve(void *array, size_t *capacity, size_t count, size_t size);

typedef struct input {
    const char *name; /* for messages */
    int descriptor;
    bough_reader *reader;
    double size, consumed;   /* bytes; the size is 0 if unknown */
    struct decoder *decoder; /* if the encoding was named */
} input;

/* "-" is standard input, and `encoding` is a name that iconv knows, or NULL. Complains on failure,
 * and prints the reader's notes. `in` must not move while it is open. */
bool open_input(input *in, const char *path, const char *encoding);
void close_input(input *in);

/* As bough_replace_file, but "-" is standard output. False on failure. */
bool write_output(const char *path, bough_fill_fn fill, void *user, bough_error *error);

double seconds_now(void);
void sleep_ms(int milliseconds);

/* Whether to colour standard output. */
bool wants_colour(void);

/* Shows how far a long job has come, if standard error is a terminal. `fraction` is negative if
 * unknown. Clear it before printing anything else. */
void show_progress(double fraction, const char *format, ...) BOUGH_PRINTF(2, 3);
void clear_progress(void);

#endif
