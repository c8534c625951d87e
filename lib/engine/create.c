/* Makes an engine, and shares its memory out. */
#include "base/sized.h"
#include "engine/engine.h"
#include "knowledge/book.h"
#include "knowledge/database.h"
#include "network/network.h"
#include "search/lookup/lookup.h"

#include <inttypes.h>

enum {
    DEFAULT_TABLE_BYTES = 16 << 20,
    SMALLEST_TABLE_BYTES = 1 << 10,
    SEARCH_RESERVE_BYTES = 16 << 10 /* for each thread, for the lines and keys of a search */
};

/* A network that has yet to win a match is used only by whoever insists. */
static const bough_network *if_trusted(const bough_network *n, const bough_engine_options *o)
{
    return n && (n->style != NOT_YET || o->evaluation == BOUGH_EVALUATION_LEARNED) ? n : NULL;
}

static bough_status choose_network(bough_engine *engine, const bough_engine_options *o,
                                   bough_error *error)
{
    search *s = &engine->search;
    const bough_game *game = &s->game;
    if (o->evaluation == BOUGH_EVALUATION_HANDWRITTEN)
        return BOUGH_OK;
    bough_status status =
        o->network ? bough_check_network(o->network, game, "the network", error) : BOUGH_OK;
    if (status || (s->network = if_trusted(o->network, o)))
        return status;
    if (!game->network && o->evaluation == BOUGH_EVALUATION_LEARNED)
        return bough_fail(error, BOUGH_ERROR_ARGUMENT,
                          "%s has no network of its own, and none was given",
                          game->name ? game->name : "the game");
    if (!game->network)
        return BOUGH_OK;
    status = bough_network_decode(game, game->network, (size_t)game->network_size,
                                  "the game's network", &s->memory, &engine->own_network, error);
    s->network = if_trusted(engine->own_network, o);
    return status;
}

static bough_status take_knowledge(bough_engine *engine, const bough_engine_options *o,
                                   bough_error *error)
{
    const bough_game *game = &engine->search.game;
    if (o->database && !is_same_game(&o->database->game, game))
        return bad_argument(error, "the database is for another game");
    if (o->book && !is_same_game(&o->book->game, game))
        return bad_argument(error, "the book is for another game");
    engine->search.database = o->database;
    engine->book = o->book;
    return BOUGH_OK;
}

static size_t needed_by_default(bough_engine *engine)
{
    const search *s = &engine->search;
    bough_choose_algorithm(engine, &(bough_search){0}, NULL);
    return engine->algorithm->bytes(s) + (s->database ? bough_lookup_bytes(s) : 0);
}

/* An algorithm takes its memory when it first searches. The table leaves room for the default's. */
static bough_status make_table(bough_engine *engine, uint64_t bytes, bough_error *error)
{
    search *s = &engine->search;
    size_t room = bough_budget_room(&s->memory);
    uint64_t reserve = (uint64_t)s->thread_count * SEARCH_RESERVE_BYTES;
    engine->is_cramped = needed_by_default(engine) + reserve >= room - min_u64(room, bytes);
    s->is_compact = engine->is_cramped && !has_secrets(&s->game) &&
                    needed_by_default(engine) + reserve >= room - min_u64(room, bytes);
    size_t needed = needed_by_default(engine);
    if (needed >= room)
        return out_of_memory(error, "the engine's threads");
    room -= needed;
    if (bytes == 0)
        bytes = min_u64(room - min_u64(room, reserve), DEFAULT_TABLE_BYTES);
    uint64_t buckets = (bytes < SMALLEST_TABLE_BYTES ? SMALLEST_TABLE_BYTES : bytes) / CACHE_LINE;
    if (buckets <= UINT32_MAX && buckets < room / CACHE_LINE)
        s->table = (table){bough_budget_take(&s->memory, (size_t)buckets * CACHE_LINE), buckets, 0};
    s->is_blank = true;
    return s->table.slots ? BOUGH_OK : out_of_memory(error, "the engine's table");
}

static bough_status allocate_engine(bough_engine *engine, const bough_engine_options *o,
                                    bough_error *error)
{
    search *s = &engine->search;
    int threads = o->threads ? (int)o->threads : 1;
    if (o->threads > BOUGH_MAX_THREADS)
        return bad_argument(error, "an engine has at most 256 threads");
    if (o->evaluation > BOUGH_EVALUATION_LEARNED)
        return bad_argument(error, "bough_engine_options.evaluation is not one that exists");
    bough_status status = check_reserved(o->reserved | o->reserved2, "bough_engine_options", error);
    if (status || (status = choose_network(engine, o, error)) ||
        (status = take_knowledge(engine, o, error)))
        return status;
    if (!bough_search_allocate(s, threads) ||
        !(engine->pool = bough_pool_create(&s->memory, threads)))
        return out_of_memory(error, "the engine's threads");
    return make_table(engine, o->table_bytes, error);
}

bough_status bough_engine_create(const bough_game *game, const bough_engine_options *options,
                                 bough_engine **engine, bough_error *error)
{
    if (!engine)
        return bad_argument(error, "there is no place for the new engine");
    *engine = NULL;
    bough_game adopted;
    bough_engine_options o;
    budget memory;
    bough_status status = bough_game_adopt(&adopted, game, error);
    if (status ||
        (status = bough_struct_read(&o, sizeof o, options, "bough_engine_options", error)) ||
        (status = bough_budget_init(&memory, o.allocator, o.memory_limit, error)))
        return status;

    bough_engine *made = bough_budget_take(&memory, sizeof *made);
    if (!made)
        return out_of_memory(error, "an engine");
    made->search.game = adopted;
    made->search.memory = memory;
    bough_mutex_init(&made->search.lock);
    status = allocate_engine(made, &o, error);
    if (status == BOUGH_ERROR_MEMORY && o.memory_limit && error)
        bough_fail(error, status, "%s, with a memory_limit of %" PRIu64 " bytes", error->message,
                   o.memory_limit);
    if (status)
        bough_engine_destroy(made);
    else
        *engine = made;
    return status;
}

void bough_engine_destroy(bough_engine *engine)
{
    if (!engine)
        return;
    search *s = &engine->search;
    bough_engine_stop(engine);
    bough_pool_destroy(&s->memory, engine->pool);
    bough_search_release(s);
    bough_mutex_destroy(&s->lock);
    bough_buffer_release(&s->memory, &engine->weights);
    bough_budget_release(&s->memory, engine->own_network);
    bough_budget_release(&s->memory, engine);
}
