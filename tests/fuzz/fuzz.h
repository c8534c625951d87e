/* What the fuzz targets share. Each target is a function, and FUZZ_TARGET names the one to run. */
#ifndef TESTS_FUZZ_H
#define TESTS_FUZZ_H

#include <bough/bough.h>
#include <bough/module.h>

#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* `bytes` is the target's own copy, with a NUL after it. */
typedef void fuzz_target(char *bytes, size_t size);
fuzz_target fuzz_fen, fuzz_moves, fuzz_epd, fuzz_pgn, fuzz_pdn, fuzz_mine, fuzz_network, fuzz_data,
    fuzz_journal, fuzz_database, fuzz_book, fuzz_grid, fuzz_uci, fuzz_hub;

#define HOLDS(condition)                                                          \
    do {                                                                          \
        if (!(condition)) {                                                       \
            fprintf(stderr, "%s:%d: %s fails\n", __FILE__, __LINE__, #condition); \
            abort();                                                              \
        }                                                                         \
    } while (0)

/* The error that targets pass to the library. */
extern bough_error error;

/* Whether the call succeeded. A refusal must have come with a printable reason. */
bool accepted(bough_status status);

bough_reader *reader_of(const char *bytes, size_t size);

/* A file of this process's own that holds these bytes. Its name is static. */
const char *file_of(const void *bytes, size_t size);

#endif
