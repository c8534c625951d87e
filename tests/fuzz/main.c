/* libFuzzer's entry point. */
#include "fuzz/fuzz.h"

#include <unistd.h>

bough_error error;

bool accepted(bough_status status)
{
    if (status == BOUGH_OK || status == BOUGH_END) {
        HOLDS(!error.status);
        return status == BOUGH_OK;
    }
    bough_error printable = error;
    bough_text_make_printable(printable.message);
    HOLDS(error.status == status && error.message[0]);
    HOLDS(strcmp(printable.message, error.message) == 0);
    error = (bough_error){0};
    return false;
}

bough_reader *reader_of(const char *bytes, size_t size)
{
    bough_reader *reader;
    HOLDS(!bough_reader_from_memory(bytes, size, NULL, &reader, NULL));
    return reader;
}

const char *file_of(const void *bytes, size_t size)
{
    static FILE *file;
    static char name[32];
    file = file ? file : tmpfile();
    HOLDS(file && ftruncate(fileno(file), (off_t)size) == 0);
    HOLDS(pwrite(fileno(file), bytes, size, 0) == (ssize_t)size);
    snprintf(name, sizeof name, "/dev/fd/%d", fileno(file));
    return name;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    char *copy = calloc(size + 1, 1);
    HOLDS(copy);
    FUZZ_TARGET(memcpy(copy, bytes, size), size);
    free(copy);
    return 0;
}
