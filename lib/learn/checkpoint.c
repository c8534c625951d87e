/* A model, with all that its training needs to go on. */
#include "learn/model.h"

typedef struct checkpoint {
    uint64_t run, epoch, digest;
    float numbers[];
} checkpoint;

bough_status bough_model_save(const model *m, uint64_t run, uint32_t epoch, const char *path,
                              budget *memory, bough_error *error)
{
    size_t bytes = m->kept_bytes;
    checkpoint *c = bough_budget_take(memory, sizeof *c + bytes);
    if (!c)
        return out_of_memory(error, "the checkpoint");
    *c = (checkpoint){run, epoch, hash_bytes(m->weights, bytes)};
    memcpy(c->numbers, m->weights, bytes);
    bough_status status = bough_file_replace(path, c, sizeof *c + bytes, error);
    bough_budget_release(memory, c);
    return status;
}

bough_status bough_model_restore(model *m, uint64_t run, uint32_t *epoch, const char *path,
                                 bough_error *error)
{
    *epoch = 0;
    if (!bough_file_exists(path))
        return BOUGH_OK;
    size_t bytes = m->kept_bytes;
    size_t count;
    checkpoint c = {0};
    file f;
    bough_status status = bough_file_open(&f, path, error);
    if (!status && !(status = bough_file_read(&f, &c, sizeof c, &count, error)))
        status = bough_file_read(&f, m->weights, bytes, &count, error);
    bough_file_close(&f);
    if (status)
        return status;
    if (c.run != run || hash_bytes(m->weights, bytes) != c.digest)
        return bough_fail(error, BOUGH_ERROR_INPUT,
                          "%s is damaged, or from a run with other settings, other games or "
                          "another first network; remove it to start afresh",
                          path);
    *epoch = (uint32_t)c.epoch;
    return BOUGH_OK;
}
