/* What the system knows of this process and of others. */
#include "base/bytes.h"
#include "base/system.h"

#ifdef _WIN32
#include <windows.h>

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
#elif defined(__wasi__) /* where there is one process, whose addresses are the same in every run \
                         */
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

bool bough_is_mapped(uintptr_t address)
{
    (void)address;
    return false;
}
#else
#include <errno.h>
#include <signal.h>
#include <sys/mman.h>
#include <unistd.h>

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
    uintptr_t page = address - address % (uintptr_t)sysconf(_SC_PAGESIZE);
    return msync((void *)page, 1, MS_ASYNC) == 0; /* NOLINT(performance-no-int-to-ptr) */
}
#endif
