/* Loads a network. */
#include "network/network.h"

#include "base/file.h"

#include <stdlib.h>

const file_kind bough_network_kind = {"BOUGHNET", "a network", 1};

static bough_status check_file(const bough_game *game, const unsigned char *bytes, size_t size,
                               const char *source, bough_error *error)
{
    bough_status status = bough_header_check(bytes, size, &bough_network_kind, game, source, error);
    if (status)
        return status;
    size_t hidden = size < HEADER_BYTES + 4 ? HIDDEN_STEP : get_number(bytes + HEADER_BYTES, 4);
    bool is_size = hidden > 0 && hidden <= MOST_HIDDEN && hidden % HIDDEN_STEP == 0;
    if (is_size && size < network_file_bytes(game->plane_count, hidden))
        return bough_fail(error, BOUGH_ERROR_INPUT, "%s is truncated", source);
    bool sound = is_size && size == network_file_bytes(game->plane_count, hidden) &&
                 checksum(bytes, size - 4) == get_number(bytes + size - 4, 4);
    for (size_t i = 1; sound && i <= 2 * hidden; i++)
        sound = abs((int16_t)get_number(bytes + size - 6 - 2 * i, 2)) <= MOST_OUTPUT_WEIGHT;
    return sound ? BOUGH_OK : bough_fail(error, BOUGH_ERROR_INPUT, "%s is corrupt", source);
}

static kernels kernels_for_this_cpu(void)
{
#ifdef __x86_64__
    if (bough_cpu_level() == BOUGH_CPU_AVX2)
        return bough_kernels_avx2;
#endif
    return bough_kernels_baseline;
}

bough_status bough_network_decode(const bough_game *game, const unsigned char *bytes, size_t size,
                                  const char *source, budget *memory, bough_network **network,
                                  bough_error *error)
{
    bough_status status = check_file(game, bytes, size, source, error);
    if (status)
        return status;
    size_t hidden = get_number(bytes + HEADER_BYTES, 4);
    size_t count = weight_count(game->plane_count, hidden);
    bough_network *n = *network = bough_budget_take(memory, sizeof *n + sizeof(int16_t) * count);
    if (!n)
        return out_of_memory(error, "the network");
    n->memory = *memory;
    n->hidden = hidden;
    n->plane_count = game->plane_count;
    n->kernels = kernels_for_this_cpu();
    n->bias = n->rows + n->plane_count * PLANE_BITS * hidden;
    n->outputs = n->bias + hidden;
    memcpy(n->header, bytes, HEADER_BYTES);
    for (size_t i = 0; i < count; i++)
        n->rows[i] = (int16_t)get_number(bytes + HEADER_BYTES + 4 + 2 * i, 2);
    return BOUGH_OK;
}

static bough_status begin(bough_game *adopted, const bough_game *game, const void *source,
                          const bough_allocator *allocator, budget *memory, bough_network **network,
                          bough_error *error)
{
    if (!source || !network)
        return bad_argument(error, "loading a network needs a source, and a place for it");
    *network = NULL;
    bough_status status = bough_adopt_learner(adopted, game, error);
    return status ? status : bough_budget_init(memory, allocator, 0, error);
}

bough_status bough_network_from_memory(const bough_game *game, const void *bytes, size_t size,
                                       const bough_allocator *allocator, bough_network **network,
                                       bough_error *error)
{
    bough_game adopted;
    budget memory;
    bough_status status = begin(&adopted, game, bytes, allocator, &memory, network, error);
    return status ? status
                  : bough_network_decode(&adopted, bytes, size, "the network's data", &memory,
                                         network, error);
}

bough_status bough_network_from_file(const bough_game *game, const char *path,
                                     const bough_allocator *allocator, bough_network **network,
                                     bough_error *error)
{
    bough_game adopted;
    budget memory;
    bough_status status = begin(&adopted, game, path, allocator, &memory, network, error);
    if (status)
        return status;
    file f;
    if ((status = bough_file_open(&f, path, error)))
        return status;
    size_t most = network_file_bytes(adopted.plane_count, MOST_HIDDEN) + 1;
    size_t size;
    unsigned char *bytes = bough_resize(&memory.allocator, NULL, 0, most);
    status = bytes ? bough_file_read(&f, bytes, most, &size, error)
                   : out_of_memory(error, "the network");
    if (!status)
        status = bough_network_decode(&adopted, bytes, size, path, &memory, network, error);
    bough_resize(&memory.allocator, bytes, most, 0);
    bough_file_close(&f);
    return status;
}

void bough_network_destroy(bough_network *network)
{
    if (network)
        bough_budget_release(&network->memory, network);
}
