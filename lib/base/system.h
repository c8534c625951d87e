/* All that the library asks of the operating system, beyond standard C. system_posix.c and
 * system_windows.c each provide it. A call that returns false, or a negative number, has set errno.
 */
#ifndef LIB_BASE_SYSTEM_H
#define LIB_BASE_SYSTEM_H

#include "base/atomics.h"

#include <stdio.h>

/* Microseconds on a clock that never goes back. */
uint64_t bough_now(void);

#if HAS_TICKS
#define bough_ticks cpu_ticks
#define bough_ticks_per_second cpu_ticks_per_second
#else
#define bough_ticks bough_now
#define bough_ticks_per_second() ((uint64_t)1000000)
#endif

/* A hint that the block is large and read at random. */
void bough_prefer_large_pages(void *block, size_t size);

/* --- Processes --- */

/* The number of this process, which is above 0, and a hash of its computer's name. */
long bough_process(void);
uint32_t bough_host_hash(void);

/* Of a process on this computer. */
bool bough_process_is_alive(long process);

/* Whether this process has memory at the address. */
bool bough_is_mapped(uintptr_t address);

/* --- Files --- */

enum { LONGEST_PATH = 4096 };

typedef struct file_facts {
    enum { NO_FILE, REGULAR_FILE, FOLDER, DEVICE_OR_PIPE } kind;
    uint64_t size;
} file_facts;

file_facts bough_system_facts(const char *path);
file_facts bough_system_facts_of_stream(FILE *stream);
bool bough_system_may_write(const char *path);

/* Opens a file to read and write, making it if need be. `*taken` says whether it failed because
 * another process has it so. */
FILE *bough_system_open_alone(const char *path, bool *taken);

bool bough_system_seek(FILE *stream, uint64_t offset);
bool bough_system_truncate(FILE *stream, uint64_t size);
bool bough_system_sync(FILE *stream);

/* Reads past the stream's buffer, and from any thread. Returns the count. */
int64_t bough_system_read_at(FILE *stream, uint64_t offset, void *bytes, size_t size);

/* Gives a new file the permissions of another, if that is there. */
void bough_system_copy_permissions(FILE *stream, const char *model);

/* Replaces the path of a link with that of its file, which need not exist yet. */
bool bough_system_follow_links(char path[LONGEST_PATH]);

/* Renames a file over another, so that a power cut leaves one of the two. */
bool bough_system_rename_over(const char *from, const char *to);

bool bough_system_make_folder(const char *path);

/* Tells `visit` each name in a folder, until it returns false. */
bool bough_system_list_folder(const char *path, bool (*visit)(void *user, const char *name),
                              void *user);

/* Where the last name in a path begins. */
size_t bough_last_name_at(const char *path);

#endif
