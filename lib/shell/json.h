/* Prints JSON on standard output, one value to a line, and sees to the commas. `key` is NULL
 * outside an object. */
#ifndef LIB_SHELL_JSON_H
#define LIB_SHELL_JSON_H

#include <stdbool.h>

/* `bracket` is { or [ for the first, and } or ] for the second. */
void bough_json_open(const char *key, char bracket);
void bough_json_close(char bracket);

void bough_json_text(const char *key, const char *text); /* NULL is null */
void bough_json_number(const char *key, double number);
void bough_json_fraction(const char *key, double number); /* to four places */
void bough_json_flag(const char *key, bool flag);

#endif
