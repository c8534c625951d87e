/* The two games of a pair share an opening, so they are not independent: the pair is the sample. */
#include "arena/elo.h"

#include <math.h>

static const double most_elo = 1200;
static const double deviations_for_95_percent = 1.959964;
static const double deciding_llr = 2.944439; /* ln(0.95 / 0.05): 5% errors of both kinds */

/* One imagined pair, spread over the outcomes, keeps a short or one-sided match from claiming that
 * it has no variance. */
static const double prior[PAIR_OUTCOMES] = {0.1, 0.2, 0.4, 0.2, 0.1};

static double elo_of(double score)
{
    if (score <= 0 || score >= 1)
        return score <= 0 ? -most_elo : most_elo;
    return fmax(-most_elo, fmin(most_elo, 400 * log10(score / (1 - score))));
}

static double score_of(double elo)
{
    return 1 / (1 + pow(10, -elo / 400));
}

void bough_rate_match(const uint32_t pairs[PAIR_OUTCOMES], double elo0, double elo1,
                      bough_match_result *result)
{
    double count = 0;
    double total = 0;
    for (int half_points = 0; half_points < PAIR_OUTCOMES; half_points++) {
        count += pairs[half_points];
        total += pairs[half_points] * (half_points / 4.0);
    }
    if (count == 0)
        return;
    double mean = total / count;
    double variance = 0;
    for (int half_points = 0; half_points < PAIR_OUTCOMES; half_points++)
        variance += (pairs[half_points] + prior[half_points]) * pow(half_points / 4.0 - mean, 2);
    variance /= count;

    double spread = deviations_for_95_percent * sqrt(variance / count);
    result->score = mean;
    result->elo = elo_of(mean);
    result->elo_low = elo_of(mean - spread);
    result->elo_high = elo_of(mean + spread);

    double low = score_of(elo0);
    double high = score_of(elo1);
    result->llr = count * (high - low) * (2 * mean - low - high) / (2 * variance);
    result->sprt = BOUGH_SPRT_OPEN;
    if (fabs(result->llr) >= deciding_llr)
        result->sprt = result->llr > 0 ? BOUGH_SPRT_PASSED : BOUGH_SPRT_FAILED;
}
