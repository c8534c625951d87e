#include "shell/console.h"

#include <direct.h>
#include <fcntl.h>
#include <io.h>
#include <stdlib.h>
#include <windows.h>

static volatile sig_atomic_t interrupted;
static bool has_escapes;

/* Bytes pass as they are: the reader decodes its own input, and output is the same everywhere. */
void bough_shell_prepare_platform(void)
{
    HANDLE console = GetStdHandle(STD_OUTPUT_HANDLE);
    DWORD mode;
    has_escapes = GetConsoleMode(console, &mode) &&
                  SetConsoleMode(console, mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
    _setmode(_fileno(stdin), _O_BINARY);
    _setmode(_fileno(stdout), _O_BINARY);
    _setmode(_fileno(stderr), _O_BINARY);
}

static void note_interrupt(int number)
{
    signal(number, note_interrupt);
    interrupted = number;
}

int bough_interrupted(void)
{
    return interrupted;
}

void bough_shell_catch_signal(int number, void (*handler)(int))
{
    if (signal(number, handler) == SIG_IGN)
        signal(number, SIG_IGN);
}

void bough_catch_interrupts(void)
{
    bough_shell_catch_signal(SIGINT, note_interrupt);
    bough_shell_catch_signal(SIGTERM, note_interrupt);
    bough_shell_catch_signal(SIGBREAK, note_interrupt);
}

/* There is no signal for them here. */
void bough_shell_outlive_closed_pipes(void)
{
}

int bough_wants_unicode(void)
{
    return GetConsoleOutputCP() == CP_UTF8;
}

bool bough_shell_terminal_has_colour(void)
{
    return has_escapes;
}

void bough_terminal_size(int *columns, int *rows)
{
    CONSOLE_SCREEN_BUFFER_INFO screen;
    bool known = GetConsoleScreenBufferInfo(GetStdHandle(STD_OUTPUT_HANDLE), &screen);
    *columns = known ? screen.srWindow.Right - screen.srWindow.Left + 1 : 80;
    *rows = known ? screen.srWindow.Bottom - screen.srWindow.Top + 1 : 24;
}

int bough_shell_open_for_reading(const char *path)
{
    return _open(path, _O_RDONLY | _O_BINARY);
}

void bough_shell_make_private_folder(const char *path)
{
    _mkdir(path);
}

double bough_shell_time_of_change(const char *path)
{
    WIN32_FILE_ATTRIBUTE_DATA about;
    if (!GetFileAttributesExA(path, GetFileExInfoStandard, &about))
        return 0;
    FILETIME ticks = about.ftLastWriteTime;
    return (double)((ULONGLONG)ticks.dwHighDateTime << 32 | ticks.dwLowDateTime) / 1e7;
}

int bough_shell_user_state_folder(char *out, size_t capacity)
{
    const char *folder = getenv("LOCALAPPDATA");
    return folder && *folder ? snprintf(out, capacity, "%s", folder) : 0;
}

/* Closing a console ends its programs. */
bool bough_shell_terminal_is_gone(void)
{
    return false;
}

double bough_shell_seconds_now(void)
{
    LARGE_INTEGER count, rate;
    QueryPerformanceCounter(&count);
    QueryPerformanceFrequency(&rate);
    return (double)count.QuadPart / (double)rate.QuadPart;
}

void bough_shell_sleep_ms(int milliseconds)
{
    Sleep((DWORD)milliseconds);
}
