/* Checks on structs that the caller receives. */
#ifndef LIB_BASE_SIZED_H
#define LIB_BASE_SIZED_H

#include "base/common.h"

/* A forgotten size would otherwise give success and an empty result. NULL passes. */
static inline bough_status check_output(const void *theirs, const char *name, bough_error *error)
{
    if (theirs && *(const uint32_t *)theirs < 8)
        return bough_fail(error, BOUGH_ERROR_ARGUMENT, "%s.size is not set; set it to sizeof(%s)",
                          name, name);
    return BOUGH_OK;
}

#endif
