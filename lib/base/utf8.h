/* Reading and writing single characters of UTF-8. */
#ifndef LIB_BASE_UTF8_H
#define LIB_BASE_UTF8_H

#include "base/common.h"

enum { UTF8_LONGEST = 4 };

/* Returns the length of the character in the first `size` bytes, or 0 if they are not UTF-8. */
static inline int utf8_decode(const unsigned char *bytes, size_t size, uint32_t *code)
{
    static const uint32_t smallest[] = {0, 0, 0x80, 0x800, 0x10000};
    *code = bytes[0];
    if (bytes[0] < 0x80)
        return 1;
    int length = 2 + (bytes[0] >= 0xe0) + (bytes[0] >= 0xf0);
    if (bytes[0] < 0xc2 || bytes[0] > 0xf4 || (size_t)length > size)
        return 0;
    uint32_t whole = bytes[0] & (0x7fU >> length);
    for (int i = 1; i < length; i++) {
        if ((bytes[i] & 0xc0) != 0x80)
            return 0;
        whole = whole << 6 | (bytes[i] & 0x3fU);
    }
    if (whole < smallest[length] || whole > 0x10ffff || (whole >= 0xd800 && whole < 0xe000))
        return 0;
    *code = whole;
    return length;
}

static inline size_t utf8_encode(uint32_t code, char *out)
{
    size_t length = 1U + (code >= 0x80) + (code >= 0x800) + (code >= 0x10000);
    for (size_t i = length - 1; i > 0; i--, code >>= 6)
        out[i] = (char)(0x80 | (code & 0x3f));
    out[0] = (char)(length == 1 ? code : (0xf00U >> length | code));
    return length;
}

static inline bool is_control(uint32_t code)
{
    return code < ' ' || (code >= 0x7f && code < 0xa0);
}

#endif
