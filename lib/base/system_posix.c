/* system.h for POSIX, and for WASI, which has one process and no locks or permissions. */
#include "base/bytes.h"
#include "base/system.h"

#ifndef _WIN32
#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>
#ifndef __wasi__
#include <signal.h>
#include <sys/file.h>
#include <sys/mman.h>
#endif

enum { LARGE_PAGE_BYTES = 2 << 20, MOST_SYMBOLIC_LINKS = 40 };

uint64_t bough_now(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (uint64_t)now.tv_sec * 1000000 + (uint64_t)now.tv_nsec / 1000;
}

void bough_prefer_large_pages(void *block, size_t size)
{
#ifdef MADV_HUGEPAGE
    size_t skip = -(uintptr_t)block % LARGE_PAGE_BYTES;
    if (size >= skip + LARGE_PAGE_BYTES)
        madvise((char *)block + skip, (size - skip) / LARGE_PAGE_BYTES * LARGE_PAGE_BYTES,
                MADV_HUGEPAGE);
#else
    (void)block, (void)size;
#endif
}

#ifdef __wasi__
long bough_process(void)
{
    return 1;
}

uint32_t bough_host_hash(void)
{
    return 0;
}

bool bough_process_is_alive(long process)
{
    return process == 1;
}

/* Addresses are the same in every run here, so a stored one does no harm. */
bool bough_is_mapped(uintptr_t address)
{
    (void)address;
    return false;
}

static bool is_locked_by_another(int descriptor)
{
    (void)descriptor;
    return false;
}

void bough_system_copy_permissions(FILE *stream, const char *model)
{
    (void)stream, (void)model;
}
#else
long bough_process(void)
{
    return getpid();
}

uint32_t bough_host_hash(void)
{
    char name[256] = "";
    gethostname(name, sizeof name - 1);
    return checksum((const unsigned char *)name, strlen(name));
}

bool bough_process_is_alive(long process)
{
    return kill((pid_t)process, 0) == 0 || errno != ESRCH;
}

bool bough_is_mapped(uintptr_t address)
{
    /* NOLINTNEXTLINE(performance-no-int-to-ptr) */
    void *page = (void *)(address - address % (uintptr_t)sysconf(_SC_PAGESIZE));
#ifdef __linux__ /* where Valgrind would take the other call for a read */
    return mincore(page, 1, &(unsigned char){0}) == 0;
#else
    return msync(page, 1, MS_ASYNC) == 0;
#endif
}

/* Takes the lock if it can. Some cluster file systems have no locks, and only a lock that is held
 * counts. */
static bool is_locked_by_another(int descriptor)
{
    return flock(descriptor, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK;
}

void bough_system_copy_permissions(FILE *stream, const char *model)
{
    struct stat about;
    if (stat(model, &about) == 0)
        fchmod(fileno(stream), about.st_mode & 0777);
}
#endif

static file_facts facts_from(const struct stat *about)
{
    return (file_facts){S_ISREG(about->st_mode)   ? REGULAR_FILE
                        : S_ISDIR(about->st_mode) ? FOLDER
                                                  : DEVICE_OR_PIPE,
                        (uint64_t)about->st_size};
}

file_facts bough_system_facts(const char *path)
{
    struct stat about;
    return stat(path, &about) == 0 ? facts_from(&about) : (file_facts){NO_FILE, 0};
}

file_facts bough_system_facts_of_stream(FILE *stream)
{
    struct stat about;
    return fstat(fileno(stream), &about) == 0 ? facts_from(&about) : (file_facts){NO_FILE, 0};
}

bool bough_system_may_write(const char *path)
{
    return access(path, W_OK) == 0;
}

FILE *bough_system_open_alone(const char *path, bool *taken)
{
    int descriptor = open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0666);
    *taken = descriptor >= 0 && is_locked_by_another(descriptor);
    FILE *stream = descriptor < 0 || *taken ? NULL : fdopen(descriptor, "r+b");
    if (!stream && descriptor >= 0)
        close(descriptor);
    return stream;
}

bool bough_system_seek(FILE *stream, uint64_t offset)
{
    return fseeko(stream, (off_t)offset, SEEK_SET) == 0;
}

bool bough_system_truncate(FILE *stream, uint64_t size)
{
    return ftruncate(fileno(stream), (off_t)size) == 0;
}

bool bough_system_sync(FILE *stream)
{
    return fsync(fileno(stream)) == 0;
}

int64_t bough_system_read_at(FILE *stream, uint64_t offset, void *bytes, size_t size)
{
    return pread(fileno(stream), bytes, size, (off_t)offset);
}

size_t bough_last_name_at(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? (size_t)(slash + 1 - path) : 0;
}

/* Not realpath, which refuses a link to a file that does not exist yet. */
bool bough_system_follow_links(char path[LONGEST_PATH])
{
    for (int links = 0; links < MOST_SYMBOLIC_LINKS; links++) {
        char target[LONGEST_PATH];
        ssize_t length = readlink(path, target, sizeof target);
        if (length <= 0)
            return true;
        size_t kept = target[0] == '/' ? 0 : bough_last_name_at(path);
        if (kept + (size_t)length >= LONGEST_PATH)
            return errno = ENAMETOOLONG, false;
        memcpy(path + kept, target, (size_t)length);
        path[kept + (size_t)length] = '\0';
    }
    return errno = ELOOP, false;
}

/* The new name is safe only once its folder is. Not every file system can sync one. */
bool bough_system_rename_over(const char *from, const char *to)
{
    char folder[LONGEST_PATH];
    if (rename(from, to) != 0)
        return false;
    snprintf(folder, sizeof folder, "%.*s.", (int)bough_last_name_at(to), to);
    int descriptor = open(folder, O_RDONLY | O_CLOEXEC);
    if (descriptor >= 0) {
        fsync(descriptor);
        close(descriptor);
    }
    return true;
}

bool bough_system_make_folder(const char *path)
{
    return mkdir(path, 0777) == 0;
}

bool bough_system_list_folder(const char *path, bool (*visit)(void *user, const char *name),
                              void *user)
{
    DIR *listing = opendir(path);
    if (!listing)
        return false;
    for (const struct dirent *found; (found = readdir(listing)) && visit(user, found->d_name);)
        continue;
    closedir(listing);
    return true;
}
#endif
