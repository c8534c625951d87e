/* Finds where a game begins and ends, and its comments and variations. */
#include "common/scanner.h"

static void fail_as(scanner *s, const bough_error *fault)
{
    s->status = fault->status;
    if (s->error)
        *s->error = *fault;
}

void bough_scanner_fail(scanner *s, bough_error *fault)
{
    if (s->status)
        return;
    bough_error_locate(fault, bough_reader_line_number(s->reader),
                       bough_reader_column(s->reader, s->at));
    fail_as(s, fault);
}

void bough_scanner_complain(scanner *s, bough_status status, const char *what)
{
    if (s->status)
        return;
    bough_error fault;
    bough_fail(&fault, status, "%s", what);
    bough_scanner_fail(s, &fault);
}

void bough_scanner_add_text(scanner *s, const char *text, size_t length)
{
    game_tokens *t = s->out;
    if (s->tag_bytes + t->text_size + length > MOST_TEXT_BYTES) {
        bough_scanner_complain(s, BOUGH_ERROR_LIMIT, "the game holds more than 64 MiB of text");
    } else if (!bough_reserve(t->allocator, &t->texts, &t->text_capacity, t->text_size + length + 1,
                              1)) {
        bough_scanner_complain(s, BOUGH_ERROR_MEMORY, "out of memory for the game's text");
    } else {
        memcpy(t->texts + t->text_size, text, length);
        t->text_size += length;
        return;
    }
    s->lacks_room = true;
}

void bough_scanner_add_token(scanner *s, uint32_t kind, size_t value)
{
    game_tokens *t = s->out;
    if (s->status)
        return;
    if (t->count == MOST_TOKENS)
        bough_scanner_complain(s, BOUGH_ERROR_LIMIT,
                               "the game has more than 2000000 moves and notes");
    else if (!bough_reserve(t->allocator, &t->tokens, &t->capacity, t->count + 1, sizeof(token)))
        bough_scanner_complain(s, BOUGH_ERROR_MEMORY, "out of memory for the game's moves");
    else
        t->tokens[t->count++] = (token){kind, (uint32_t)value, bough_reader_line_number(s->reader),
                                        bough_reader_column(s->reader, s->at)};
}

/* A failure to read outranks any fault in the text. */
bool bough_scanner_next_line(scanner *s)
{
    bough_status status = bough_reader_line(s->reader, &s->at, s->error);
    if (status && status != BOUGH_END)
        s->status = status;
    return !status;
}

static bool has_content(const scanner *s)
{
    return s->has_tags || s->result || s->out->count > 0 || s->status;
}

/* Adds the words up to `end` to the comment that began at `start`, one space apart. */
static void add_comment_words(scanner *s, size_t start, const char *end)
{
    for (s->at = skip_spaces(s->at); s->at < end; s->at = skip_spaces(s->at)) {
        const char *word = s->at;
        while (s->at < end && *s->at != ' ' && *s->at != '\t')
            s->at++;
        if (s->out->text_size > start)
            bough_scanner_add_text(s, " ", 1);
        bough_scanner_add_text(s, word, (size_t)(s->at - word));
    }
    s->at = end;
}

static void scan_line_comment(scanner *s)
{
    size_t start = s->out->text_size;
    bough_scanner_add_token(s, BOUGH_ITEM_COMMENT, start);
    s->at++;
    add_comment_words(s, start, s->at + strlen(s->at));
    bough_scanner_add_text(s, "", 1);
}

/* A comment that is never closed would swallow the file, so it gives way to the next game. */
static void scan_comment(scanner *s)
{
    size_t start = s->out->text_size;
    uint32_t line = bough_reader_line_number(s->reader);
    uint32_t column = bough_reader_column(s->reader, s->at);
    bough_scanner_add_token(s, BOUGH_ITEM_COMMENT, start);
    s->at++;
    for (bool blank = false;;) {
        add_comment_words(s, start, s->at + strcspn(s->at, "}"));
        if (*s->at == '}')
            break;
        if (!bough_scanner_next_line(s) || (blank && strncmp(s->at, "[Event \"", 8) == 0)) {
            if (!s->status) {
                s->status = bough_fail(s->error, BOUGH_ERROR_INPUT, "the comment is never closed");
                bough_error_locate(s->error, line, column);
            }
            s->ended = true;
            return;
        }
        blank = !*skip_spaces(s->at);
    }
    s->at++;
    bough_scanner_add_text(s, "", 1);
}

