/* Decodes a stream of bytes into lines of UTF-8. */
#include "base/memory.h"
#include "base/utf8.h"

#include <bough/reader.h>

#include <stdarg.h>
#include <stdio.h>

enum { CHUNK_BYTES = 1 << 16, BYTE_ORDER_MARK = 0xfeff, REPLACEMENT = 0xfffd, RAW_BYTE = 1 << 30 };

typedef enum encoding { UNKNOWN, UTF8, UTF16_LITTLE, UTF16_BIG } encoding;

struct bough_reader {
    budget memory;
    bough_read_fn read;
    void *user;
    const char *unread; /* of the bytes in memory */
    size_t unread_size;

    bough_note_fn on_note;
    void *listener;
    bool keeps_bytes, has_met_latin_1;

    encoding encoding;
    bool drained, failed, after_return;
    buffer line;
    size_t length;
    const char *rest; /* what was put back */
    uint32_t line_number;
    size_t next, end;
    unsigned char chunk[CHUNK_BYTES];
};

static int64_t read_memory(void *user, char *out, size_t capacity)
{
    bough_reader *r = user;
    size_t count = r->unread_size < capacity ? r->unread_size : capacity;
    if (count > 0) {
        memcpy(out, r->unread, count);
        r->unread += count;
        r->unread_size -= count;
    }
    return (int64_t)count;
}

bough_status bough_reader_create(bough_read_fn read, void *user, const bough_allocator *allocator,
                                 bough_reader **reader, bough_error *error)
{
    if (reader)
        *reader = NULL;
    if (!read || !reader)
        return bad_argument(error, "a reader needs a function to read with, and a place to be put");
    budget memory;
    bough_status status = bough_budget_init(&memory, allocator, 0, error);
    if (status)
        return status;
    bough_reader *r = *reader = bough_budget_take(&memory, sizeof *r);
    if (!r)
        return out_of_memory(error, "a reader");
    r->memory = memory;
    r->read = read;
    r->user = user;
    return BOUGH_OK;
}

bough_status bough_reader_from_memory(const void *bytes, size_t size,
                                      const bough_allocator *allocator, bough_reader **reader,
                                      bough_error *error)
{
    bough_status status = bough_reader_create(read_memory, NULL, allocator, reader, error);
    if (status)
        return status;
    (*reader)->user = *reader;
    (*reader)->unread = bytes;
    (*reader)->unread_size = bytes ? size : 0;
    return BOUGH_OK;
}

void bough_reader_destroy(bough_reader *reader)
{
    if (!reader)
        return;
    bough_buffer_release(&reader->memory, &reader->line);
    bough_budget_release(&reader->memory, reader);
}

void bough_reader_listen(bough_reader *reader, bough_note_fn on_note, void *user)
{
    reader->on_note = on_note;
    reader->listener = user;
}

void bough_reader_note(bough_reader *reader, uint32_t line, const char *format, ...)
{
    bough_error note = {0};
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(note.message, sizeof note.message, format, arguments);
    va_end(arguments);
    bough_error_locate(&note, line, 0);
    bough_note(reader->on_note, reader->listener, "%s", note.message);
}

void bough_reader_keep_bytes(bough_reader *reader)
{
    reader->keeps_bytes = true;
}

/* Reads until `wanted` bytes are at hand or the input ends, and returns how many are. It asks for
 * no more than it needs, so that a line from a pipe is passed on as soon as it is complete. */
static size_t fill(bough_reader *r, size_t wanted)
{
    while (r->end - r->next < wanted && !r->drained) {
        memmove(r->chunk, r->chunk + r->next, r->end - r->next);
        r->end -= r->next;
        r->next = 0;
        int64_t count = r->read(r->user, (char *)r->chunk + r->end, CHUNK_BYTES - r->end);
        r->failed = count < 0 || (uint64_t)count > CHUNK_BYTES - r->end;
        r->drained = r->failed || count == 0;
        r->end += r->drained ? 0 : (size_t)count;
    }
    return r->end - r->next;
}

/* Text has few control characters, and compressed data has one in every ten bytes. Only what has
 * already been read is looked at, since a pipe may have no more for now. */
static bough_status refuse_binary(const bough_reader *r, bough_error *error)
{
    const unsigned char *bytes = r->chunk + r->next;
    size_t size = (size_t)min_u64(r->end - r->next, 512);
    size_t controls = 0;
    while (size > 0 && !bytes[size - 1])
        size--;
    for (size_t i = 0; i < size; i++)
        controls += bytes[i] < '\t' || (bytes[i] > '\r' && bytes[i] < 0x1a);
    if (r->encoding != UTF8 || r->keeps_bytes || controls < 4 + size / 40)
        return BOUGH_OK;
    return bough_fail(error, BOUGH_ERROR_INPUT,
                      "the input is not text; if it is compressed, unpack it first");
}

/* Text starts with a byte-order mark or a character of ASCII, and either shows UTF-16. */
static encoding detect_encoding(bough_reader *r)
{
    if (fill(r, 2) < 2)
        return UTF8;
    unsigned char first = r->chunk[r->next];
    unsigned char second = r->chunk[r->next + 1];
    if ((first == 0xff && second == 0xfe) || (first && !second))
        return UTF16_LITTLE;
    return (first == 0xfe && second == 0xff) || (!first && second) ? UTF16_BIG : UTF8;
}

static uint32_t peek_unit(const bough_reader *r)
{
    const unsigned char *bytes = r->chunk + r->next;
    bool big = r->encoding == UTF16_BIG;
    return (uint32_t)bytes[!big] << 8 | bytes[big];
}

