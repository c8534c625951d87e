/* system.h for Windows, with only the calls that Microsoft's own C library has. */
#include "base/bytes.h"
#include "base/system.h"

#ifdef _WIN32
#include "base/windows_api.h"

#include <direct.h>
#include <errno.h>
#include <fcntl.h>
#include <io.h>
#include <share.h>
#include <sys/stat.h>

uint64_t bough_now(void)
{
    LARGE_INTEGER count, rate;
    QueryPerformanceCounter(&count);
    QueryPerformanceFrequency(&rate);
    return (uint64_t)(count.QuadPart / rate.QuadPart * 1000000 +
                      count.QuadPart % rate.QuadPart * 1000000 / rate.QuadPart);
}

/* They need a privilege here. */
void bough_prefer_large_pages(void *block, size_t size)
{
    (void)block, (void)size;
}

long bough_process(void)
{
    return (long)GetCurrentProcessId();
}

uint32_t bough_host_hash(void)
{
    char name[MAX_COMPUTERNAME_LENGTH + 1] = "";
    GetComputerNameA(name, &(DWORD){sizeof name});
    return checksum((const unsigned char *)name, strlen(name));
}

bool bough_process_is_alive(long process)
{
    HANDLE handle = OpenProcess(SYNCHRONIZE, FALSE, (DWORD)process);
    if (!handle)
        return GetLastError() != ERROR_INVALID_PARAMETER;
    bool is_alive = WaitForSingleObject(handle, 0) == WAIT_TIMEOUT;
    CloseHandle(handle);
    return is_alive;
}

bool bough_is_mapped(uintptr_t address)
{
    MEMORY_BASIC_INFORMATION about;
    /* NOLINTNEXTLINE(performance-no-int-to-ptr) */
    return VirtualQuery((void *)address, &about, sizeof about) && about.State == MEM_COMMIT;
}

static file_facts facts_from(const struct _stat64 *about)
{
    int type = about->st_mode & _S_IFMT;
    return (file_facts){type == _S_IFREG   ? REGULAR_FILE
                        : type == _S_IFDIR ? FOLDER
                                           : DEVICE_OR_PIPE,
                        (uint64_t)about->st_size};
}

file_facts bough_system_facts(const char *path)
{
    struct _stat64 about;
    return _stat64(path, &about) == 0 ? facts_from(&about) : (file_facts){NO_FILE, 0};
}

file_facts bough_system_facts_of_stream(FILE *stream)
{
    struct _stat64 about;
    return _fstat64(_fileno(stream), &about) == 0 ? facts_from(&about) : (file_facts){NO_FILE, 0};
}

bool bough_system_may_write(const char *path)
{
    return _access(path, 2) == 0;
}

FILE *bough_system_open_alone(const char *path, bool *taken)
{
    int descriptor = _sopen(path, _O_RDWR | _O_CREAT | _O_BINARY | _O_NOINHERIT, _SH_DENYWR,
                            _S_IREAD | _S_IWRITE);
    *taken = descriptor < 0 && GetLastError() == ERROR_SHARING_VIOLATION;
    FILE *stream = descriptor < 0 ? NULL : _fdopen(descriptor, "r+b");
    if (!stream && descriptor >= 0)
        _close(descriptor);
    return stream;
}

bool bough_system_seek(FILE *stream, uint64_t offset)
{
    return _fseeki64(stream, (int64_t)offset, SEEK_SET) == 0;
}

bool bough_system_truncate(FILE *stream, uint64_t size)
{
    return _chsize_s(_fileno(stream), (int64_t)size) == 0;
}

bool bough_system_sync(FILE *stream)
{
    return _commit(_fileno(stream)) == 0;
}

int64_t bough_system_read_at(FILE *stream, uint64_t offset, void *bytes, size_t size)
{
    OVERLAPPED at = {.Offset = (DWORD)offset, .OffsetHigh = (DWORD)(offset >> 32)};
    /* NOLINTNEXTLINE(performance-no-int-to-ptr) */
    HANDLE handle = (HANDLE)_get_osfhandle(_fileno(stream));
    DWORD count = 0;
    errno = EIO;
    return ReadFile(handle, bytes, (DWORD)size, &count, &at) || GetLastError() == ERROR_HANDLE_EOF
               ? (int64_t)count
               : -1;
}

/* A new file takes the permissions of its folder. */
void bough_system_copy_permissions(FILE *stream, const char *model)
{
    (void)stream, (void)model;
}

size_t bough_last_name_at(const char *path)
{
    size_t at = strlen(path);
    while (at > 0 && path[at - 1] != '/' && path[at - 1] != '\\')
        at--;
    return at;
}

/* NOLINTNEXTLINE(readability-non-const-parameter): as on other systems */
bool bough_system_follow_links(char path[LONGEST_PATH])
{
    (void)path;
    return true;
}

bool bough_system_rename_over(const char *from, const char *to)
{
    errno = EACCES;
    return MoveFileExA(from, to, MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH);
}

bool bough_system_make_folder(const char *path)
{
    return _mkdir(path) == 0;
}

bool bough_system_list_folder(const char *path, bool (*visit)(void *user, const char *name),
                              void *user)
{
    char pattern[LONGEST_PATH];
    WIN32_FIND_DATAA found;
    snprintf(pattern, sizeof pattern, "%s/*", path);
    HANDLE listing = FindFirstFileA(pattern, &found);
    if (listing == INVALID_HANDLE_VALUE) /* NOLINT(performance-no-int-to-ptr) */
        return errno = ENOENT, false;
    while (visit(user, found.cFileName) && FindNextFileA(listing, &found))
        continue;
    FindClose(listing);
    return true;
}
#endif
