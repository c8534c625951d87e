#include "base/file.h"

#include <errno.h>

int64_t bough_read_file(void *stream, char *out, size_t capacity)
{
    size_t count = fread(out, 1, capacity, stream);
    return count == 0 && ferror(stream) ? -1 : (int64_t)count;
}

int bough_write_file(void *stream, const char *bytes, size_t count)
{
    return fwrite(bytes, 1, count, stream) == count ? 0 : -1;
}

bough_status bough_file_error(const char *doing, const char *path, bough_error *error)
{
    bough_fail(error, BOUGH_ERROR_SYSTEM, "cannot %s %s: %s", doing, path, strerror(errno));
    return BOUGH_ERROR_SYSTEM;
}

bough_status bough_file_name(char name[LONGEST_PATH], const char *path, const char *ending,
                             bough_error *error)
{
    if (snprintf(name, LONGEST_PATH, "%s%s", path, ending) < LONGEST_PATH)
        return BOUGH_OK;
    return bad_argument(error, "the path is too long");
}

bough_status bough_file_open(file *f, const char *path, bough_error *error)
{
    *f = (file){fopen(path, "rb"), path};
    return f->stream ? BOUGH_OK : bough_file_error("open", path, error);
}

bough_status bough_file_open_alone(file *f, const char *path, bough_error *error)
{
    bool taken;
    *f = (file){bough_system_open_alone(path, &taken), path};
    if (f->stream)
        return BOUGH_OK;
    if (taken)
        bough_fail(error, BOUGH_ERROR_SYSTEM, "another run is writing %s", path);
    else
        bough_file_error("open", path, error);
    return BOUGH_ERROR_SYSTEM;
}

void bough_file_close(file *f)
{
    if (f->stream)
        fclose(f->stream);
    f->stream = NULL;
}

bough_status bough_file_read(file *f, void *bytes, size_t size, size_t *count, bough_error *error)
{
    *count = fread(bytes, 1, size, f->stream);
    return *count < size && ferror(f->stream) ? bough_file_error("read", f->path, error) : BOUGH_OK;
}

bough_status bough_file_read_rest(file *f, budget *memory, buffer *into, size_t *size, size_t most,
                                  bough_error *error)
{
    enum { STEP = 1 << 16 };
    bough_status status = BOUGH_OK;
    for (size_t count = STEP; count == STEP && *size <= most && !status; *size += count) {
        if (!buffer_fit(memory, into, *size + STEP))
            return out_of_memory(error, f->path);
        status = bough_file_read(f, (char *)into->data + *size, STEP, &count, error);
    }
    return status;
}

bough_status bough_file_write(file *f, const void *bytes, size_t size, bough_error *error)
{
    bool written = fwrite(bytes, 1, size, f->stream) == size && fflush(f->stream) == 0;
    return written ? BOUGH_OK : bough_file_error("write", f->path, error);
}

bough_status bough_file_seek(file *f, uint64_t offset, bough_error *error)
{
    return bough_system_seek(f->stream, offset) ? BOUGH_OK
                                                : bough_file_error("move within", f->path, error);
}

bough_status bough_file_cut(file *f, uint64_t size, bough_error *error)
{
    bough_status status = bough_file_seek(f, size, error);
    if (status || bough_system_truncate(f->stream, size))
        return status;
    return bough_file_error("write", f->path, error);
}

bough_status bough_file_size(file *f, uint64_t *size, bough_error *error)
{
    file_facts facts = bough_system_facts_of_stream(f->stream);
    *size = facts.size;
    if (facts.kind == REGULAR_FILE)
        return BOUGH_OK;
    if (facts.kind != NO_FILE)
        errno = facts.kind == FOLDER ? EISDIR : ESPIPE;
    return bough_file_error("read", f->path, error);
}

bough_status bough_file_read_at(const file *f, uint64_t offset, void *bytes, size_t size,
                                size_t *count, bough_error *error)
{
    int64_t got = 1;
    for (*count = 0; *count < size && got; *count += got > 0 ? (size_t)got : 0) {
        got =
            bough_system_read_at(f->stream, offset + *count, (char *)bytes + *count, size - *count);
        if (got < 0 && errno != EINTR)
            return bough_file_error("read", f->path, error);
    }
    return BOUGH_OK;
}

bool bough_file_begins_with(const char *path, const void *bytes, size_t size)
{
    char first[64];
    size_t count = 0;
    file f = {0};
    if (bough_system_facts(path).kind == REGULAR_FILE && !bough_file_open(&f, path, NULL))
        bough_file_read(&f, first, sizeof first, &count, NULL);
    bough_file_close(&f);
    return count > 0 && count >= size && memcmp(first, bytes, size) == 0;
}

bool bough_file_exists(const char *path)
{
    return bough_system_facts(path).kind != NO_FILE;
}

void bough_file_remove(const char *path)
{
    remove(path);
}
