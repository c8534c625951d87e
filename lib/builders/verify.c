/* Every entry must be the best of those that its moves lead to, one ply further off. Only the true
 * values can satisfy that everywhere. */
#include "builders/builder.h"

#include <inttypes.h>

static bough_status check_entry(scanner *s, const slice *in, uint64_t number, bough_error *error)
{
    distance_to_mate stored = 0;
    bough_status status = read_dtm(in, number, &stored, error);
    if (status || (status = bough_scan(s, in, number, error)) || stored == s->best_exit)
        return status;
    return bough_fail(error, BOUGH_ERROR_INPUT,
                      "%s is wrong: entry %" PRIu64 " disagrees with those that its moves lead to",
                      in->file.path, number);
}

static bough_status verify_slice(builder *b, uint32_t index, bough_error *error)
{
    const slice *s = slice_at(catalogue_of(b), index);
    b->stack[0] = index;
    b->group = (group){.members = b->stack, .member_count = 1};
    b->wants_exits = true;
    bough_status status = bough_for_each_position(b, check_entry, 1, error);
    if (status == BOUGH_END && b->missing)
        return bough_fail(error, BOUGH_ERROR_INPUT, "%s cannot be checked without the slice %s",
                          s->file.path, b->missing->about.name);
    return status ? status : bough_report_file(b, &s->file, 0, error);
}

bough_status bough_verify_slices(builder *b, bough_error *error)
{
    const catalogue *c = catalogue_of(b);
    bough_status status = BOUGH_OK;
    for (uint32_t i = 0; i < c->count; i++)
        b->total += is_built(slice_at(c, i)) ? (double)slice_at(c, i)->about.count : 0;
    for (uint32_t i = 0; i < c->count && !status; i++)
        status = is_built(slice_at(c, i)) ? verify_slice(b, i, error) : BOUGH_OK;
    return status;
}
