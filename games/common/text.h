/* Reading and writing short texts, whatever the locale. */
#ifndef GAMES_COMMON_TEXT_H
#define GAMES_COMMON_TEXT_H

#include <bough/module.h>

#include <stdbool.h>
#include <string.h>

enum { LONGEST_QUOTE = 60 }; /* bytes of a user's text in a message */

static inline bool is_digit(char c)
{
    return c >= '0' && c <= '9';
}

static inline char to_lower(char c)
{
    return (char)(c >= 'A' && c <= 'Z' ? c + 'a' - 'A' : c);
}

static inline bool is_letter(char c)
{
    return to_lower(c) >= 'a' && to_lower(c) <= 'z';
}

static inline bool is_one_of(char c, const char *set)
{
    return c && strchr(set, c);
}

/* The length of the white space character at `text`, no-break spaces included, or 0. */
static inline size_t space_length(const char *text)
{
    if (*text == ' ' || (*text >= '\t' && *text <= '\r'))
        return 1;
    if ((unsigned char)*text < 0x80)
        return 0;
    if (strncmp(text, "\u00a0", 2) == 0)
        return 2;
    bool is_typographic = strncmp(text, "\u2000", 2) == 0 && (unsigned char)text[2] >= 0x80 &&
                          (unsigned char)text[2] <= 0x8a; /* such as an em space */
    return is_typographic || strncmp(text, "\u202f", 3) == 0 || strncmp(text, "\u3000", 3) == 0 ? 3
                                                                                                : 0;
}

static inline const char *skip_spaces(const char *text)
{
    while (space_length(text))
        text += space_length(text);
    return text;
}

/* Moves `*text` past `prefix`, if it starts with it in any case. `prefix` is in lower case. */
static inline bool skip_prefix(const char **text, const char *prefix)
{
    size_t length = 0;
    while (prefix[length] && to_lower((*text)[length]) == prefix[length])
        length++;
    if (prefix[length])
        return false;
    *text += length;
    return true;
}

/* Reads digits, and stays at `most` if they are more. False if there are none. */
static inline bool read_number(const char **text, uint32_t most, uint32_t *number)
{
    const char *start = *text;
    uint64_t total = 0;
    for (; is_digit(**text); ++*text) {
        total = total * 10 + (uint64_t)(**text - '0');
        total = total < most ? total : most;
    }
    *number = (uint32_t)total;
    return *text > start;
}

/* Copies `text` out as snprintf would. */
static inline int give_text(const char *text, char *out, int capacity)
{
    size_t length = strlen(text);
    if (capacity > 0) {
        size_t kept = length < (size_t)capacity ? length : (size_t)capacity - 1;
        memcpy(out, text, kept);
        out[kept] = '\0';
    }
    return (int)length;
}

/* Fails with `what` at the place `at` in `text`, and quotes the word that stands there. */
static inline bough_status fail_in_text(bough_error *error, const char *text, const char *at,
                                        const char *what)
{
    size_t length = strcspn(at, " \t\r\n");
    if (length == 0)
        bough_fail(error, BOUGH_ERROR_INPUT, "%s", what);
    else
        bough_fail(error, BOUGH_ERROR_INPUT, "%s, at \"%.*s\"", what,
                   length < LONGEST_QUOTE ? (int)length : LONGEST_QUOTE, at);
    bough_error_locate(error, 0, (uint32_t)(at - text) + 1);
    return BOUGH_ERROR_INPUT;
}

#endif
