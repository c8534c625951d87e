/* EPD: a position on each line, followed by operations such as `bm Nf3; id "first";`. */
#include "common/dialect.h"
#include "common/text.h"

static bool begins_with_opcode(const char *text, const char *opcodes)
{
    for (; *opcodes; opcodes += 3)
        if (strncmp(text, opcodes, 3) == 0)
            return true;
    return *text == 'D' && is_digit(text[1]) && text[1 + strspn(text + 1, "0123456789")] == ' ' &&
           is_digit(*skip_spaces(text + 1 + strspn(text + 1, "0123456789")));
}

/* A semicolon in quotes is part of the operand. Moves and numbers also end at the next opcode. */
static char *operation_end(char *text)
{
    bool is_plain = begins_with_opcode(text, "bm am dm ce ");
    for (bool quoted = false; *text && (quoted || *text != ';'); text++) {
        if (is_plain && *text == ' ' && begins_with_opcode(text + 1, "bm am dm ce id pv "))
            break;
        quoted ^= *text == '"';
        text +=
            quoted && text[0] == '\\' && text[1] == '"' && strchr(text + 2, '"') && text[2] != ';';
    }
    return text;
}

/* Takes the quotes from an operand that is one string, and the backslashes from those in it. */
static void unquote(char *text)
{
    size_t length = strlen(text);
    if (length < 2 || text[0] != '"' || text[length - 1] != '"')
        return;
    for (size_t i = 1; i < length - 1; i++)
        if (text[i] == '"' && text[i - 1] != '\\')
            return;
    char *out = text;
    for (size_t i = 1; i < length - 1; i++)
        if (text[i] != '\\' || text[i + 1] != '"' || i + 2 == length)
            *out++ = text[i];
    *out = '\0';
}

static char *trimmed_operand(char *start, char *end)
{
    start += skip_spaces(start) - start;
    while (end > start && space_length(end - 1))
        end--;
    *end = '\0';
    unquote(start);
    return start;
}

/* Cuts `text` up in place. */
static bough_status store_operations(char *text, bough_transcript *transcript, bough_error *error)
{
    bough_status status = BOUGH_OK;
    for (bool last = false; !last && !status;) {
        char *name = text + (skip_spaces(text) - text);
        char *end = operation_end(name);
        last = !*end;
        text = end + 1;
        *end = '\0';
        char *name_end = name + strcspn(name, " \t");
        const char *operand = trimmed_operand(name_end + (name_end < end), end);
        *name_end = '\0';
        if (*name)
            status = bough_transcript_set_tag(transcript, name, operand, error);
    }
    return status;
}

static bough_status read_operations(const char *text, bough_transcript *transcript,
                                    bough_error *error)
{
    const bough_allocator *allocator = bough_transcript_allocator(transcript);
    size_t size = strlen(text) + 1;
    char *copy = bough_resize(allocator, NULL, 0, size);
    if (!copy)
        return bough_fail(error, BOUGH_ERROR_MEMORY, "out of memory for the operations");
    bough_status status = store_operations(memcpy(copy, text, size), transcript, error);
    bough_resize(allocator, copy, size, 0);
    return status;
}

static bool is_skipped(bough_reader *reader, const position_format *format, const char *line)
{
    if (!*line || is_one_of(*line, "#%;"))
        return true;
    if (format->looks_like_one(line))
        return false;
    bough_reader_note(reader, bough_reader_line_number(reader),
                      "\"%.*s\" is not a position; skipped", LONGEST_QUOTE, line);
    return true;
}

bough_status bough_read_epd(bough_reader *reader, const position_format *format, void *state,
                            bough_transcript *transcript, bough_error *error)
{
    if (!reader || !transcript)
        return bough_fail(error, BOUGH_ERROR_ARGUMENT, "the reader or the transcript is NULL");
    bough_transcript_clear(transcript);
    const char *line;
    bough_status status;
    do
        status = bough_reader_line(reader, &line, error);
    while (!status && is_skipped(reader, format, skip_spaces(line)));
    if (status)
        return status;
    if ((status = format->read(&line, state, error)) ||
        (status = bough_transcript_set_start(transcript, state, format->state_size, error)) ||
        (status = read_operations(line, transcript, error)))
        bough_error_locate(error, bough_reader_line_number(reader), 0);
    return status;
}
