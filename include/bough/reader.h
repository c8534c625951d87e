/* A reader turns a text file, however it was saved, into clean lines of UTF-8. It accepts UTF-8,
 * UTF-16 and Latin-1, with or without byte-order marks, and lines that end in LF, CRLF or CR.
 * Control characters other than tabs become spaces. Input that is not text, such as a compressed
 * file, is refused. The games read all their files through one. */
#ifndef BOUGH_READER_H
#define BOUGH_READER_H

#include <bough/base.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct bough_reader bough_reader; /* gives the lines of a text */

enum { BOUGH_MAX_LINE_BYTES = 16 << 20 };

/* Makes a reader that streams from `read`, and holds one line at a time. The caller destroys it. */
BOUGH_API bough_status bough_reader_create(bough_read_fn read, void *user,
                                           const bough_allocator *allocator, bough_reader **reader,
                                           bough_error *error);

/* Makes a reader of `size` bytes in memory, which must outlive it. The caller destroys it. */
BOUGH_API bough_status bough_reader_from_memory(const void *bytes, size_t size,
                                                const bough_allocator *allocator,
                                                bough_reader **reader, bough_error *error);
BOUGH_API void bough_reader_destroy(bough_reader *reader);

/* From now on `on_note` hears of what is skipped or doubtful in the input. NULL ends that. */
BOUGH_API void bough_reader_listen(bough_reader *reader, bough_note_fn on_note, void *user);

/* For whoever reads a format: passes on a note about a line, or with 0 about the whole input. */
BOUGH_API void bough_reader_note(bough_reader *reader, uint32_t line, const char *format, ...)
    BOUGH_PRINTF(3, 4);

/* From now on bytes that are not UTF-8 pass as they are, as the name of a file needs. */
BOUGH_API void bough_reader_keep_bytes(bough_reader *reader);

/* A bough_read_fn whose `user` is a FILE *. */
BOUGH_API int64_t bough_read_file(void *file, char *out, size_t capacity);

/* A bough_write_fn whose `user` is a FILE *. */
BOUGH_API int bough_write_file(void *file, const char *bytes, size_t count);

/* Writes the contents of a file to `file`, a FILE *. It need not check its writes. */
typedef bough_status (*bough_fill_fn)(void *user, void *file, bough_error *error);

/* Makes or replaces the file at `path`, so that any failure, also one that `fill` returns, leaves
 * the old one whole. A link is followed, and the old file's permissions are kept. */
BOUGH_API bough_status bough_replace_file(const char *path, bough_fill_fn fill, void *user,
                                          bough_error *error);

/* As bough_replace_file, but old content that cannot be made again is first copied to `path`.1, or
 * to the next free number. `*backup`, if given, gets that number, or 0 if nothing was copied. No
 * copy is made of the very same bytes, or of an .svg, .dot or .gv file that this call wrote and
 * nobody has edited. Such a file gets a comment with its checksum before its last line. */
BOUGH_API bough_status bough_save_file(const char *path, bough_fill_fn fill, void *user,
                                       uint32_t *backup, bough_error *error);

/* Gives the error that writing a file at `path` would give now, and changes nothing. Call it before
 * long work. */
BOUGH_API bough_status bough_check_output(const char *path, bough_error *error);

/* Gives the next line without its ending, valid until the next call. Returns BOUGH_END after the
 * last line, and also after any failure. */
BOUGH_API bough_status bough_reader_line(bough_reader *reader, const char **line,
                                         bough_error *error);

/* Makes the next call give the last line again, from `rest`, which points into it. */
BOUGH_API void bough_reader_put_back(bough_reader *reader, const char *rest);

/* The number of the last line, from 1. */
BOUGH_API uint32_t bough_reader_line_number(const bough_reader *reader);

/* The column of `at`, which points into the last line; in bytes, from 1. */
BOUGH_API uint32_t bough_reader_column(const bough_reader *reader, const char *at);

#ifdef __cplusplus
}
#endif
#endif
