#include "shell/console.h"

#include <errno.h>
#include <getopt.h>
#include <inttypes.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_OPTIONS = 64, FIRST_CODE = 256, HELP_COLUMN = 24 };

int bough_usage_error(const char *format, ...)
{
    char text[1024];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    bough_complain("%s", text);
    fprintf(stderr, "Try '%s --help'.\n", bough_shell_program_name);
    return BOUGH_EXIT_USAGE;
}

int bough_parse_number(const char *text, uint64_t least, uint64_t most, uint64_t *value)
{
    char *end;
    errno = 0;
    *value = strtoull(text, &end, 10);
    return *text >= '0' && *text <= '9' && !*end && !errno && *value >= least && *value <= most;
}

/* Not strncasecmp, which depends on the locale. */
static bool same_letters(const char *a, const char *b, size_t length)
{
    for (; length > 0; length--, a++, b++) {
        bool is_letter = (*a | 0x20) >= 'a' && (*a | 0x20) <= 'z';
        if (*a != *b && !(is_letter && (*a ^ *b) == 0x20))
            return false;
    }
    return true;
}

int bough_find_choice(const char *choices, const char *word)
{
    for (int index = 0;; index++) {
        size_t length = strcspn(choices, "|");
        if (strlen(word) == length && same_letters(choices, word, length))
            return index;
        if (!choices[length])
            return -1;
        choices += length + 1;
    }
}

bool bough_shell_apply_option(const bough_option *spec, const char *value, void *settings)
{
    void *field = (char *)settings + spec->offset;
    bough_number n = {.given = true};
    if (!value != (spec->kind == BOUGH_OPTION_FLAG))
        return !bough_usage_error(value ? "--%s takes no value" : "--%s needs a value", spec->name);
    if (spec->kind == BOUGH_OPTION_FLAG) {
        *(int *)field = 1;
    } else if (spec->kind == BOUGH_OPTION_TEXT) {
        *(const char **)field = value;
    } else if (spec->kind == BOUGH_OPTION_NUMBER) {
        if (!bough_parse_number(value, spec->least, spec->most, &n.value))
            return !bough_usage_error("--%s needs a whole number from %" PRIu64 " to %" PRIu64
                                      ", not \"%s\"",
                                      spec->name, spec->least, spec->most, value);
        *(bough_number *)field = n;
    } else {
        if (bough_find_choice(spec->argument, value) < 0)
            return !bough_usage_error("--%s needs one of %s, not \"%s\"", spec->name,
                                      spec->argument, value);
        n.value = (uint64_t)bough_find_choice(spec->argument, value);
        *(bough_number *)field = n;
    }
    return true;
}

int bough_parse_options(const bough_option *table, int argc, char **argv, void *settings,
                        uint64_t *seen)
{
    struct option known[MOST_OPTIONS + 1] = {{0}};
    int help = -1;
    for (int i = 0; i < MOST_OPTIONS && table[i].name; i++) {
        known[i] = (struct option){table[i].name, table[i].kind != BOUGH_OPTION_FLAG, NULL,
                                   FIRST_CODE + i};
        help = strcmp(table[i].name, "help") == 0 ? i : help;
    }
    opterr = optind = 0;
    *seen = 0;
    for (int code; (code = getopt_long(argc, argv, help < 0 ? ":" : ":h", known, NULL)) != -1;) {
        if (code == '?' && optopt > 0 && optopt < FIRST_CODE)
            bough_usage_error("unknown option -%c", optopt);
        else if (code == '?' || code == ':')
            bough_usage_error(code == ':' ? "%s needs a value" : "unknown option %s",
                              argv[optind - 1]);
        int index = code == 'h' ? help : code - FIRST_CODE;
        if (index < 0 ||
            !bough_shell_apply_option(
                &table[index], table[index].kind == BOUGH_OPTION_FLAG ? NULL : optarg, settings))
            return -1;
        *seen |= (uint64_t)1 << index;
    }
    return optind;
}

void bough_print_options(const bough_option *table, uint32_t groups)
{
    printf("\nOptions:\n");
    for (const bough_option *spec = table; spec->name; spec++) {
        if (!(spec->groups & groups))
            continue;
        int width = printf("  --%s %s", spec->name, spec->argument ? spec->argument : "");
        if (width >= HELP_COLUMN)
            printf("\n");
        printf("%*s%s\n", width < HELP_COLUMN ? HELP_COLUMN - width : HELP_COLUMN, "", spec->help);
    }
}
