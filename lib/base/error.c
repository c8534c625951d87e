/* Error messages, and the version. */
#include "base/utf8.h"

#include <stdarg.h>
#include <stdio.h>

#define TEXT_EXPANDED(number) #number
#define TEXT(number) TEXT_EXPANDED(number)

const char *bough_version(void)
{
    return TEXT(BOUGH_VERSION_MAJOR) "." TEXT(BOUGH_VERSION_MINOR) "." TEXT(BOUGH_VERSION_PATCH);
}

void bough_text_make_printable(char *text)
{
    for (size_t left = strlen(text); left > 0;) {
        uint32_t code;
        size_t length = (size_t)utf8_decode((const unsigned char *)text, left, &code);
        if (length == 0 || is_control(code)) {
            *text = '?';
            length = 1;
        }
        text += length;
        left -= length;
    }
}

bough_status bough_fail(bough_error *error, bough_status status, const char *format, ...)
{
    if (!error)
        return status;
    /* Formatted apart, because an argument may be the old message. */
    bough_error fresh = {.status = status};
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(fresh.message, sizeof fresh.message, format, arguments);
    va_end(arguments);
    bough_text_make_printable(fresh.message);
    *error = fresh;
    return status;
}

void bough_note(bough_note_fn on_note, void *user, const char *format, ...)
{
    if (!on_note)
        return;
    bough_error note;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(note.message, sizeof note.message, format, arguments);
    va_end(arguments);
    bough_text_make_printable(note.message);
    on_note(user, note.message);
}

void bough_error_locate(bough_error *error, uint32_t line, uint32_t column)
{
    if (!error)
        return;
    if (line && !column && !error->line && error->column) {
        column = error->column;
        bough_fail(error, error->status, "line %u, %s", line, error->message);
    } else if (line && column)
        bough_fail(error, error->status, "line %u, column %u: %s", line, column, error->message);
    else if (line)
        bough_fail(error, error->status, "line %u: %s", line, error->message);
    else if (column)
        bough_fail(error, error->status, "column %u: %s", column, error->message);
    error->line = line;
    error->column = column;
}
