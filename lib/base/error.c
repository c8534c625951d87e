/* Error messages, and the version. */
#include "base/common.h"

#include <stdarg.h>
#include <stdio.h>

const char *bough_version(void)
{
    return BOUGH_VERSION;
}

/* The length of the printable UTF-8 character at `text`, or 0 if there is none. */
static int printable_length(const unsigned char *text)
{
    static const uint32_t smallest[] = {0, 0, 0xa0, 0x800, 0x10000};
    if (text[0] < 0x80)
        return text[0] >= ' ' && text[0] != 0x7f;
    if (text[0] < 0xc2 || text[0] > 0xf4)
        return 0;
    int length = 2 + (text[0] >= 0xe0) + (text[0] >= 0xf0);
    uint32_t code = text[0] & (0x7fU >> length);
    for (int i = 1; i < length; i++) {
        if ((text[i] & 0xc0) != 0x80)
            return 0;
        code = code << 6 | (text[i] & 0x3fU);
    }
    bool surrogate = code >= 0xd800 && code < 0xe000;
    return code >= smallest[length] && code <= 0x10ffff && !surrogate ? length : 0;
}

void bough_text_make_printable(char *text)
{
    while (*text) {
        int length = printable_length((const unsigned char *)text);
        if (length == 0)
            *text++ = '?';
        text += length;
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

void bough_error_locate(bough_error *error, uint32_t line, uint32_t column)
{
    if (!error)
        return;
    if (line && column)
        bough_fail(error, error->status, "line %u, column %u: %s", line, column, error->message);
    else if (line)
        bough_fail(error, error->status, "line %u: %s", line, error->message);
    else if (column)
        bough_fail(error, error->status, "column %u: %s", column, error->message);
    error->line = line;
    error->column = column;
}
