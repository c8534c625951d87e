/* Tags, such as [White "Ann"]. Real files leave quotes and brackets inside a value unescaped. */
#include "common/scanner.h"

/* The quote that closes a value: the first one before a "]" that ends the tag. */
static const char *closing_quote(const char *value)
{
    const char *doubtful = NULL;
    for (const char *at = value; *at; at++) {
        bool escaped = *at == '\\' && (at[1] == '"' || at[1] == '\\');
        at += escaped;
        if (*at != '"' || *skip_spaces(at + 1) != ']')
            continue;
        char after = *skip_spaces(skip_spaces(at + 1) + 1);
        if (!escaped && (!after || is_one_of(after, "[{;*") || is_digit(after)))
            return at;
        doubtful = at;
    }
    return doubtful;
}

static void add_unescaped(scanner *s, const char *value, const char *end)
{
    while (value < end) {
        value += *value == '\\' && value + 1 < end && (value[1] == '"' || value[1] == '\\');
        const char *backslash = memchr(value + 1, '\\', (size_t)(end - value - 1));
        const char *stop = backslash ? backslash : end;
        bough_scanner_add_text(s, value, (size_t)(stop - value));
        value = stop;
    }
    bough_scanner_add_text(s, "", 1);
}

/* A game without moves is followed directly by the tags of the next, so a repeated name ends it. */
static void store_tag(scanner *s, const char *name, const char *value)
{
    const char *rest = name;
    bool opens_games = skip_prefix(&rest, "event") && !*rest;
    s->ended = bough_transcript_tag(s->transcript, name) && (s->after_blank || opens_games);
    bough_error fault;
    if (!s->ended && bough_transcript_set_tag(s->transcript, name, value, &fault))
        bough_scanner_fail(s, &fault);
    rest = name;
    if (!s->ended && skip_prefix(&rest, "fen") && !*rest)
        s->out->setup_line = bough_reader_line_number(s->reader);
}

void bough_scan_tag(scanner *s)
{
    s->ended = s->moves > 0 || s->depth > 0;
    if (s->ended)
        return;
    s->has_tags = true;
    const char *name = skip_spaces(s->at + 1);
    size_t name_length = strcspn(name, " \t\"]");
    const char *quote = skip_spaces(name + name_length);
    const char *end = name_length > 0 && *quote == '"' ? closing_quote(quote + 1) : NULL;
    if (!end) {
        bough_scanner_complain(s, BOUGH_ERROR_INPUT, "a tag must look like [Name \"value\"]");
        s->at += strlen(s->at);
        return;
    }

    game_tokens *t = s->out;
    size_t start = t->text_size;
    bough_scanner_add_text(s, name, name_length);
    bough_scanner_add_text(s, "", 1);
    add_unescaped(s, quote + 1, end);
    if (!s->lacks_room)
        store_tag(s, t->texts + start, t->texts + start + name_length + 1);
    s->tag_bytes += t->text_size - start;
    t->text_size = start;
    if (!s->ended)
        s->at = skip_spaces(end + 1) + 1;
}