static uint32_t take_utf16(bough_reader *r)
{
    if (fill(r, 2) < 2) {
        r->next = r->end;
        return ' ';
    }
    uint32_t code = peek_unit(r);
    r->next += 2;
    if (code < 0xd800 || code >= 0xe000)
        return code;
    if (code >= 0xdc00 || fill(r, 2) < 2 || peek_unit(r) >> 10 != 0xdc00 >> 10)
        return REPLACEMENT;
    code = 0x10000 + ((code & 0x3ff) << 10 | (peek_unit(r) & 0x3ff));
    r->next += 2;
    return code;
}

/* Reads only while bytes continue the character, since a pipe may have nothing after the line. */
static size_t fill_character(bough_reader *r)
{
    size_t size = 1;
    while (r->chunk[r->next] >= 0xc2 && size < UTF8_LONGEST && fill(r, size + 1) > size &&
           (r->chunk[r->next + size] & 0xc0) == 0x80)
        size++;
    return size;
}

/* A byte that is not UTF-8 is Latin-1, with the extra characters that Windows gives it. */
static uint32_t take_utf8(bough_reader *r)
{
    static const uint16_t windows[32] = {
        0x20ac, ' ',    0x201a, 0x0192, 0x201e, 0x2026, 0x2020, 0x2021, 0x02c6, 0x2030, 0x0160,
        0x2039, 0x0152, ' ',    0x017d, ' ',    ' ',    0x2018, 0x2019, 0x201c, 0x201d, 0x2022,
        0x2013, 0x2014, 0x02dc, 0x2122, 0x0161, 0x203a, 0x0153, ' ',    0x017e, 0x0178};
    uint32_t code;
    size_t size = fill_character(r); /* which may move `next` */
    int length = utf8_decode(r->chunk + r->next, size, &code);
    r->next += length ? (size_t)length : 1;
    if (!length && r->keeps_bytes)
        return RAW_BYTE | code;
    if (!length && !r->has_met_latin_1)
        bough_reader_note(r, r->line_number + 1,
                          "the text is not UTF-8, so it is read as Latin-1 (Windows-1252)");
    r->has_met_latin_1 |= !length;
    return !length && code < 0xa0 ? windows[code - 0x80] : code;
}

/* Most text is plain ASCII, which needs no decoding. */
static bool take_plain_run(bough_reader *r)
{
    size_t end = r->next;
    while (r->encoding == UTF8 && end < r->end && r->chunk[end] >= ' ' && r->chunk[end] < 0x7f)
        end++;
    size_t count = end - r->next;
    if (!buffer_fit(&r->memory, &r->line, r->length + count + UTF8_LONGEST + 1))
        return false;
    memcpy((char *)r->line.data + r->length, r->chunk + r->next, count);
    r->length += count;
    r->next = end;
    r->after_return &= count == 0;
    return true;
}

static bough_status read_line(bough_reader *r, bough_error *error)
{
    for (r->length = 0; r->length <= BOUGH_MAX_LINE_BYTES;) {
        if (!take_plain_run(r))
            return out_of_memory(error, "a line of text");
        if (fill(r, 1) == 0 && r->failed) {
            bough_fail(error, BOUGH_ERROR_SYSTEM, "the input could not be read");
            bough_error_locate(error, r->line_number + 1, 0);
            return BOUGH_ERROR_SYSTEM;
        }
        if (fill(r, 1) == 0)
            return r->length ? BOUGH_OK : BOUGH_END;
        uint32_t code = r->encoding == UTF8 ? take_utf8(r) : take_utf16(r);
        bool ends_old_line = code == '\n' && r->after_return;
        r->after_return = code == '\r';
        if (ends_old_line || code == BYTE_ORDER_MARK)
            continue;
        if (code == '\n' || code == '\r')
            return BOUGH_OK;
        code = is_control(code) && code != '\t' ? ' ' : code;
        if (code & RAW_BYTE)
            ((unsigned char *)r->line.data)[r->length++] = (unsigned char)code;
        else
            r->length += utf8_encode(code, (char *)r->line.data + r->length);
    }
    bough_fail(error, BOUGH_ERROR_LIMIT, "the line is longer than the limit of 16 MiB");
    bough_error_locate(error, r->line_number + 1, 0);
    return BOUGH_ERROR_LIMIT;
}

bough_status bough_reader_line(bough_reader *reader, const char **line, bough_error *error)
{
    if (!reader || !line)
        return bad_argument(error, "there is no reader, or no place for the line");
    *line = reader->rest ? reader->rest : "";
    if (reader->rest) {
        reader->rest = NULL;
        return BOUGH_OK;
    }
    bough_status status = BOUGH_OK;
    if (reader->encoding == UNKNOWN) {
        reader->encoding = detect_encoding(reader);
        status = refuse_binary(reader, error);
    }
    bool ended = reader->drained && !reader->failed && reader->next == reader->end;
    if (!status)
        status = ended ? BOUGH_END : read_line(reader, error);
    if (status) {
        reader->drained = true;
        reader->failed = false;
        reader->next = reader->end;
        return status;
    }
    ((char *)reader->line.data)[reader->length] = '\0';
    reader->line_number++;
    *line = reader->line.data;
    return BOUGH_OK;
}

void bough_reader_put_back(bough_reader *reader, const char *rest)
{
    reader->rest = rest;
}

uint32_t bough_reader_line_number(const bough_reader *reader)
{
    return reader->line_number;
}

uint32_t bough_reader_column(const bough_reader *reader, const char *at)
{
    return (uint32_t)(at - (const char *)reader->line.data) + 1;
}
