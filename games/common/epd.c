/* EPD: a position on each line, followed by operations such as `bm Nf3; id "first";`. */
#include "common/dialect.h"
#include "common/text.h"

/* A semicolon in quotes is part of the operand. */
static char *operation_end(char *text)
{
    for (bool quoted = false; *text && (quoted || *text != ';'); text++)
        quoted ^= *text == '"';
    return text;
}

static char *trimmed_operand(char *start, char *end)
{
    start += skip_spaces(start) - start;
    while (end > start && space_length(end - 1))
        end--;
    if (end - start >= 2 && *start == '"' &&
        memchr(start + 1, '"', (size_t)(end - start - 1)) == end - 1) {
        start++;
        end--;
    }
    *end = '\0';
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

bough_status bough_read_epd(bough_reader *reader, position_reader *read_position, void *state,
                            size_t state_size, bough_transcript *transcript, bough_error *error)
{
    if (!reader || !transcript)
        return bough_fail(error, BOUGH_ERROR_ARGUMENT, "the reader or the transcript is NULL");
    bough_transcript_clear(transcript);
    const char *line;
    bough_status status;
    do
        status = bough_reader_line(reader, &line, error);
    while (!status && (!*skip_spaces(line) || is_one_of(*skip_spaces(line), "#%;")));
    if (status)
        return status;
    if ((status = read_position(&line, state, error)) ||
        (status = bough_transcript_set_start(transcript, state, state_size, error)) ||
        (status = read_operations(line, transcript, error)))
        bough_error_locate(error, bough_reader_line_number(reader), 0);
    return status;
}
