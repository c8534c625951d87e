/* The games of a round share an opening, so they are not independent: the round is the sample. */
#include "arena/elo.h"

#include <math.h>

static const double most_elo = 1200;
static const double deviations_for_95_percent = 1.959964;
static const double deciding_llr = 2.944439; /* ln(0.95 / 0.05): 5% errors of both kinds */

/* One imagined round, spread over the outcomes, keeps a short or one-sided match from claiming that
 * it has no variance. */
static const double prior[5] = {0.1, 0.2, 0.4, 0.2, 0.1};

static double elo_of(double score)
{
    if (score <= 0 || score >= 1)
        return score <= 0 ? -most_elo : most_elo;
    return fmax(-most_elo, fmin(most_elo, 400 * log10(score / (1 - score))));
}

static double score_of(double elo)
{
    return 1 / (1 + pow(10, -fmax(-most_elo, fmin(most_elo, elo)) / 400));
}

/* An outcome that has not been seen is still possible. */
static double outcome_frequency(const match_totals *t, int half_points)
{
    return t->rounds[half_points] ? t->rounds[half_points] : 1e-3;
}

/* Of all chances for the outcomes that average `score`, the likeliest are in proportion to
 * n / (1 + tilt * (x - score)). This finds the tilt by bisection, and returns the log-likelihood,
 * less a constant. That makes the test a generalised SPRT, as fishtest's is. */
static double likelihood_of(const match_totals *t, double score)
{
    double low = -1 / (1 - score);
    double high = 1 / score;
    double likelihood = 0;
    for (int step = 0; step < 50; step++) {
        double tilt = (low + high) / 2;
        double excess = likelihood = 0;
        for (int h = 0; h <= t->at_stake; h++) {
            double above = (double)h / t->at_stake - score;
            excess += outcome_frequency(t, h) * above / (1 + tilt * above);
            likelihood -= outcome_frequency(t, h) * log(1 + tilt * above);
        }
        *(excess > 0 ? &low : &high) = tilt;
    }
    return likelihood;
}

void bough_rate_match(const match_totals *t, double elo0, double elo1, bough_match_result *result)
{
    double count = 0;
    double total = 0;
    for (int h = 0; h <= t->at_stake; h++) {
        count += t->rounds[h];
        total += t->rounds[h] * ((double)h / t->at_stake);
    }
    if (count == 0)
        return;
    double mean = total / count;
    double variance = 0;
    for (int h = 0; h <= t->at_stake; h++)
        variance += t->rounds[h] / count * pow((double)h / t->at_stake - mean, 2);
    for (int quarters = 0; quarters <= 4; quarters++)
        variance += prior[quarters] / t->distinct * pow(quarters / 4.0 - mean, 2);

    double spread = deviations_for_95_percent * sqrt(variance / t->distinct);
    result->score = mean;
    result->elo = elo_of(mean);
    result->elo_low = elo_of(mean - spread);
    result->elo_high = elo_of(mean + spread);
    result->llr =
        (likelihood_of(t, score_of(elo1)) - likelihood_of(t, score_of(elo0))) * t->distinct / count;
    result->sprt = BOUGH_SPRT_OPEN;
    if (fabs(result->llr) >= deciding_llr)
        result->sprt = result->llr > 0 ? BOUGH_SPRT_PASSED : BOUGH_SPRT_FAILED;
}
