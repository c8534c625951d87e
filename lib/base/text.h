/* Text that is put together in memory, and then replaces a file. */
#ifndef LIB_BASE_TEXT_H
#define LIB_BASE_TEXT_H

#include "base/memory.h"

typedef struct text_builder {
    budget *memory;
    buffer bytes;
    size_t size;
    bool is_short; /* memory ran out */
} text_builder;

void bough_text_add(text_builder *t, const char *format, ...) BOUGH_PRINTF(2, 3);

/* Each writes the text, and releases it: as bough_replace_file does, and as bough_save_file does.
 */
bough_status bough_text_replace(text_builder *t, const char *path, bough_error *error);
bough_status bough_text_save(text_builder *t, const char *path, uint32_t *backup,
                             bough_error *error);

#endif
