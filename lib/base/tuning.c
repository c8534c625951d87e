/* Only in a build for experiments, which may therefore keep globals, print and exit. */
#define BOUGH_TUNING 1
#include "base/tuning.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_TUNABLES = 1024 };

/* One that a header declares is here once for each file that includes it. */
static struct tunable {
    const char *name;
    int *variable;
    int usual;
} tunables[MOST_TUNABLES];
static int count;

void bough_tuning_enrol(const char *name, int *variable, int usual)
{
    if (count == MOST_TUNABLES)
        abort();
    *variable = usual;
    tunables[count++] = (struct tunable){name, variable, usual};
}

/* A misspelt name would otherwise pass for an idea that gains nothing. */
static _Noreturn void refuse_list(const char *text)
{
    fprintf(stderr, "BOUGH_TUNING: \"%s\" does not set a TUNABLE to a number\n", text);
    exit(2);
}

static int tunable_named(const char *name)
{
    for (int i = 0; i < count; i++)
        if (strcmp(tunables[i].name, name) == 0)
            return i;
    refuse_list(name);
}

int bough_tuned(const char *name)
{
    return *tunables[tunable_named(name)].variable;
}

/* Returns the rest of the list. */
static const char *apply_setting(const char *setting)
{
    char name[64];
    char *end;
    int length = 0;
    if (sscanf(setting, "%63[A-Z0-9_]=%n", name, &length) < 1 || !length)
        refuse_list(setting);
    int value = (int)strtol(setting + length, &end, 10);
    if (end == setting + length)
        refuse_list(setting);
    for (int i = tunable_named(name); i < count; i++)
        if (strcmp(tunables[i].name, name) == 0)
            *tunables[i].variable = value;
    return end;
}

void bough_tune(const char *list)
{
    for (int i = 0; i < count; i++)
        *tunables[i].variable = tunables[i].usual;
    while (*(list += strspn(list, ", ")))
        list = apply_setting(list);
}

__attribute__((constructor(201))) static void tune_from_environment(void)
{
    const char *list = getenv("BOUGH_TUNING");
    if (list)
        bough_tune(list);
}
