/* The table of algorithms, and the choice among them. A new one is a folder in search/, and a row
 * here. */
#include "engine/engine.h"
#include "engine/level.h"
#include "network/network.h"
#include "search/alphabeta/alphabeta.h"
#include "search/monte-carlo/monte-carlo.h"

static const algorithm *const algorithms[] = {
    [BOUGH_SELECTIVE] = &bough_selective_algorithm,
    [BOUGH_MINIMAX] = &bough_minimax_algorithm,
    [BOUGH_ALPHABETA] = &bough_alphabeta_algorithm,
    [BOUGH_SOLVE] = &bough_solver,
    [BOUGH_MONTE_CARLO] = &bough_monte_carlo_algorithm,
    [BOUGH_PROOF_NUMBER] = &bough_proof_number_algorithm,
};

/* Studying a game takes a share of a limit. A search to a depth, or at a lower level, is expected
 * to be of one kind. A network knows what suits it. */
static bool may_study_game(const search *s, const bough_search *request)
{
    return !s->network && !request->depth && !is_weakened(request);
}

static bool needs_survey(const bough_game *game)
{
    return has_chance(game) ? game->players <= 2 && !game->evaluate
                            : is_classic(game) && !is_tuned_for(game);
}

/* With more than two players alpha-beta prunes too little, and sees too few of the mover's own
 * turns. */
static const algorithm *strongest(bough_engine *engine, const bough_search *request)
{
    const bough_game *game = &engine->search.game;
    const bough_network *network = engine->search.network;
    bool evaluates = network ? !wants_monte_carlo(network) : game->evaluate != NULL;
    bool studies = may_study_game(&engine->search, request);
    engine->surveys = studies && needs_survey(game);
    if (request->flags & BOUGH_NO_MONTE_CARLO)
        return &bough_selective_algorithm;
    engine->looks_for_tiny_game = studies && !is_tuned_for(game) && !engine->is_cramped;
    if (has_secrets(game))
        return &bough_monte_carlo_algorithm;
    if ((evaluates && game->players <= 2 && !engine->surveys) || request->on_trace ||
        engine->is_cramped)
        return &bough_selective_algorithm;
    return &bough_hybrid;
}

bough_status bough_choose_algorithm(bough_engine *engine, const bough_search *request,
                                    bough_error *error)
{
    /* NOLINTNEXTLINE(bugprone-sizeof-expression): the table holds pointers */
    if (request->algorithm >= COUNT_OF(algorithms))
        return bad_argument(error, "bough_search.algorithm is not one that exists");
    if (request->algorithm == BOUGH_MONTE_CARLO && (request->flags & BOUGH_NO_MONTE_CARLO))
        return bad_argument(error,
                            "BOUGH_MONTE_CARLO cannot go with the flag BOUGH_NO_MONTE_CARLO");
    engine->looks_for_tiny_game = false;
    engine->algorithm =
        request->algorithm ? algorithms[request->algorithm] : strongest(engine, request);
    if (has_secrets(&engine->search.game) && engine->algorithm != &bough_monte_carlo_algorithm)
        return bad_argument(error,
                            "the game has hidden information (redeal or secret_plies), which only "
                            "Monte Carlo search can play without looking at it");
    return BOUGH_OK;
}
