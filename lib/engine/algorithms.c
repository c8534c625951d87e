/* The table of algorithms. A new one is a folder in search/, and a row here. */
#include "engine/engine.h"
#include "search/alphabeta/alphabeta.h"

static const algorithm *const algorithms[] = {
    [BOUGH_SELECTIVE] = &bough_selective_algorithm,
    [BOUGH_MINIMAX] = &bough_minimax_algorithm,
    [BOUGH_ALPHABETA] = &bough_alphabeta_algorithm,
    [BOUGH_SOLVE] = &bough_solve_algorithm,
};

const algorithm *bough_choose_algorithm(const search *s, const bough_search *request)
{
    (void)s;
    return request->algorithm < COUNT_OF(algorithms) ? algorithms[request->algorithm] : NULL;
}
