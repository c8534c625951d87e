/* Turns a game's tokens into moves. */
#include "common/text.h"
#include "common/tokens.h"

enum { LOOK_AHEAD = 400 }; /* tokens */

/* How many of the next moves in the same line are legal, once the token at `index` is `move`. */
static size_t legal_moves_after(const game_tokens *t, const dialect *d, const void *state,
                                size_t index, bough_move move)
{
    _Alignas(16) char trial[LARGEST_STATE];
    bough_move choices[MOST_CHOICES];
    size_t legal = 0;
    int depth = 0;
    d->play(memcpy(trial, state, d->state_size), move);
    for (size_t i = index + 1; i < t->count && i < index + LOOK_AHEAD && depth >= 0; i++) {
        uint32_t kind = t->tokens[i].kind;
        depth += (kind == BOUGH_ITEM_VARIATION) - (kind == BOUGH_ITEM_VARIATION_END);
        if (kind != BOUGH_ITEM_MOVE || depth != 0)
            continue;
        if (d->read_choices(trial, token_text(t, i), choices) == 0)
            break;
        d->play(trial, choices[0]);
        legal++;
    }
    return legal;
}

/* Files give a capture by its ends even where that is ambiguous. The moves that follow usually fit
 * only one of the choices. */
static bool settle_by_what_follows(const game_tokens *t, const dialect *d, const void *state,
                                   size_t index, bough_move *move)
{
    bough_move choices[MOST_CHOICES];
    int count = d->read_choices ? d->read_choices(state, token_text(t, index), choices) : 0;
    size_t most = 0;
    int leaders = 0;
    for (int i = 0; i < count; i++) {
        size_t legal = legal_moves_after(t, d, state, index, choices[i]);
        leaders = legal > most ? 1 : leaders + (legal == most);
        if (legal >= most) {
            most = legal;
            *move = choices[i];
        }
    }
    return leaders == 1;
}

/* Some files write each hop of a capture as a move. `*index` goes on to the last. */
static bool read_hops(const game_tokens *t, const dialect *d, const void *state, size_t *index,
                      bough_move *move)
{
    char text[LONGEST_MOVE_TEXT];
    give_text(token_text(t, *index), text, sizeof text);
    for (size_t i = *index + 1;
         d->add_hop && i < t->count && t->tokens[i].kind == BOUGH_ITEM_MOVE &&
         d->add_hop(text, token_text(t, i));
         i++)
        if (!d->read_move(state, text, move, NULL))
            return *index = i, true;
    return false;
}

static bough_status read_next_move(const game_tokens *t, size_t *index, const line_stack *lines,
                                   bough_move *move, bough_error *error)
{
    const dialect *d = lines->dialect;
    const void *state = bough_lines_state(lines);
    if (!d->read_move(state, token_text(t, *index), move, NULL) ||
        settle_by_what_follows(t, d, state, *index, move) || read_hops(t, d, state, index, move))
        return BOUGH_OK;
    return d->read_move(state, token_text(t, *index), move, error);
}

static bough_status play_token(const game_tokens *t, size_t *index, line_stack *lines,
                               bough_transcript *transcript, bough_error *error)
{
    uint32_t kind = t->tokens[*index].kind;
    uint64_t value = kind == BOUGH_ITEM_GLYPH ? t->tokens[*index].value : 0;
    bough_status status = BOUGH_OK;
    if (kind == BOUGH_ITEM_MOVE)
        status = read_next_move(t, index, lines, &value, error);
    if (status || (status = bough_lines_follow(lines, kind, value, error)) || !transcript)
        return status;
    return bough_transcript_append(
        transcript, kind, value, kind == BOUGH_ITEM_COMMENT ? token_text(t, *index) : NULL, error);
}

/* The last token of what is left of a side line, or of the one that begins here; the count if it
 * never ends. */
static size_t last_of_side_line(const game_tokens *t, size_t index)
{
    bool opens = t->tokens[index].kind == BOUGH_ITEM_VARIATION;
    for (int depth = !opens; index < t->count; index++) {
        uint32_t kind = t->tokens[index].kind;
        depth += (kind == BOUGH_ITEM_VARIATION) - (kind == BOUGH_ITEM_VARIATION_END);
        if (depth == 0)
            return index - !opens;
    }
    return index;
}

