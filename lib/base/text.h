/* Text that is put together in memory, and then replaces a file. */
#ifndef LIB_BASE_TEXT_H
#define LIB_BASE_TEXT_H

#include "base/memory.h"

typedef struct text {
    budget *memory;
    buffer bytes;
    size_t size;
    bool is_short; /* memory ran out */
} text;

void bough_text_add(text *t, const char *format, ...) BOUGH_PRINTF(2, 3);

/* Writes the text, and releases it. */
bough_status bough_text_save(text *t, const char *path, bough_error *error);

#endif
