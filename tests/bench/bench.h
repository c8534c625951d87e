/* What the benchmarks' programs share. They end at the first failure. */
#ifndef TESTS_BENCH_BENCH_H
#define TESTS_BENCH_BENCH_H

#include <bough/reader.h>

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

static bough_error error;

static inline void require(bough_status status)
{
    if (status)
        exit(fprintf(stderr, "%s\n", error.message) > 0);
}

static inline double ms_on(clockid_t clock)
{
    struct timespec now;
    clock_gettime(clock, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

/* The clock that the library reads. */
static inline double now_ms(void)
{
    return ms_on(CLOCK_MONOTONIC);
}

static inline double cpu_ms(void)
{
    return ms_on(CLOCK_THREAD_CPUTIME_ID);
}

typedef struct text_file {
    FILE *file;
    bough_reader *reader;
} text_file;

static inline text_file open_text(const char *path)
{
    text_file t = {fopen(path, "rb"), NULL};
    if (!t.file)
        perror(path), exit(1);
    require(bough_reader_create(bough_read_file, t.file, NULL, &t.reader, &error));
    return t;
}

static inline void close_text(text_file t)
{
    bough_reader_destroy(t.reader);
    fclose(t.file);
}

#endif
