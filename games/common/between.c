/* Text between games: titles, signatures, the markup of a forum. One rule covers it all. Where a
 * game could begin or has plainly ended, whatever does not begin like a game is skipped. */
#include "common/scanner.h"

/* Past a move's number, if there is one. */
static const char *after_number(const char *at)
{
    at += strspn(at, "0123456789");
    while (skip_prefix(&at, ".") || skip_prefix(&at, "…") || skip_prefix(&at, " "))
        continue;
    return at;
}

static bool is_move(const scanner *s, const char *at)
{
    return *at && s->dialect->looks_like_move(at);
}

static bool holds_move(const scanner *s, const char *at)
{
    for (; *at; at = skip_spaces(at + strcspn(at, " \t")))
        if (is_move(s, at) || is_move(s, after_number(at)))
            return true;
    return false;
}

/* A numbered line is a game even if its first move is misspelt, so that this gets its error. */
static bool begins_game(const scanner *s, const char *at)
{
    const char *first = after_number(at);
    const char *end = at;
    if (is_one_of(*at, "{;[") || is_move(s, at) || bough_is_set_up(s, at) ||
        (bough_scan_result(s, &end) && (!*skip_spaces(end) || is_one_of(*skip_spaces(end), "[{"))))
        return true;
    if (!is_digit(*at) || !memchr(at, '.', (size_t)(first - at)))
        return is_digit(*at) && is_move(s, first);
    return !is_letter(*first) || holds_move(s, first) || strchr(first, '*');
}

/* Within a line of text, only a tag or a first move shows that a game begins. */
static const char *next_game(const scanner *s, const char *at)
{
    for (at++; *at; at++)
        if ((*at == '[' && bough_is_tag(at)) ||
            (at[0] == '1' && at[1] == '.' && is_one_of(at[-1], ":]>") &&
             is_move(s, after_number(at))) ||
            (at[0] == '1' && at[1] == '.' && at[-1] == ' ' && at > s->at + 1 && at[-2] == ':' &&
             is_move(s, after_number(at))))
            break;
    return at;
}

void bough_skip_text(scanner *s, const char *end)
{
    uint32_t line = bough_reader_line_number(s->reader);
    int length = end - s->at < LONGEST_QUOTE ? (int)(end - s->at) : LONGEST_QUOTE;
    if (!s->skipped.status) {
        bough_fail(&s->skipped, BOUGH_ERROR_INPUT, "\"%.*s\" is neither a tag nor a move", length,
                   s->at);
        bough_error_locate(&s->skipped, line, bough_reader_column(s->reader, s->at));
    }
    s->at = end;
}

/* After a blank line, text may also follow a game that has no result. */
bool bough_scan_between_games(scanner *s)
{
    if (s->has_tags || s->moves > 0 || s->depth > 0 || s->status) {
        const char *end = s->at;
        s->ended = s->after_blank && s->moves > 0 && s->depth == 0 && is_letter(*s->at) &&
                   !strpbrk(s->at, "{(*") && !holds_move(s, s->at) && !bough_scan_result(s, &end);
        return s->ended;
    }
    if (s->has_number || begins_game(s, s->at))
        return false;
    bough_skip_text(s, next_game(s, s->at));
    return true;
}
