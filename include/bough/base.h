/* What every part of Bough shares: status codes, errors and the allocator.
 *
 * These rules hold in all headers, unless a declaration says otherwise.
 *
 * The caller zeroes a struct that begins with `size`, and sets `size` to the struct's sizeof. Zero
 * in any other field means the default, and a `reserved` field must be 0. Such structs grow only at
 * the end. A caller may declare one without its last fields: those count as zero, and the library
 * writes nothing past `size`. Each release's additions begin with a `uint64_t`, so that no new
 * field lies in an older struct's padding. Structs without `size` never change.
 *
 * Arguments are borrowed for the length of the call. The argument `error` may be NULL.
 *
 * A function that returns a status refuses a NULL that it needs, and a `size` that is not set. The
 * other functions cannot fail. They need real objects, and write nothing to a struct whose `size`
 * is not set. A destroy function accepts NULL.
 *
 * After a failure every object is still usable, positions and records are as they were, and an
 * object that was to be made is NULL.
 *
 * One thread at a time uses an object. Different objects never affect each other. */
#ifndef BOUGH_BASE_H
#define BOUGH_BASE_H

#include <stddef.h>
#include <stdint.h>

#define BOUGH_VERSION_MAJOR 1 /* the version of these headers */
#define BOUGH_VERSION_MINOR 2 /* grows when a release adds to them */
#define BOUGH_VERSION_PATCH 0 /* grows when a release only mends faults */

#if defined(_WIN32) && defined(BOUGH_BUILDING_DLL)
#define BOUGH_API __declspec(dllexport)
#elif defined(__GNUC__) && !defined(_WIN32)
#define BOUGH_API __attribute__((visibility("default")))
#else
#define BOUGH_API
#endif

#if defined(__MINGW32__) && !defined(__clang__)
#define BOUGH_PRINTF(text, first) __attribute__((format(gnu_printf, text, first)))
#elif defined(__GNUC__)
#define BOUGH_PRINTF(text, first) __attribute__((format(printf, text, first)))
#else
#define BOUGH_PRINTF(text, first)
#endif

#ifdef __cplusplus
extern "C" {
#endif

typedef int32_t bough_status; /* what a call that can fail returns */
enum {
    BOUGH_OK = 0,
    BOUGH_ERROR_ARGUMENT = 1,     /* the call itself is wrong, such as a missing callback */
    BOUGH_ERROR_MEMORY = 2,       /* the allocator failed, or the memory limit was reached */
    BOUGH_ERROR_CALLBACK = 3,     /* a callback failed or broke its contract */
    BOUGH_ERROR_ILLEGAL_MOVE = 4, /* the rules do not allow the move, or there is none to make */
    BOUGH_ERROR_INPUT = 5,        /* text or a file is malformed */
    BOUGH_ERROR_LIMIT = 6,        /* the input is past a documented limit */
    BOUGH_ERROR_SYSTEM = 7,       /* a file or a thread failed */
    BOUGH_ERROR_BUSY = 8,         /* the object is in the middle of a search */
    BOUGH_END = 9                 /* a reader or a database has nothing to give; no error */
};

/* Any callback that returns an int or a score may return this, to end the call that it serves with
 * BOUGH_ERROR_CALLBACK. For an int, any negative number does the same. */
#define BOUGH_CALLBACK_FAILED INT32_MIN

/* Why a call failed. Written only on failure. */
typedef struct bough_error {
    bough_status status; /* as the call returned it */
    uint32_t line;       /* in text input, from 1; otherwise 0 */
    uint32_t column;     /* in bytes, from 1; otherwise 0 */
    char message[1012];  /* one UTF-8 sentence without control characters */
} bough_error;

/* Where an object's memory comes from. A NULL allocator means malloc. Objects keep a copy. Only the
 * thread that makes a call allocates, unless its header says otherwise. */
typedef struct bough_allocator {
    uint32_t size;
    uint32_t reserved;
    void *user;
    /* Acts as realloc, and as free when `new_size` is 0. `block` is NULL for a new block. Sizes are
     * in bytes. */
    void *(*resize)(void *user, void *block, size_t old_size, size_t new_size);
} bough_allocator;

/* Streams bytes in: returns how many it wrote to `buffer`, 0 at the end, negative on failure. */
typedef int64_t (*bough_read_fn)(void *user, char *buffer, size_t capacity);

/* Streams bytes out: returns 0, or negative on failure. */
typedef int (*bough_write_fn)(void *user, const char *bytes, size_t count);

/* Hears of something that is no error, but that a person should know, such as input that was
 * skipped. The text is as in a bough_error, and is valid during the call. */
typedef void (*bough_note_fn)(void *user, const char *note);

/* The version of the library in use, such as "1.2.3". The text is static. */
BOUGH_API const char *bough_version(void);

#ifdef __cplusplus
}
#endif
#endif
