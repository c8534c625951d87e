/* A model's first weights, and its files. */
#include "learn/model.h"

#include "base/file.h"

#include <math.h>

typedef struct checkpoint {
    uint64_t run;
    uint32_t epoch, steps;
    uint64_t digest;
    float numbers[];
} checkpoint;

static size_t number_bytes(const model *m)
{
    return sizeof(float) * (m->count + 2 * m->slopes);
}

bool bough_model_create(model *m, size_t plane_count, size_t hidden, budget *memory)
{
    size_t count = weight_count(plane_count, hidden);
    *m = (model){.hidden = hidden,
                 .count = count,
                 .bias_at = count - 1 - 3 * hidden,
                 .outputs_at = count - 1 - 2 * hidden,
                 .slopes = count + GROUPS_PER_PLANE * plane_count * hidden};
    if (!(m->weights = bough_budget_take(memory, number_bytes(m))))
        return false;
    m->momentum = m->weights + count;
    m->variance = m->momentum + m->slopes;
    return true;
}

void bough_model_randomise(model *m, uint64_t seed)
{
    for (size_t i = 0; i < m->count - 1; i++) {
        float spread = i < m->outputs_at ? 0.02F : 1 / sqrtf((float)m->hidden);
        m->weights[i] = spread * ((float)bough_random_below(&seed, 2001) / 1000 - 1);
    }
}

static float one_at(const model *m, size_t i)
{
    return (float)(i < m->outputs_at ? HIDDEN_ONE : OUTPUT_ONE);
}

void bough_model_import(model *m, const bough_network *network)
{
    for (size_t i = 0; i < m->count; i++)
        m->weights[i] = (float)network->rows[i] / one_at(m, i);
}

void bough_model_fix_outputs(model *m)
{
    for (size_t i = m->outputs_at; i < m->count; i++)
        m->weights[i] = roundf(m->weights[i] * OUTPUT_ONE) / OUTPUT_ONE;
    m->outputs_fixed = true;
}

bough_status bough_model_export(const model *m, const bough_game *game, const char *path,
                                budget *memory, bough_error *error)
{
    size_t size = network_file_bytes(game->plane_count, m->hidden);
    unsigned char *bytes = bough_budget_take(memory, size);
    if (!bytes)
        return out_of_memory(error, "the network");
    bough_header_write(bytes, &bough_network_kind, 1, game);
    unsigned char *out = put_number(bytes + HEADER_BYTES, (uint32_t)m->hidden, 4);
    for (size_t i = 0; i < m->count; i++)
        out = put_number(out, (uint32_t)lroundf(m->weights[i] * one_at(m, i)), 2);
    put_number(out, checksum(bytes, size - 4), 4);
    bough_status status = bough_file_replace(path, bytes, size, error);
    bough_budget_release(memory, bytes);
    return status;
}

bough_status bough_model_save(const model *m, uint64_t run, uint32_t epoch, const char *path,
                              budget *memory, bough_error *error)
{
    size_t bytes = number_bytes(m);
    checkpoint *c = bough_budget_take(memory, sizeof *c + bytes);
    if (!c)
        return out_of_memory(error, "the checkpoint");
    *c = (checkpoint){run, epoch, m->steps, hash_bytes(m->weights, bytes)};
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
    size_t bytes = number_bytes(m);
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
    *epoch = c.epoch;
    m->steps = c.steps;
    return BOUGH_OK;
}
