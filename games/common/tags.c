/* Tags, such as [White "Ann"]. Real files leave quotes and brackets inside a value unescaped, leave
 * them out, curl them, and wrap long values. */
#include "common/scanner.h"

enum { MOST_TAG_LINES = 16 };

/* The length of the quotation mark at `at`, or 0. */
static size_t quote_length(const char *at)
{
    const char *end = at;
    if ((unsigned char)*at < 0x80)
        return *at == '"';
    (void)(skip_prefix(&end, "“") || skip_prefix(&end, "”") || skip_prefix(&end, "„") ||
           skip_prefix(&end, "«") || skip_prefix(&end, "»"));
    return (size_t)(end - at);
}

static const char *name_end(const char *name)
{
    while (*name && *name != ']' && !space_length(name) && !quote_length(name))
        name++;
    return name;
}

/* Without a quote, it takes a capital to tell a tag from the markup of a forum, such as [pgn]. */
bool bough_is_tag(const char *bracket)
{
    const char *name = skip_spaces(bracket + 1);
    const char *value = skip_spaces(name_end(name));
    return name_end(name) > name &&
           (quote_length(value) || (*name != to_lower(*name) && *value != ']'));
}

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

/* Where the value ends on this line if no plain quote closes it: before any other, at the first
 * "]". */
static const char *loose_end(const char *value)
{
    const char *end = value + strcspn(value, "]");
    for (const char *at = value; at < end; at++)
        if (quote_length(at) && skip_spaces(at + quote_length(at)) == end)
            return at;
    return end;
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
}

/* A value that is not closed goes on in the next line, unless that is plainly something else. */
static void scan_value(scanner *s, const char *value)
{
    size_t start = s->out->text_size;
    for (int lines = 1;; lines++) {
        value += s->out->text_size == start ? quote_length(value) : 0;
        const char *end = closing_quote(value);
        end = end ? end : loose_end(value);
        add_unescaped(s, value, end);
        s->at = end + strcspn(end, "]");
        if (*s->at == ']') {
            s->at++;
            return;
        }
        if (*end || lines == MOST_TAG_LINES || !bough_scanner_next_line(s))
            return;
        value = skip_spaces(s->at);
        if (*value == '[' || !strchr(value, ']'))
            return;
        bough_scanner_add_text(s, " ", s->out->text_size > start);
    }
}

static bool is_named(const char *name, const char *lower_case)
{
    return skip_prefix(&name, lower_case) && !*name;
}

/* A game without moves is followed directly by the tags of the next, so a repeated name ends it. */
static void scan_name_and_value(scanner *s, const char *name, void (*scan)(scanner *, const char *))
{
    game_tokens *t = s->out;
    size_t start = t->text_size;
    size_t name_length = (size_t)(name_end(name) - name);
    uint32_t line = bough_reader_line_number(s->reader);
    bough_scanner_add_text(s, name, name_length);
    bough_scanner_add_text(s, "", 1);
    s->ended = !s->lacks_room && bough_transcript_tag(s->transcript, t->texts + start) &&
               (s->after_blank || is_named(t->texts + start, "event"));
    if (!s->ended) {
        scan(s, skip_spaces(name + name_length));
        bough_scanner_add_text(s, "", 1);
    }
    bough_error fault;
    if (!s->ended && !s->lacks_room) {
        if (bough_transcript_set_tag(s->transcript, t->texts + start,
                                     t->texts + start + name_length + 1, &fault))
            bough_scanner_fail(s, &fault);
        t->setup_line = is_named(t->texts + start, "fen") ? line : t->setup_line;
    }
    s->has_tags = true;
    s->tag_bytes += t->text_size - start;
    t->text_size = start;
}

void bough_scan_tag(scanner *s)
{
    if (!bough_is_tag(s->at)) {
        const char *end = s->at + strcspn(s->at, "]");
        bough_skip_text(s, end + (*end == ']'));
    } else if (!(s->ended = s->moves > 0 || s->depth > 0)) {
        scan_name_and_value(s, skip_spaces(s->at + 1), scan_value);
    }
}

bool bough_is_set_up(const scanner *s, const char *at)
{
    return s->dialect->spaced_moves && skip_prefix(&at, "/fen") && *skip_spaces(at) == '"';
}

static void scan_set_up_value(scanner *s, const char *quote)
{
    size_t length = strcspn(quote + 1, "\"/");
    bough_scanner_add_text(s, quote + 1, length);
    s->at = quote + 1 + length;
    s->at += strspn(s->at, "\"/");
}

/* A transcript has one start, so a position that is set up after moves begins another. */
void bough_scan_set_up(scanner *s)
{
    if ((s->ended = s->moves > 0))
        bough_reader_note(
            s->reader, bough_reader_line_number(s->reader),
            "a position is set up in the middle of a game, so another game begins here");
    else
        scan_name_and_value(s, s->at + 1, scan_set_up_value);
}
