/* Files, with errors that name them. */
#ifndef LIB_BASE_FILE_H
#define LIB_BASE_FILE_H

#include "base/common.h"

#include <stdio.h>

enum { LONGEST_PATH = 4096 };

/* The error for a failed call on `path`, from errno. `doing` is a verb, such as "read". */
bough_status bough_file_error(const char *doing, const char *path, bough_error *error);

/* `path` with an ending added. */
bough_status bough_file_name(char name[LONGEST_PATH], const char *path, const char *ending,
                             bough_error *error);

/* Writes under a temporary name first, so that a failure leaves the old file whole. */
bough_status bough_file_replace(const char *path, const void *bytes, size_t size,
                                bough_error *error);

/* Opens a file to read and write, making it if need be. Fails if another process has it so. */
bough_status bough_file_open_alone(const char *path, FILE **file, bough_error *error);

/* Cuts the file off at `size`, and goes there. */
bool bough_file_cut(FILE *file, uint64_t size);

/* Numbers in files are little-endian. */
static inline uint32_t get_number(const unsigned char *bytes, int size)
{
    uint32_t number = 0;
    while (size-- > 0)
        number = number << 8 | bytes[size];
    return number;
}

static inline unsigned char *put_number(unsigned char *bytes, uint32_t number, int size)
{
    for (; size-- > 0; number >>= 8)
        *bytes++ = (unsigned char)number;
    return bytes;
}

/* FNV-1a. */
static inline uint32_t checksum(const unsigned char *bytes, size_t size)
{
    uint32_t sum = 2166136261;
    for (size_t i = 0; i < size; i++)
        sum = (sum ^ bytes[i]) * 16777619;
    return sum;
}

#endif
