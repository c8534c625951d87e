/* A game's result, which stands both in a tag and after the moves, in many spellings. */
#include "common/scanner.h"

#include <stdio.h>

/* In half points, or -1. */
static int take_share(const char **at)
{
    if (skip_prefix(at, "1/2") || skip_prefix(at, "½") || skip_prefix(at, "0.5") ||
        skip_prefix(at, "0,5"))
        return 1;
    return is_one_of(**at, "012") ? 2 * (*(*at)++ - '0') : -1;
}

static bool take_dash(const char **at)
{
    const char *next = skip_spaces(*at);
    if (!skip_prefix(&next, "-") && !skip_prefix(&next, ":") && !skip_prefix(&next, "–") &&
        !skip_prefix(&next, "—") && !skip_prefix(&next, "−"))
        return false;
    *at = skip_spaces(next);
    return true;
}

const char *bough_scan_result(const scanner *s, const char **text)
{
    static const char *const shares[] = {"0", "1/2", "1", "", "2"};
    const char *at = *text;
    if (*at == '*')
        return ++*text, "*";
    int first = take_share(&at);
    int second = first == 1 ? 1 : -1; /* "1/2" may stand alone */
    if (first >= 0 && take_dash(&at))
        second = take_share(&at);
    if (second < 0 || is_digit(*at) || is_letter(*at) || is_one_of(*at, "-:/"))
        return NULL;
    char spelled[8];
    snprintf(spelled, sizeof spelled, "%s-%s", shares[first], shares[second]);
    for (const char *const *known = s->dialect->results; *known; known++)
        if (strcmp(spelled, *known) == 0)
            return *text = at, *known;
    return NULL;
}

/* 1 if the first side won, -1 if the second did, and 0 for a draw. */
static int winner_of(const char *result)
{
    char second = strchr(result, '-')[1];
    return (*result > second) - (*result < second);
}

/* The tag stands, if it names a result. */
bough_status bough_settle_result(const scanner *s, bough_error *error)
{
    const char *tag = bough_transcript_tag(s->transcript, "Result");
    const char *rest = tag ? skip_spaces(tag) : "";
    const char *tagged = bough_scan_result(s, &rest);
    const char *closing = s->result && *s->result != '*' ? s->result : NULL;
    bool decides = tagged && *tagged != '*' && !*skip_spaces(rest);
    if (closing && (decides ? winner_of(tagged) != winner_of(closing) : *rest && *rest != '?'))
        bough_reader_note(s->reader, s->out->first_line,
                          "the Result tag says \"%.*s\", but the moves end with %s", LONGEST_QUOTE,
                          tag, closing);
    const char *result = closing && !decides ? closing : NULL;
    if (decides && strcmp(tag, tagged) != 0)
        result = tagged;
    if (!tag)
        result = s->result;
    return result ? bough_transcript_set_tag(s->transcript, "Result", result, error) : BOUGH_OK;
}