static const char *spelling_of(const game_tokens *t, size_t index)
{
    uint32_t kind = t->tokens[index].kind;
    if (kind == BOUGH_ITEM_MOVE || kind == BOUGH_ITEM_COMMENT)
        return token_text(t, index);
    return (const char *[]){"", "(", ")"}[kind - BOUGH_ITEM_GLYPH];
}

static bough_status keep_as_comment(const game_tokens *t, size_t first, size_t last,
                                    bough_transcript *transcript, bough_error *error)
{
    size_t size = 0;
    for (size_t i = first; i <= last; i++)
        size += strlen(spelling_of(t, i)) + 1;
    char *text = bough_resize(t->allocator, NULL, 0, size);
    if (!text)
        return bough_fail(error, BOUGH_ERROR_MEMORY, "out of memory for a side line");
    char *end = text;
    for (size_t i = first; i <= last; i++) {
        end += give_text(spelling_of(t, i), end, INT32_MAX);
        *end++ = i < last ? ' ' : '\0';
    }
    bough_status status = bough_transcript_append(transcript, BOUGH_ITEM_COMMENT, 0, text, error);
    bough_resize(t->allocator, text, size, 0);
    return status;
}

/* A fault in a side line costs the game nothing: the rest of that line becomes a comment. */
static bough_status play_or_forgive(const game_tokens *t, line_stack *lines,
                                    bough_transcript *transcript, replay_report *report,
                                    bough_error *fault)
{
    size_t first = report->played;
    bough_status status = play_token(t, &report->played, lines, transcript, fault);
    if (!status && report->played + 1 == t->count && lines->depth > 0)
        status = bough_fail(fault, BOUGH_ERROR_INPUT, "the game ends inside a variation");
    if (!status)
        return BOUGH_OK;
    bough_error_locate(fault, t->tokens[first].line, t->tokens[first].column);
    bool is_aside = lines->depth > 0 || t->tokens[first].kind == BOUGH_ITEM_VARIATION;
    size_t last = last_of_side_line(t, first);
    if ((status != BOUGH_ERROR_INPUT && status != BOUGH_ERROR_ILLEGAL_MOVE) || !is_aside ||
        last + 1 >= t->count + (lines->depth == 0) || last < first)
        return status;
    report->played = last;
    report->blemishes++;
    if (!transcript)
        return BOUGH_OK;
    bough_reader_note(t->reader, 0, "%s; the rest of that side line is kept as a comment",
                      fault->message);
    return keep_as_comment(t, first, last, transcript, fault);
}

static void compare_results(const game_tokens *t, const line_stack *lines,
                            const bough_transcript *transcript)
{
    const char *tagged = bough_transcript_tag(transcript, "Result");
    const char *played = lines->dialect->result_of(bough_lines_state(lines));
    if (tagged && played && is_digit(*tagged) && strcmp(tagged, played) != 0)
        bough_reader_note(t->reader, t->first_line,
                          "the result is given as %.*s, but the moves make it %s", LONGEST_QUOTE,
                          tagged, played);
}

bough_status bough_tokens_play(const game_tokens *t, const dialect *d, const void *start,
                               bough_transcript *transcript, replay_report *report,
                               bough_error *error)
{
    line_stack lines;
    bough_error fault;
    bough_status status = bough_lines_begin(&lines, d, t->allocator, start, &fault);
    if (!status && transcript)
        status = bough_transcript_set_start(transcript, start, d->state_size, &fault);
    for (*report = (replay_report){0}; !status && report->played < t->count;
         report->played += !status)
        status = play_or_forgive(t, &lines, transcript, report, &fault);
    if (!status && transcript && d->result_of)
        compare_results(t, &lines, transcript);
    bough_lines_end(&lines);
    if (status && error)
        *error = fault;
    return status;
}

const char *bough_first_move(const game_tokens *t)
{
    for (size_t i = 0; i < t->count; i++)
        if (t->tokens[i].kind == BOUGH_ITEM_MOVE)
            return token_text(t, i);
    return NULL;
}
