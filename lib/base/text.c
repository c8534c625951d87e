#include "base/text.h"

#include "base/file.h"

#include <stdarg.h>

void bough_text_add(text_builder *t, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    size_t length = (size_t)vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);
    if ((t->is_short |= !buffer_fit(t->memory, &t->bytes, t->size + length + 1)))
        return;
    va_start(arguments, format);
    t->size += (size_t)vsnprintf((char *)t->bytes.data + t->size, length + 1, format, arguments);
    va_end(arguments);
}

bough_status bough_text_replace(text_builder *t, const char *path, bough_error *error)
{
    bough_status status = t->is_short ? out_of_memory(error, path)
                                      : bough_file_replace(path, t->bytes.data, t->size, error);
    bough_buffer_release(t->memory, &t->bytes);
    return status;
}

bough_status bough_text_save(text_builder *t, const char *path, uint32_t *backup,
                             bough_error *error)
{
    bough_status status = t->is_short
                              ? out_of_memory(error, path)
                              : bough_file_save(path, t->bytes.data, t->size, backup, error);
    bough_buffer_release(t->memory, &t->bytes);
    return status;
}
