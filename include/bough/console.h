/* Messages, options and input for a command-line program, as bough_main has them. They are for a
 * kit's own commands, and for programs beside it. Link bough-shell; see doc/shell.md. Unlike the
 * rest of Bough these print, and belong to the whole process. */
#ifndef BOUGH_CONSOLE_H
#define BOUGH_CONSOLE_H

#include <bough/module.h>
#include <bough/reader.h>

#ifdef __cplusplus
extern "C" {
#endif

enum { BOUGH_EXIT_DONE = 0, BOUGH_EXIT_FAILED = 1, BOUGH_EXIT_USAGE = 2 };

/* A program without bough_main calls this first. The name must stay valid. */
BOUGH_API void bough_console_begin(const char *program);

/* A program without bough_main calls this last. It returns `status`, or BOUGH_EXIT_FAILED if
 * standard output could not be written. */
BOUGH_API int bough_console_end(int status);

/* Prints a line on standard error, made safe for a terminal. Returns BOUGH_EXIT_FAILED. */
BOUGH_API int bough_complain(const char *format, ...) BOUGH_PRINTF(1, 2);

/* Complains, points to the help, and returns BOUGH_EXIT_USAGE. */
BOUGH_API int bough_usage_error(const char *format, ...) BOUGH_PRINTF(1, 2);

/* Shows how far a long job has come, if standard error is a terminal. `fraction` is negative if
 * unknown. Clear it before printing anything else. */
BOUGH_API void bough_show_progress(double fraction, const char *format, ...) BOUGH_PRINTF(2, 3);
BOUGH_API void bough_clear_progress(void);

/* After this call, Ctrl-C, SIGHUP and SIGTERM no longer end the program. They set a flag. */
BOUGH_API void bough_catch_interrupts(void);

/* Returns that flag. */
BOUGH_API int bough_interrupted(void);

/* These say what standard output can show. If it is no terminal, the size is a usual one. */
BOUGH_API int bough_wants_colour(void);
BOUGH_API int bough_wants_unicode(void);
BOUGH_API void bough_terminal_size(int *columns, int *rows);

typedef struct bough_input bough_input; /* an open text file, with its reader */

/* Opens a text file; "-" is standard input. `encoding` is a name that iconv knows, or NULL. On
 * failure it complains and returns NULL. The reader's notes are printed. */
BOUGH_API bough_input *bough_input_open(const char *path, const char *encoding);
BOUGH_API void bough_input_close(bough_input *input);
BOUGH_API bough_reader *bough_input_reader(const bough_input *input);
BOUGH_API const char *bough_input_name(const bough_input *input); /* for messages */

/* Returns 1 if bough_write_output could write to `path` now. Otherwise it complains and returns 0.
 */
BOUGH_API int bough_can_write(const char *path);

/* As bough_save_file, but "-" is standard output. It prints where any old content went. */
BOUGH_API bough_status bough_write_output(const char *path, bough_fill_fn fill, void *user,
                                          bough_error *error);

/* The value of an option that takes a number. */
typedef struct bough_number {
    uint64_t value; /* as it was given, or the default */
    uint64_t given; /* 1 if the option was */
} bough_number;

/* bough_option.kind, and the type of its field in the settings */
enum {
    BOUGH_OPTION_FLAG = 0,   /* int */
    BOUGH_OPTION_TEXT = 1,   /* const char * */
    BOUGH_OPTION_NUMBER = 2, /* bough_number */
    BOUGH_OPTION_CHOICE = 3  /* bough_number: the index of the choice */
};

/* A table of these reads the command line and writes the help. It has at most 64, and ends with a
 * NULL name. */
typedef struct bough_option {
    const char *name;     /* without the dashes */
    const char *argument; /* its name in the help; for a choice, the choices, as in "a|b|c" */
    const char *help;     /* one line */
    uint32_t groups;      /* bits of the caller's choosing */
    uint32_t kind;        /* what its argument is */
    uint64_t offset;      /* of its field in the settings */
    uint64_t least, most; /* for a number */
} bough_option;

/* Stores the options in `settings`, and moves the operands to the end of `argv`. Returns the index
 * of the first, or -1 after a complaint. `*seen` gets a bit for each option that was used. */
BOUGH_API int bough_parse_options(const bough_option *table, int argc, char **argv, void *settings,
                                  uint64_t *seen);

/* Prints the help of each option that is in any of these groups. */
BOUGH_API void bough_print_options(const bough_option *table, uint32_t groups);

/* 1 if `text` is a whole number from `least` to `most`; else 0. */
BOUGH_API int bough_parse_number(const char *text, uint64_t least, uint64_t most, uint64_t *value);

/* The index of `word`, in either case, among choices such as "a|b|c"; or -1. */
BOUGH_API int bough_find_choice(const char *choices, const char *word);

#ifdef __cplusplus
}
#endif
#endif
