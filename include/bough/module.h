/* Tools for anyone who writes a game module: errors, allocation, CPU level and random numbers.
 * All of them may be called from any thread. */
#ifndef BOUGH_MODULE_H
#define BOUGH_MODULE_H

#include <bough/base.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Fills `error`, if given, and returns `status`. Control characters and bytes that are not UTF-8
 * become '?', so a message may quote a user's text. */
BOUGH_API bough_status bough_fail(bough_error *error, bough_status status, const char *format, ...)
    BOUGH_PRINTF(3, 4);

/* Puts "line L, column C: " before the message in `error`, if given. A zero is left out. */
BOUGH_API void bough_error_locate(bough_error *error, uint32_t line, uint32_t column);

/* Replaces control characters and bytes that are not UTF-8 with '?', in place. */
BOUGH_API void bough_text_make_printable(char *text);

/* Allocates, resizes or (with `new_size` 0) frees a block. An allocator that is NULL or all zero
 * means malloc. Returns NULL on failure, and the block is then untouched. */
BOUGH_API void *bough_resize(const bough_allocator *allocator, void *block, size_t old_size,
                             size_t new_size);

/* Makes room for `count` elements in the array that `array` points to, which now has room for
 * `*capacity`. Returns 0, with nothing changed, when memory runs out. */
BOUGH_API int bough_reserve(const bough_allocator *allocator, void *array, size_t *capacity,
                            size_t count, size_t element_size);

/* Copies a caller's struct that begins with `size` into `ours`, with zero for what it lacks. NULL
 * gives all defaults. Refuses a missing size, one of 8 bytes or fewer, and non-zero fields that
 * this version does not know; `name` is for that message. */
BOUGH_API bough_status bough_struct_read(void *ours, size_t our_size, const void *theirs,
                                         const char *name, bough_error *error);

/* Copies `ours` into a caller's struct, as far as its `size` goes. `theirs` may be NULL. */
BOUGH_API void bough_struct_write(void *theirs, const void *ours, size_t our_size);

enum {
    BOUGH_CPU_BASELINE = 0,
    BOUGH_CPU_AVX2 = 1 /* with FMA, POPCNT and a fast BMI2 */
};

/* The best level of this CPU, or the baseline if the environment has BOUGH_CPU=baseline. */
BOUGH_API int bough_cpu_level(void);

/* Calls `build` once per `flag`, which starts as 0, and returns when it has run. For constant
 * tables. `build` must not call bough_once. */
BOUGH_API void bough_once(int *flag, void (*build)(void));

/* The next number of the sequence in `*seed`. Any seed will do, and all platforms agree. */
BOUGH_API uint64_t bough_random(uint64_t *seed);

/* A number from 0 to `bound` - 1. */
BOUGH_API uint32_t bough_random_below(uint64_t *seed, uint32_t bound);

#ifdef __cplusplus
}
#endif
#endif
