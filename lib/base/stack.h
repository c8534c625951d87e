/* Makes uninitialised bytes show. A callback that copies a half-filled local struct copies whatever
 * lay on the stack, so two calls after two different fills then disagree. */
#ifndef LIB_BASE_STACK_H
#define LIB_BASE_STACK_H

#include "base/common.h"

static USES_RAW_STACK MAYBE_UNUSED void fill_stack(unsigned char byte)
{
    volatile unsigned char junk[2048];
    for (size_t i = 0; i < sizeof junk; i++)
        junk[i] = byte;
}

#endif
