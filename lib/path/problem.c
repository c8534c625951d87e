#include "path/problem.h"

#include <inttypes.h>

enum { DEFAULT_MAX_SUCCESSORS = 64, LARGEST_COUNT = 1 << 20 };

uint32_t bough_own_index(void *user, const void *state)
{
    (void)user;
    return *(const uint32_t *)state;
}

bough_status bough_problem_adopt(bough_problem *ours, const bough_problem *theirs,
                                 bough_error *error)
{
    if (!theirs)
        return bad_argument(error, "the problem is NULL");
    bough_status status = bough_struct_read(ours, sizeof *ours, theirs, "bough_problem", error);
    if (status)
        return status;
    if (ours->reserved)
        return bad_argument(error, "bough_problem.reserved must be 0");
    if (!ours->successors)
        return bad_argument(error, "the problem has no successors callback");
    if (!ours->is_goal)
        return bad_argument(error, "the problem has no is_goal callback");
    if (ours->state_size == 0 || ours->state_size > LARGEST_COUNT)
        return bad_argument(error, "bough_problem.state_size must be from 1 to 1048576");
    if (ours->max_successors > LARGEST_COUNT)
        return bad_argument(error, "bough_problem.max_successors must be at most 1048576");
    if (!ours->index && ours->index_count && ours->state_size == sizeof(uint32_t))
        ours->index = bough_own_index;
    if (!ours->index != !ours->index_count)
        return bad_argument(error, "bough_problem.index and index_count must be given together, "
                                   "unless a state is a uint32_t");
    if (!ours->max_successors)
        ours->max_successors = DEFAULT_MAX_SUCCESSORS;
    return BOUGH_OK;
}

static const char *lister(bool is_backward)
{
    return is_backward ? "predecessors" : "successors";
}

bough_status bough_problem_bad_count(const bough_problem *problem, bool is_backward, int count,
                                     bough_error *error)
{
    if (count < 0)
        return bough_fail(error, BOUGH_ERROR_CALLBACK, "%s() returned %d", lister(is_backward),
                          count);
    return bough_fail(error, BOUGH_ERROR_CALLBACK,
                      "%s() found %d states, more than the problem's max_successors of %u",
                      lister(is_backward), count, problem->max_successors);
}

bough_status bough_problem_bad_cost(bough_step step, bool is_backward, bough_error *error)
{
    return bough_fail(error, BOUGH_ERROR_CALLBACK,
                      "%s() gave action %" PRIu64 " the cost %g; costs must be finite and "
                      "not negative",
                      lister(is_backward), step.action, step.cost);
}

bough_status bough_problem_bad_estimate(double estimate, bough_error *error)
{
    return bough_fail(error, BOUGH_ERROR_CALLBACK, "estimate() returned %g; it must be 0 or more",
                      estimate);
}

bough_status bough_problem_bad_index(const bough_problem *problem, uint32_t index,
                                     bough_error *error)
{
    return bough_fail(error, BOUGH_ERROR_CALLBACK,
                      "index() returned %u, which is not below the index_count of %u", index,
                      problem->index_count);
}
