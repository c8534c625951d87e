/* After the magic, each result is followed by a hash of it. */
#include "builders/analysis_log.h"

static const char magic[8] = "BOUGHLOG";

static size_t result_bytes(uint64_t count)
{
    return offsetof(search_result, lines) + sizeof(scored_move) * (size_t)count;
}

static const search_result *result_at(const analysis_log *log, size_t offset)
{
    return (const search_result *)((const char *)log->earlier.data + offset);
}

static size_t offset_after(const analysis_log *log, size_t offset)
{
    return offset + result_bytes(result_at(log, offset)->count) + sizeof(uint64_t);
}

static bool is_whole_at(const analysis_log *log, size_t offset)
{
    const search_result *r = result_at(log, offset);
    if (log->size - offset < result_bytes(0) || r->count > BOUGH_MAX_LINES ||
        offset_after(log, offset) > log->size)
        return false;
    uint64_t hash = hash_bytes(r, result_bytes(r->count));
    return memcmp(&hash, (const char *)r + result_bytes(r->count), sizeof hash) == 0;
}

bough_status bough_analysis_log_open(analysis_log *log, const char *path, budget *memory,
                                     bough_error *error)
{
    *log = (analysis_log){.memory = memory};
    if (!path)
        return BOUGH_OK;
    bough_status status = bough_file_open_alone(&log->file, path, error);
    if (status || (status = bough_file_read_rest(&log->file, memory, &log->earlier, &log->size,
                                                 SIZE_MAX, error)))
        return status;
    if (log->size == 0)
        return bough_file_write(&log->file, magic, sizeof magic, error);
    if (log->size < sizeof magic || memcmp(log->earlier.data, magic, sizeof magic) != 0)
        return bough_fail(error, BOUGH_ERROR_INPUT,
                          "%s is no checkpoint of a book, so it is not replaced", path);
    size_t whole = sizeof magic;
    while (is_whole_at(log, whole))
        whole = offset_after(log, whole);
    return bough_file_cut(&log->file, log->size = whole, error);
}

void bough_analysis_log_close(analysis_log *log)
{
    bough_file_close(&log->file);
    bough_buffer_release(log->memory, &log->earlier);
}

/* Going through them all costs nothing beside a search. */
bool bough_analysis_log_find(const analysis_log *log, search_result *result)
{
    for (size_t at = sizeof magic; at < log->size; at = offset_after(log, at))
        if (result_at(log, at)->question == result->question) {
            memcpy(result, result_at(log, at), result_bytes(result_at(log, at)->count));
            return true;
        }
    return false;
}

bough_status bough_analysis_log_add(analysis_log *log, const search_result *result,
                                    bough_error *error)
{
    if (!log->file.stream)
        return BOUGH_OK;
    uint64_t hash = hash_bytes(result, result_bytes(result->count));
    bough_status status = bough_file_write(&log->file, result, result_bytes(result->count), error);
    return status ? status : bough_file_write(&log->file, &hash, sizeof hash, error);
}
