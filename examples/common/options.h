/* Command-line options, from one table that also writes the help. */
#ifndef EXAMPLES_OPTIONS_H
#define EXAMPLES_OPTIONS_H

#include "common/io.h"

typedef enum option_kind {
    FLAG,   /* bool */
    TEXT,   /* const char * */
    NUMBER, /* number */
    CHOICE  /* number: the index in `choices` */
} option_kind;

typedef struct number {
    uint64_t value;
    bool given;
} number;

typedef struct option_spec {
    const char *name;
    const char *argument; /* its name in the help; for a choice, the choices between bars */
    const char *help;
    unsigned groups; /* a command takes the options of the groups that it names */
    option_kind kind;
    size_t offset; /* of its value in the settings */
    uint64_t least, most;
} option_spec;

/* Tables end with a NULL name, and have at most 64 options. */

/* Stores the options in `settings`, and moves the operands to the end of `argv`. Returns the index
 * of the first, or -1 after a complaint. `*seen` gets a bit for each option used. */
int parse_options(const option_spec *table, int argc, char **argv, void *settings, uint64_t *seen);

/* Stores one option's value, which is NULL for a flag. Complains on failure. */
bool apply_option(const option_spec *spec, const char *value, void *settings);

void print_options(const option_spec *table, unsigned groups);

/* Whether `text` is a whole number from `least` to `most`. */
bool parse_number(const char *text, uint64_t least, uint64_t most, uint64_t *value);

/* The index of `word` among choices such as "a|b|c", or -1. */
int find_choice(const char *choices, const char *word);

/* Complains, points to the help, and returns EXIT_USAGE. */
int usage_error(const char *format, ...) BOUGH_PRINTF(1, 2);

static inline uint64_t value_or(number n, uint64_t otherwise)
{
    return n.given ? n.value : otherwise;
}

#endif
