/* Constants and switches that an experiment may set. In an ordinary build each is a constant. In
 * one with -Dtuning=true it is read when the library loads, from a list in the environment such as
 * BOUGH_TUNING="FUTILITY_MARGIN=60 LATE_MOVES_BASE=6". */
#ifndef LIB_BASE_TUNING_H
#define LIB_BASE_TUNING_H

#ifdef BOUGH_TUNING
int bough_tuned(const char *name, int usual);

#define TUNABLE(name, usual)                                        \
    static int name;                                                \
    __attribute__((constructor(200))) static void tune_##name(void) \
    {                                                               \
        (name) = bough_tuned(#name, usual);                         \
    }                                                               \
    extern int bough_tuning_takes_a_semicolon
#else
#define TUNABLE(name, usual) static const int name __attribute__((unused)) = (usual)
#endif

#endif
