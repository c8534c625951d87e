/* Decides what to build, and in what groups. */
#include "base/system.h"
#include "builders/builder.h"

#include <inttypes.h>
#include <math.h>

/* A position is scanned twice, and then its links are followed through memory. */
static const double work_per_scan = 2.6, bytes_per_number = 7.0 / 8;

bough_status bough_too_long_a_win(const builder *b, bough_error *error)
{
    return bough_fail(error, BOUGH_ERROR_LIMIT, "%s has a win past the limit of %d plies",
                      member_of(b, 0)->about.name, SURE_WIN - 3);
}

static bough_status mark_wanted(builder *b, bough_error *error)
{
    const bough_database_options *o = &b->options;
    const catalogue *c = catalogue_of(b);
    uint32_t most = c->count ? slice_at(c, c->count - 1)->about.pieces : 0;
    if (!o->pieces == !o->slice)
        return bad_argument(error,
                            "this game's database needs a number of pieces, or else a slice");
    if (o->pieces > most || (o->pieces && o->pieces < slice_at(c, 0)->about.pieces))
        return bough_fail(error, BOUGH_ERROR_LIMIT,
                          "the game numbers its endings of %u to %u pieces, not of %u",
                          c->count ? slice_at(c, 0)->about.pieces : 0, most, o->pieces);
    if (o->slice && !bough_slice_named(c, o->slice))
        return bough_fail(error, BOUGH_ERROR_ARGUMENT,
                          "the game has no slice \"%.40s\"; they have names such as %s", o->slice,
                          c->count ? slice_at(c, c->count / 16)->about.name : "");
    for (uint32_t i = 0; i < c->count; i++)
        b->notes[i].is_wanted = slice_at(c, i)->about.pieces <= o->pieces ||
                                (o->slice && !strcmp(slice_at(c, i)->about.name, o->slice));
    return BOUGH_OK;
}

/* A slice usually has a partner of about its size. */
static bough_status add_to_forecast(builder *b, const slice *s, bough_database_progress *forecast,
                                    bough_error *error)
{
    double links;
    double count = (double)s->about.count;
    uint64_t began = bough_now();
    bough_status status = bough_sample(b, s, &links, error);
    forecast->seconds +=
        (double)(bough_now() - began) / 1e6 / SAMPLES * count * work_per_scan / b->options.threads;
    forecast->positions += s->about.count;
    forecast->bytes += (uint64_t)(count * bytes_per_number);
    forecast->memory =
        (uint64_t)fmax((double)forecast->memory,
                       fmin(2 * count * (BYTES_PER_NODE + links * BYTES_PER_LINK), 1e18));
    return status;
}

/* Sampling a slice makes those wanted that it leads to, which may come before it. */
static bough_status make_forecast(builder *b, bough_error *error)
{
    bough_database_progress forecast = {.event = BOUGH_DATABASE_FORECAST};
    bough_status status = BOUGH_OK;
    for (uint32_t i = 0; i < catalogue_of(b)->count && !status;) {
        const slice *s = slice_at(catalogue_of(b), i);
        slice_notes *notes = &b->notes[i];
        bool is_new = notes->is_wanted && !notes->is_sampled && !is_built(s);
        notes->is_sampled |= is_new;
        status = is_new ? add_to_forecast(b, s, &forecast, error) : BOUGH_OK;
        i = is_new ? 0 : i + 1;
    }
    b->total = (double)forecast.positions;
    return status ? status : bough_report_build(b, forecast, error);
}

static void form_group(builder *b)
{
    uint32_t bottom = b->height - 1;
    while (!b->begins_group[bottom])
        bottom--;
    b->group = (group){.members = b->stack + bottom, .member_count = b->height - bottom};
    for (uint32_t i = 0; i < b->group.member_count; i++) {
        notes_of(b, member_of(b, i))->first_node = b->group.nodes;
        b->group.nodes += member_of(b, i)->about.count;
    }
}

static void dissolve_group(builder *b)
{
    for (uint32_t i = 0; i < b->group.member_count; i++)
        notes_of(b, member_of(b, i))->first_node = OUTSIDE;
    bough_budget_release(memory_of(b), b->group.dtms);
}

