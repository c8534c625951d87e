/* Only in a build for experiments, which may therefore keep globals, print and exit. */
#define BOUGH_TUNING 1
#include "base/tuning.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_SETTINGS = 256 };

static struct setting {
    char name[64];
    int value;
    int uses;
} settings[MOST_SETTINGS];
static int count;
static const char *unread;

__attribute__((constructor(199))) static void read_settings(void)
{
    unread = getenv("BOUGH_TUNING");
    for (int length; unread && count < MOST_SETTINGS; count++) {
        char *end;
        unread += strspn(unread, ", ");
        length = 0;
        if (sscanf(unread, "%63[A-Z0-9_]=%n", settings[count].name, &length) < 1 || !length)
            return;
        settings[count].value = (int)strtol(unread + length, &end, 10);
        if (end == unread + length)
            return;
        unread = end;
    }
}

int bough_tuned(const char *name, int usual)
{
    for (int i = 0; i < count; i++)
        if (strcmp(settings[i].name, name) == 0) {
            settings[i].uses++;
            usual = settings[i].value;
        }
    return usual;
}

/* A misspelt name would otherwise pass for an idea that gains nothing. */
__attribute__((constructor(201))) static void refuse_unknown_settings(void)
{
    for (int i = 0; i < count; i++)
        if (!settings[i].uses)
            unread = settings[i].name;
    if (!unread || !*unread)
        return;
    fprintf(stderr, "BOUGH_TUNING: \"%s\" does not set a TUNABLE to a number\n", unread);
    exit(2);
}
