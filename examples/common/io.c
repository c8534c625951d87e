#include "common/io.h"

#include "common/decoder.h"

#include <errno.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

const char *program_name = "bough";

int complain(const char *format, ...)
{
    char text[2048];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    bough_text_make_printable(text);
    clear_progress();
    fflush(stdout);
    fprintf(stderr, "%s: %s\n", program_name, text);
    return EXIT_FAILED;
}

void show_note(void *user, const char *note)
{
    (void)user;
    complain("note: %s", note);
}

int finish(int status)
{
    clear_progress();
    errno = 0;
    if (fflush(stdout) == 0 && !ferror(stdout))
        return status;
    return complain("cannot write the output%s%s", errno ? ": " : "", errno ? strerror(errno) : "");
}

void *allocate(size_t count, size_t size)
{
    void *block = calloc(count ? count : 1, size);
    if (!block)
        exit(complain("out of memory"));
    return block;
}

char *copy_text(const char *text)
{
    return memcpy(allocate(strlen(text) + 1, 1), text, strlen(text));
}

void reserve(void *array, size_t *capacity, size_t count, size_t size)
{
    if (!bough_reserve(NULL, array, capacity, count, size))
        exit(complain("out of memory"));
}

/* Not fread, which would wait for a full buffer before it passed on a typed line. */
static int64_t read_input(void *user, char *out, size_t capacity)
{
    input *in = user;
    ssize_t count;
    do
        count = interrupted ? 0 : read(in->descriptor, out, (unsigned)capacity);
    while (count < 0 && errno == EINTR);
    in->consumed += (double)count;
    return count;
}

static void note_input(void *user, const char *note)
{
    complain("note: %s: %s", ((const input *)user)->name, note);
}

bool open_input(input *in, const char *path, const char *encoding)
{
    bool standard = strcmp(path, "-") == 0;
    *in = (input){.name = standard ? "standard input" : path,
                  .descriptor = standard ? STDIN_FILENO : open_for_reading(path)};
    struct stat about;
    bough_error error;
    if (in->descriptor < 0 || fstat(in->descriptor, &about) != 0)
        complain("cannot open %s: %s", in->name, strerror(errno));
    else if (S_ISDIR(about.st_mode))
        complain("cannot read %s: it is a directory", in->name);
    else if (encoding && !(in->decoder = decoder_open(encoding, read_input, in)))
        complain("cannot read %s: this system does not know the encoding \"%s\"", in->name,
                 encoding);
    else if (bough_reader_create(encoding ? decoder_read : read_input,
                                 encoding ? (void *)in->decoder : in, NULL, &in->reader, &error))
        complain("%s", error.message);
    else
        in->size = (double)about.st_size;
    if (in->reader)
        bough_reader_listen(in->reader, note_input, in);
    if (!in->reader)
        close_input(in);
    return in->reader;
}

void close_input(input *in)
{
    bough_reader_destroy(in->reader);
    decoder_close(in->decoder);
    if (in->descriptor > STDIN_FILENO)
        close(in->descriptor);
}

bool write_output(const char *path, bough_fill_fn fill, void *user, bough_error *error)
{
    return !(strcmp(path, "-") == 0 ? fill(user, stdout, error)
                                    : bough_replace_file(path, fill, user, error));
}

double seconds_now(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

void sleep_ms(int milliseconds)
{
    nanosleep(&(struct timespec){milliseconds / 1000, milliseconds % 1000 * 1000000L}, NULL);
}

bool wants_colour(void)
{
    const char *refusal = getenv("NO_COLOR");
    return isatty(STDOUT_FILENO) && !(refusal && *refusal) && terminal_has_colour();
}

static bool progress_is_shown;

void show_progress(double fraction, const char *format, ...)
{
    static double started, next;
    double now = seconds_now();
    if (started == 0)
        next = (started = now) + 0.5;
    if (now < next)
        return;
    next = now + 0.2;
    if (!isatty(STDERR_FILENO))
        return;
    char text[60];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    fflush(stdout);
    fprintf(stderr, "\r\033[K%s", text);
    if (fraction > 0 && fraction <= 1) {
        long left = (long)((now - started) * (1 - fraction) / fraction);
        fprintf(stderr, ", %d%%, %ld:%02ld left", (int)(100 * fraction), left / 60, left % 60);
    }
    progress_is_shown = true;
}

void clear_progress(void)
{
    if (progress_is_shown)
        fputs("\r\033[K", stderr);
    progress_is_shown = false;
}