static void scan_parenthesis(scanner *s)
{
    size_t marks = strspn(s->at + 1, "!?");
    if (*s->at == '(' && marks > 0 && s->at[1 + marks] == ')') {
        s->at++; /* a move's strength, as in 19-23(?) */
        bough_scan_word(s);
    } else if (*s->at == '(') {
        bough_scanner_add_token(s, BOUGH_ITEM_VARIATION, 0);
        s->depth++;
    } else if (s->depth > 0) {
        bough_scanner_add_token(s, BOUGH_ITEM_VARIATION_END, 0);
        s->depth--;
    } else {
        bough_skip_text(s, s->at + 1);
        return;
    }
    s->at++;
}

static void scan_token(scanner *s)
{
    bool is_remark = *s->at == ';' || *s->at == '%';
    if (s->result && (!(is_remark || *s->at == '{') || s->after_blank))
        s->ended = true;
    else if (*s->at == '{')
        scan_comment(s);
    else if (is_remark && !has_content(s))
        s->at += strlen(s->at); /* about the file, not about a game */
    else if (is_remark)
        scan_line_comment(s);
    else if (*s->at == '[')
        bough_scan_tag(s);
    else if (*s->at == '/' && bough_is_set_up(s, s->at))
        bough_scan_set_up(s);
    else if ((s->moves == 0 || s->after_blank) && bough_scan_between_games(s))
        return;
    else if (*s->at == '(' || *s->at == ')')
        scan_parenthesis(s);
    else if (*s->at == '}')
        s->at++; /* of a comment that was written as if comments nested */
    else
        bough_scan_word(s);
}

static void scan_line(scanner *s)
{
    if (*s->at == '%' && bough_reader_column(s->reader, s->at) == 1)
        return;
    s->at = skip_spaces(s->at);
    s->after_blank |= !*s->at;
    s->begins_line = true;
    while (*s->at) {
        if (!has_content(s))
            s->out->first_line = bough_reader_line_number(s->reader);
        scan_token(s);
        if (s->ended)
            return;
        s->after_blank = s->begins_line = false;
        s->at = skip_spaces(s->at);
    }
}

/* A result such as 1-9 looks like a move, and is known only by standing last and in the tag. */
static void drop_result_that_looks_like_a_move(scanner *s)
{
    game_tokens *t = s->out;
    const char *result = bough_transcript_tag(s->transcript, "Result");
    if (!s->result && result && t->count > 0 && t->tokens[t->count - 1].kind == BOUGH_ITEM_MOVE &&
        strcmp(token_text(t, t->count - 1), result) == 0)
        t->count--;
}

bough_status bough_tokens_read(game_tokens *t, const dialect *d, bough_reader *reader,
                               bough_transcript *transcript, bough_error *error)
{
    *t = (game_tokens){.reader = reader};
    if (!reader || !transcript)
        return bough_fail(error, BOUGH_ERROR_ARGUMENT, "the reader or the transcript is NULL");
    t->allocator = bough_transcript_allocator(transcript);
    bough_transcript_clear(transcript);
    bool is_first = bough_reader_line_number(reader) == 0;
    scanner s = {
        .out = t, .dialect = d, .reader = reader, .transcript = transcript, .error = error};
    while (!s.ended && bough_scanner_next_line(&s))
        scan_line(&s);
    if (s.ended && *s.at)
        bough_reader_put_back(reader, s.at);
    /* Text with no game anywhere is another kind of file. */
    if (is_first && !has_content(&s) && s.skipped.status)
        fail_as(&s, &s.skipped);
    else if (s.skipped.status)
        bough_reader_note(reader, 0, "%s; skipped", s.skipped.message);
    if (s.status || !has_content(&s))
        return s.status ? s.status : BOUGH_END;
    drop_result_that_looks_like_a_move(&s);
    return bough_settle_result(&s, error);
}

void bough_tokens_release(game_tokens *t)
{
    bough_resize(t->allocator, t->tokens, t->capacity * sizeof(token), 0);
    bough_resize(t->allocator, t->texts, t->text_capacity, 0);
}
