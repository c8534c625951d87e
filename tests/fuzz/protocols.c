/* UCI and Hub, on standard input. The engine is made small and its searches short, whatever the
 * input asks for; the build sends the programs' calls here with the linker's --wrap. */
#include "fuzz/fuzz.h"

#include <fcntl.h>
#include <unistd.h>

enum { MOST_NODES = 40 };

/* NOLINTBEGIN(bugprone-reserved-identifier): the linker chooses these names */
__typeof__(bough_engine_create) __real_bough_engine_create;
__typeof__(bough_engine_start) __real_bough_engine_start;
__typeof__(bough_engine_set_limits) __real_bough_engine_set_limits;

bough_status __wrap_bough_engine_create(const bough_game *game, const bough_engine_options *options,
                                        bough_engine **engine, bough_error *reason)
{
    bough_engine_options small = *options;
    small.table_bytes = 1024;
    small.threads = options->threads > 1 ? 2 : 1;
    return __real_bough_engine_create(game, &small, engine, reason);
}

static bough_search shortened(bough_search search)
{
    search.nodes = search.nodes && search.nodes < MOST_NODES ? search.nodes : MOST_NODES;
    return search;
}

bough_status __wrap_bough_engine_start(bough_engine *engine, const bough_record *record,
                                       const bough_search *search, bough_error *reason)
{
    bough_search brief = shortened(*search);
    return __real_bough_engine_start(engine, record, &brief, reason);
}

bough_status __wrap_bough_engine_set_limits(bough_engine *engine, const bough_search *search,
                                            bough_error *reason)
{
    bough_search brief = shortened(*search);
    return __real_bough_engine_set_limits(engine, &brief, reason);
}

/* The input must not get to open files. */
bough_status __wrap_bough_network_from_file(const bough_game *game, const char *path,
                                            const bough_allocator *allocator,
                                            bough_network **network, bough_error *reason)
{
    size_t cut = strlen(path) % 2;
    return bough_network_from_memory(game, game->network, game->network_size - cut, allocator,
                                     network, reason);
}
/* NOLINTEND(bugprone-reserved-identifier) */

int program_main(int argc, char **argv);

static void converse(char *command, const char *bytes, size_t size)
{
    int descriptor = open(file_of(bytes, size), O_RDONLY);
    HOLDS(descriptor >= 0 && dup2(descriptor, STDIN_FILENO) == STDIN_FILENO);
    close(descriptor);
    HOLDS(program_main(2, (char *[]){"fuzz", command, NULL}) == 0);
}

void fuzz_uci(char *bytes, size_t size)
{
    converse("uci", bytes, size);
}

void fuzz_hub(char *bytes, size_t size)
{
    converse("hub", bytes, size);
}
