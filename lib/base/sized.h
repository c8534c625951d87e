/* Checks on the caller's structs. */
#ifndef LIB_BASE_SIZED_H
#define LIB_BASE_SIZED_H

#include "base/common.h"

/* Less is probably the size of a pointer to the struct. */
enum { SMALLEST_STRUCT = 12 };

/* A forgotten size would otherwise give success and an empty result. NULL passes. */
static inline bough_status check_output(const void *theirs, const char *name, bough_error *error)
{
    if (theirs && *(const uint32_t *)theirs < SMALLEST_STRUCT)
        return bough_fail(error, BOUGH_ERROR_ARGUMENT, "%s.size is %u; set it to sizeof(%s)", name,
                          *(const uint32_t *)theirs, name);
    return BOUGH_OK;
}

static inline bough_status check_reserved(uint64_t reserved, const char *name, bough_error *error)
{
    return reserved ? bough_fail(error, BOUGH_ERROR_ARGUMENT, "%s.reserved must be 0", name)
                    : BOUGH_OK;
}

#endif
