/* Writes a transcript as PGN or PDN. */
#include "common/dialect.h"
#include "common/text.h"

#include <stdio.h>

enum { LINE_WIDTH = 79 };

typedef struct page {
    const bough_allocator *allocator;
    char *text;
    size_t size, capacity;
    size_t line_start;
    bool out_of_memory;
} page;

static void put(page *p, const char *text, size_t length)
{
    if (!bough_reserve(p->allocator, &p->text, &p->capacity, p->size + length + 1, 1))
        p->out_of_memory = true;
    if (p->out_of_memory)
        return;
    memcpy(p->text + p->size, text, length);
    p->size += length;
    p->text[p->size] = '\0';
}

static void put_text(page *p, const char *text)
{
    put(p, text, strlen(text));
}

/* What was put since `start` came from a user. */
static void make_printable(page *p, size_t start)
{
    if (p->out_of_memory)
        return;
    for (char *c = p->text + start; *c; c++)
        if (*c >= '\t' && *c <= '\r')
            *c = ' ';
    bough_text_make_printable(p->text + start);
}

static void end_line(page *p)
{
    put_text(p, "\n");
    p->line_start = p->size;
}

/* A line that began with "%" or "[" would be read as an escape or a tag. */
static void put_word(page *p, const char *word, size_t length)
{
    bool fits = p->size - p->line_start + 1 + length < LINE_WIDTH;
    if (!fits && p->size > p->line_start)
        end_line(p);
    if (p->size > p->line_start || is_one_of(*word, "%["))
        put_text(p, " ");
    put(p, word, length);
}

static void put_tag(page *p, const char *name, const char *value)
{
    size_t start = p->size;
    put_text(p, "[");
    for (; *name; name++)
        put(p, is_one_of(*name, "\"[]\\") || space_length(name) ? "_" : name, 1);
    put_text(p, " \"");
    for (; *value; value++) {
        if (*value == '"' || *value == '\\')
            put_text(p, "\\");
        put(p, value, 1);
    }
    put_text(p, "\"]");
    make_printable(p, start);
    end_line(p);
}

/* The format has no way to escape a brace, so braces become parentheses. */
static void put_comment(page *p, const char *text)
{
    put_word(p, "{", 1);
    for (text = skip_spaces(text); *text;) {
        size_t length = strcspn(text, " \t\r\n");
        put_word(p, text, length);
        for (size_t i = p->size - length; !p->out_of_memory && i < p->size; i++)
            if (p->text[i] == '{' || p->text[i] == '}')
                p->text[i] = p->text[i] == '{' ? '(' : ')';
        make_printable(p, p->size - length);
        text = skip_spaces(text + length);
    }
    put_word(p, "}", 1);
}

static bool lists(const fixed_tag *tags, const bough_transcript *transcript, const char *name)
{
    /* The transcript knows which names are the same, and gives one pointer for them. */
    for (; tags->name; tags++)
        if (bough_transcript_tag(transcript, tags->name) == bough_transcript_tag(transcript, name))
            return true;
    return false;
}

static void put_tags(page *p, const bough_transcript *transcript, const fixed_tag *roster,
                     const fixed_tag *fixed)
{
    for (const fixed_tag *tag = roster; tag->name; tag++) {
        const char *value = bough_transcript_tag(transcript, tag->name);
        put_tag(p, tag->name, value ? value : tag->value);
    }
    for (const fixed_tag *tag = fixed; tag->name; tag++)
        if (tag->value)
            put_tag(p, tag->name, tag->value);
    const char *name;
    for (uint32_t i = 0; (name = bough_transcript_tag_name(transcript, i)); i++)
        if (!lists(roster, transcript, name) && !lists(fixed, transcript, name))
            put_tag(p, name, bough_transcript_tag(transcript, name));
    end_line(p);
}

static bough_status put_move(page *p, const line_stack *lines, bough_move move, bool interrupted,
                             bough_error *error)
{
    const void *state = bough_lines_state(lines);
    char text[LONGEST_MOVE_TEXT + 16];
    bool second;
    uint32_t number = lines->dialect->move_number(state, &second);
    int length = !second || interrupted ? sprintf(text, second ? "%u... " : "%u. ", number) : 0;
    if (!lines->dialect->write_move(state, move, text + length, LONGEST_MOVE_TEXT))
        return bough_fail(error, BOUGH_ERROR_ILLEGAL_MOVE, "the transcript's move %u is not legal",
                          number);
    put_word(p, text, strlen(text));
    return BOUGH_OK;
}

static void put_note(page *p, const bough_item *item)
{
    char glyph[24];
    if (item->kind == BOUGH_ITEM_COMMENT) {
        put_comment(p, item->text);
    } else if (item->kind == BOUGH_ITEM_GLYPH) {
        put_word(p, glyph, (size_t)sprintf(glyph, "$%u", (unsigned)(item->value & 65535)));
    } else {
        put_word(p, item->kind == BOUGH_ITEM_VARIATION ? "(" : ")", 1);
    }
}

static bough_status put_moves(page *p, const dialect *d, const bough_transcript *transcript,
                              bough_error *error)
{
    line_stack lines;
    bough_status status = bough_lines_begin(
        &lines, d, p->allocator, bough_transcript_start(transcript, d->state_size), error);
    bool interrupted = true; /* so the next move needs its number */
    bough_item item;
    for (size_t i = 0; !status && bough_transcript_item(transcript, i, &item); i++) {
        if (item.kind == BOUGH_ITEM_MOVE)
            status = put_move(p, &lines, item.value, interrupted, error);
        else
            put_note(p, &item);
        if (item.kind != BOUGH_ITEM_GLYPH)
            interrupted = item.kind != BOUGH_ITEM_MOVE;
        if (!status)
            status = bough_lines_follow(&lines, item.kind, item.value, error);
    }
    for (; lines.depth > 0; lines.depth--)
        put_word(p, ")", 1);
    bough_lines_end(&lines);
    return status;
}

static const char *closing_result(const dialect *d, const bough_transcript *transcript)
{
    const char *tagged = bough_transcript_tag(transcript, "Result");
    for (const char *const *known = d->results; tagged && *known; known++)
        if (strcmp(tagged, *known) == 0)
            return tagged;
    return "*";
}

bough_status bough_write_game(const dialect *d, const bough_transcript *transcript,
                              const fixed_tag *roster, const fixed_tag *fixed, bough_write_fn write,
                              void *user, bough_error *error)
{
    page p = {.allocator = bough_transcript_allocator(transcript)};
    put_tags(&p, transcript, roster, fixed);
    bough_status status = put_moves(&p, d, transcript, error);
    const char *result = closing_result(d, transcript);
    put_word(&p, result, strlen(result));
    put_text(&p, "\n\n");
    if (!status && p.out_of_memory)
        status = bough_fail(error, BOUGH_ERROR_MEMORY, "out of memory for the game's text");
    if (!status && write(user, p.text, p.size) < 0)
        status = bough_fail(error, BOUGH_ERROR_SYSTEM, "the game could not be written");
    bough_resize(p.allocator, p.text, p.capacity, 0);
    return status;
}
