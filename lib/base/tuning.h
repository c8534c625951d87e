/* Constants and switches that an experiment may set. In an ordinary build each is a constant. In
 * one with -Dtuning=true it is read when the library loads, from a list in the environment such as
 * BOUGH_TUNING="FUTILITY_MARGIN=60 LMP_BASE=6", and may be set again between searches. */
#ifndef LIB_BASE_TUNING_H
#define LIB_BASE_TUNING_H

#include "base/compiler.h"

#ifdef BOUGH_TUNING
void bough_tuning_enrol(const char *name, int *variable, int usual);

/* Gives every tunable its usual value, but for those in the list. A bad list ends the program. */
void bough_tune(const char *list);

int bough_tuned(const char *name);

#define TUNABLE(name, usual)                                        \
    static int name;                                                \
    __attribute__((constructor(200))) static void tune_##name(void) \
    {                                                               \
        bough_tuning_enrol(#name, &(name), usual);                  \
    }                                                               \
    extern int bough_tuning_takes_a_semicolon
#else
#define TUNABLE(name, usual) static const int name MAYBE_UNUSED = (usual)
#endif

#endif
