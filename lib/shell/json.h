/* Prints JSON on standard output, one value to a line, and sees to the commas. `key` is NULL
 * outside an object. */
#ifndef LIB_SHELL_JSON_H
#define LIB_SHELL_JSON_H

#include <stdbool.h>

/* `bracket` is { or [ for the first, and } or ] for the second. */
void json_open(const char *key, char bracket);
void json_close(char bracket);

void json_text(const char *key, const char *text); /* NULL is null */
void json_number(const char *key, double number);
void json_fraction(const char *key, double number); /* to four places */
void json_flag(const char *key, bool flag);

#endif
