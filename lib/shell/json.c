#include "shell/json.h"

#include <stdio.h>

static int depth;
static bool needs_comma;

static void begin_value(const char *key)
{
    if (needs_comma)
        fputs(", ", stdout);
    if (key)
        printf("\"%s\": ", key);
    needs_comma = true;
}

void bough_json_open(const char *key, char bracket)
{
    begin_value(key);
    putchar(bracket);
    needs_comma = false;
    depth++;
}

void bough_json_close(char bracket)
{
    putchar(bracket);
    needs_comma = --depth > 0;
    if (depth == 0) {
        putchar('\n');
        fflush(stdout);
    }
}

void bough_json_text(const char *key, const char *text)
{
    begin_value(key);
    if (!text) {
        fputs("null", stdout);
        return;
    }
    putchar('"');
    for (const unsigned char *c = (const unsigned char *)text; *c; c++)
        if (*c < ' ')
            printf("\\u%04x", *c);
        else
            printf("%s%c", *c == '"' || *c == '\\' ? "\\" : "", *c);
    putchar('"');
}

void bough_json_number(const char *key, double number)
{
    begin_value(key);
    printf("%.15g", number);
}

void bough_json_fraction(const char *key, double number)
{
    begin_value(key);
    printf("%.4f", number);
}

void bough_json_flag(const char *key, bool flag)
{
    begin_value(key);
    fputs(flag ? "true" : "false", stdout);
}
