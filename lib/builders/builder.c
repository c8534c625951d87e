/* The public calls, and what they tell their caller. */
#include "builders/game_tree.h"

#include "base/job_group.h"
#include "base/sized.h"

#include <math.h>

static const uint64_t default_memory_limit = (uint64_t)4 << 30;

bough_status bough_report_build(builder *b, bough_database_progress progress, bough_error *error)
{
    const bough_database_options *o = &b->options;
    progress.size = sizeof progress;
    if (progress.fraction == 0 && b->total > 0)
        progress.fraction = fmin(b->done / b->total, 1);
    bough_status status =
        o->on_progress ? heed_progress(o->on_progress(o->user, &progress), error) : BOUGH_OK;
    b->is_stopped = status == BOUGH_END;
    return status;
}

bough_status bough_report_work(builder *b, bough_error *error)
{
    return bough_report_build(b,
                              (bough_database_progress){.event = BOUGH_DATABASE_WORKING,
                                                        .slice = member_of(b, 0)->about.name,
                                                        .positions = (uint64_t)b->done},
                              error);
}

bough_status bough_report_file(builder *b, const database_file *f, double seconds,
                               bough_error *error)
{
    const summary *s = &f->summary;
    return bough_report_build(b,
                              (bough_database_progress){.event = BOUGH_DATABASE_SLICE,
                                                        .slice = s->name,
                                                        .seconds = seconds,
                                                        .positions = s->wins + s->losses + s->draws,
                                                        .bytes = f->file_size,
                                                        .wins = s->wins,
                                                        .losses = s->losses,
                                                        .draws = s->draws,
                                                        .longest_win = (uint32_t)s->longest_win},
                              error);
}

static bough_status read_build_options(bough_database_options *o,
                                       const bough_database_options *theirs, bough_error *error)
{
    bough_status status = bough_struct_read(o, sizeof *o, theirs, "bough_database_options", error);
    o->threads = o->threads ? o->threads : 1;
    o->memory_limit = o->memory_limit ? o->memory_limit : default_memory_limit;
    if (!status && !o->folder)
        return bad_argument(error, "bough_database_options.folder is NULL");
    if (o->threads > BOUGH_MAX_THREADS)
        return bad_argument(error, "a database is built on at most 256 threads");
    return status ? status : check_reserved(o->reserved, "bough_database_options", error);
}

static bough_status check_game(const bough_game *game, const void *start, bough_error *error)
{
    bough_game adopted;
    bough_status status = bough_game_adopt(&adopted, game, error);
    if (status || adopted.numbering)
        return status;
    if (has_secrets(&adopted) && adopted.players != 2)
        return bad_argument(error,
                            "a game with hidden information can be solved only for two players");
    if (!has_secrets(&adopted) && bough_state_graph_obstacle(&adopted))
        return bad_argument(error, bough_state_graph_obstacle(&adopted));
    return start ? BOUGH_OK : bad_argument(error, "a game without a numbering needs a start");
}

static bough_status begin_build(builder *b, const bough_game *game, const void *start,
                                bool verifies, bough_error *error)
{
    const bough_database_options *o = &b->options;
    budget memory;
    bough_status status = check_game(game, start, error);
    if (status || (status = bough_budget_init(&memory, o->allocator, o->memory_limit, error)))
        return status;
    if (verifies)
        status = bough_database_open(game, o->folder, o->allocator, &b->database, error);
    else if (!(status = bough_folder_make(o->folder, error)))
        status = bough_database_of_folder(game, o->folder, &memory, &b->database, error);
    if (status)
        return status;
    memory_of(b)->limit = memory.limit > memory_of(b)->used ? memory.limit : memory_of(b)->used;
    return bough_create_scanners(b) ? BOUGH_OK : out_of_memory(error, "the builder");
}

static bough_status run_build(const bough_game *game, const void *start,
                              const bough_database_options *options, bool verifies,
                              bough_error *error)
{
    builder b = {0};
    bough_status status = read_build_options(&b.options, options, error);
    if (!status)
        status = begin_build(&b, game, start, verifies, error);
    if (!status && b.database->game.numbering)
        status = (verifies ? bough_verify_slices : bough_build_slices)(&b, error);
    else if (!status && (b.options.pieces || b.options.slice) && !verifies)
        status = bad_argument(error, "the game has no numbering, so its database is of all its "
                                     "states, and not by pieces or slices");
    else if (!status && has_secrets(&b.database->game))
        status = bough_build_strategy(&b, start, error);
    else if (!status)
        status = (verifies ? bough_verify_whole_game : bough_build_whole_game)(&b, start, error);
    if (b.database)
        bough_budget_release(memory_of(&b), b.scanners);
    bough_database_destroy(b.database);
    return status == BOUGH_END ? BOUGH_OK : status;
}

bough_status bough_build_database(const bough_game *game, const void *start,
                                  const bough_database_options *options, bough_error *error)
{
    return run_build(game, start, options, false, error);
}

bough_status bough_verify_database(const bough_game *game, const void *start,
                                   const bough_database_options *options, bough_error *error)
{
    return run_build(game, start, options, true, error);
}