static bough_status write_member(builder *b, const slice *s, bough_error *error)
{
    const group *g = &b->group;
    uint64_t first = notes_of(b, s)->first_node;
    summary sum = {.count = s->about.count};
    char path[LONGEST_PATH];
    memcpy(sum.name, s->about.name, sizeof sum.name);
    for (uint64_t node = first; node < first + sum.count; node++)
        count_result(&sum, g->dtms[node], distance_of(g->dtms[node]), g->weights[node]);
    bough_status status = bough_database_file_path(path, b->options.folder, sum.name, error);
    if (status ||
        (status = bough_database_fingerprint(b->database, s, NULL, &sum.fingerprint, error)) ||
        (status = bough_slice_write(&sum, g->dtms + first, path, &b->database->game, memory_of(b),
                                    error)))
        return status;
    return bough_database_add(b->database, path, error);
}

static bough_status take_dtms(builder *b, bough_error *error)
{
    group *g = &b->group;
    uint64_t bytes = g->nodes * (sizeof *g->dtms + sizeof *g->weights);
    if (bytes >= bough_budget_room(memory_of(b)))
        return bough_fail(error, BOUGH_ERROR_MEMORY,
                          "%s needs %" PRIu64 " MiB of memory at least, and the limit is %" PRIu64,
                          member_of(b, 0)->about.name, (bytes >> 20) + 2,
                          b->options.memory_limit >> 20);
    if (!(g->dtms = bough_budget_take(memory_of(b), (size_t)bytes)))
        return out_of_memory(error, member_of(b, 0)->about.name);
    g->weights = (uint8_t *)(g->dtms + g->nodes);
    return BOUGH_OK;
}

/* BOUGH_END, with `missing` set, if it has to wait. A sample usually shows that at once. */
static bough_status solve_group(builder *b, bough_error *error)
{
    const group *g = &b->group;
    uint64_t began = bough_now();
    bough_status status = BOUGH_OK;
    for (uint32_t i = 0; i < g->member_count; i++)
        if ((status = bough_sample(b, member_of(b, i), &(double){0}, error)) || b->missing)
            return status ? status : BOUGH_END;
    if ((status = take_dtms(b, error)))
        return status;
    double done = b->done;
    if ((status = bough_settle_backwards(b, error)) == BOUGH_ERROR_MEMORY) {
        b->done = done;
        status = bough_settle_by_sweeps(b, error);
    }
    b->done = done + (status ? 0 : (double)g->nodes);
    for (uint32_t i = 0; i < g->member_count && !status; i++)
        status = write_member(b, member_of(b, i), error);
    for (uint32_t i = 0; i < g->member_count && !status; i++)
        status = bough_report_file(b, &member_of(b, i)->file, (double)(bough_now() - began) / 1e6,
                                   error);
    return status;
}

/* A slice that is itself waiting closes a cycle, and all in that cycle become one group (as in
 * the path-based search for strong components). */
static void wait_for(builder *b, const slice *s)
{
    uint32_t index = (uint32_t)(s - slice_at(catalogue_of(b), 0));
    uint32_t place = 0;
    while (place < b->height && b->stack[place] != index)
        place++;
    if (place < b->height) {
        memset(b->begins_group + place + 1, false, b->height - place - 1);
        return;
    }
    b->stack[b->height] = index;
    b->begins_group[b->height++] = true;
}

static bough_status build_slice(builder *b, const slice *s, bough_error *error)
{
    for (wait_for(b, s); b->height > 0;) {
        form_group(b);
        bough_status status = solve_group(b, error);
        dissolve_group(b);
        if (status == BOUGH_END && !b->is_stopped)
            wait_for(b, b->missing);
        else if (status)
            return status;
        else
            b->height -= b->group.member_count;
    }
    return BOUGH_OK;
}

bough_status bough_build_slices(builder *b, bough_error *error)
{
    const catalogue *c = catalogue_of(b);
    bough_status status = mark_wanted(b, error);
    if (!status)
        status = make_forecast(b, error);
    for (uint32_t i = 0; i < c->count && !status; i++)
        if (b->notes[i].is_wanted && is_built(slice_at(c, i)))
            status = bough_report_file(b, &slice_at(c, i)->file, 0, error);
    for (uint32_t i = 0; i < c->count && !status; i++)
        if (b->notes[i].is_wanted && !is_built(slice_at(c, i)))
            status = build_slice(b, slice_at(c, i), error);
    return status;
}
