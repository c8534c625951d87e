/* Chess in files: PGN and EPD. The formats themselves are in games/common. */
#include "chess/fen.h"
#include "chess/tables.h"
#include "common/text.h"
#include "common/tokens.h"

static bool is_null_move(const char *text)
{
    static const char *const spellings[] = {"--", "Z0", "@@@@", "<>", "0000"};
    for (size_t i = 0; i < sizeof spellings / sizeof *spellings; i++)
        if (*text == *spellings[i] && strcspn(text, " \t") == strlen(spellings[i]) &&
            strncmp(text, spellings[i], strlen(spellings[i])) == 0)
            return true;
    return false;
}

/* Castling, or a square with no more before it than a piece and where it comes from. */
static bool looks_like_move(const char *text)
{
    const char *rest = text;
    if (is_null_move(text) || skip_prefix(&rest, "o-o") || skip_prefix(&rest, "0-0"))
        return true;
    text += strncmp(text, "♔", 2) == 0 && text[2] ? 3 : is_one_of(to_lower(*text), "kqrnp");
    for (int i = 0; i < 5 && is_one_of(to_lower(text[i]), "abcdefgh12345678x:-"); i++)
        if (is_one_of(to_lower(text[i]), "abcdefgh") && is_one_of(text[i + 1], "12345678"))
            return true;
    return false;
}

static bough_status read_move(const void *state, const char *text, bough_move *move,
                              bough_error *error)
{
    bool is_null = is_null_move(text);
    if (!is_null)
        return bough_chess_read_move(state, text, move, error);
    *move = BOUGH_CHESS_NULL_MOVE;
    if (bough_chess_checking_pieces(state))
        return bough_fail(error, BOUGH_ERROR_ILLEGAL_MOVE, "a null move is not allowed in check");
    return BOUGH_OK;
}

static int write_move(const void *state, bough_move move, char *out, int capacity)
{
    return bough_chess_write_move(state, move, BOUGH_CHESS_SAN, out, capacity);
}

static void play_text_move(void *state, bough_move move)
{
    tables->game->play(NULL, state, move);
}

static uint32_t move_number(const void *state, bool *second)
{
    *second = bough_chess_player(state) == BLACK;
    return bough_chess_move_number(state);
}

static const char *result_of(const void *state)
{
    if (!bough_chess_checking_pieces(state) || tables->game->moves(NULL, state, NULL, 0) > 0)
        return NULL;
    return bough_chess_player(state) == BLACK ? "1-0" : "0-1";
}

static const dialect pgn = {
    .state_size = sizeof(position),
    .results = (const char *const[]){"1-0", "0-1", "1/2-1/2", "*", NULL},
    .looks_like_move = looks_like_move,
    .read_move = read_move,
    .result_of = result_of,
    .write_move = write_move,
    .play = play_text_move,
    .move_number = move_number,
};

/* The rules that a Variant tag names, or -1 for a game that is not chess. */
static int rules_of(const char *variant)
{
    static const struct {
        const char *name;
        int rules;
    } known[] = {{"", BOUGH_CHESS_EITHER},
                 {"?", BOUGH_CHESS_EITHER},
                 {"standard", BOUGH_CHESS_STANDARD},
                 {"chess", BOUGH_CHESS_STANDARD},
                 {"normal", BOUGH_CHESS_STANDARD},
                 {"classical", BOUGH_CHESS_STANDARD},
                 {"from position", BOUGH_CHESS_EITHER},
                 {"chess960", BOUGH_CHESS_960},
                 {"chess 960", BOUGH_CHESS_960},
                 {"fischerandom", BOUGH_CHESS_960},
                 {"fischerrandom", BOUGH_CHESS_960},
                 {"fischer random", BOUGH_CHESS_960}};
    for (size_t i = 0; i < sizeof known / sizeof *known; i++) {
        const char *rest = variant ? skip_spaces(variant) : "";
        if (skip_prefix(&rest, known[i].name) && !*skip_spaces(rest))
            return known[i].rules;
    }
    return -1;
}

static bool has_ranks(const char *text)
{
    int slashes = 0;
    for (; *text && slashes < 3; text++)
        slashes += *text == '/';
    return slashes == 3;
}

/* A chapter of text may show a board on which nobody could play, such as an empty one. */
static bough_status keep_as_diagram(const game_tokens *tokens, bough_transcript *game,
                                    const char *fen, bough_chess_position *start,
                                    bough_error *error)
{
    char copy[BOUGH_CHESS_TEXT_SIZE];
    give_text(fen, copy, sizeof copy);
    bough_reader_note(tokens->reader, tokens->setup_line,
                      "the game has no moves, and nobody could play from its FEN, which is kept as "
                      "the tag Diagram");
    bough_chess_start(start);
    return bough_transcript_set_tag(game, "Diagram", copy, error);
}

static bough_status read_start(const game_tokens *tokens, bough_transcript *game,
                               bough_chess_position *start, bough_error *error)
{
    const char *variant = bough_transcript_tag(game, "Variant");
    const char *fen = bough_transcript_tag(game, "FEN");
    if (rules_of(variant) < 0) {
        bough_fail(error, BOUGH_ERROR_INPUT, "the variant \"%.*s\" is not chess or Chess960",
                   LONGEST_QUOTE, variant);
        bough_error_locate(error, tokens->first_line, 0);
        return BOUGH_ERROR_INPUT;
    }
    fen = fen && *fen ? fen : START_FEN;
    if (!bough_first_move(tokens) && bough_chess_is_only_a_diagram(fen))
        return keep_as_diagram(tokens, game, fen, start, error);
    bough_status status = bough_chess_read_fen(fen, rules_of(variant), start, error);
    if (status && error) {
        bough_fail(error, status, "in the FEN tag: %s", error->message);
        bough_error_locate(error, tokens->setup_line, 0);
    }
    return status;
}

bough_status bough_chess_read_pgn(bough_reader *reader, bough_transcript *game, bough_error *error)
{
    game_tokens tokens;
    bough_chess_position start;
    replay_report report;
    bough_status status = bough_tokens_read(&tokens, &pgn, reader, game, error);
    if (!status && !(status = read_start(&tokens, game, &start, error)))
        status = bough_tokens_play(&tokens, &pgn, &start, game, &report, error);
    bough_tokens_release(&tokens);
    return status;
}

bough_status bough_chess_write_pgn(const bough_transcript *game, bough_write_fn write, void *user,
                                   bough_error *error)
{
    static const fixed_tag roster[] = {{"Event", "?"},  {"Site", "?"},  {"Date", "????.??.??"},
                                       {"Round", "?"},  {"White", "?"}, {"Black", "?"},
                                       {"Result", "*"}, {NULL, NULL}};
    const bough_chess_position *start = game ? bough_transcript_start(game, sizeof *start) : NULL;
    if (!start || !write)
        return bough_fail(
            error, BOUGH_ERROR_ARGUMENT,
            "writing PGN needs a transcript that starts from a chess position, and a writer");
    char fen[BOUGH_CHESS_TEXT_SIZE];
    bough_chess_write_fen(start, BOUGH_CHESS_FEN, fen, sizeof fen);
    bool chess960 = inside(start)->chess960;
    bool set_up = chess960 || strcmp(fen, START_FEN) != 0;
    const char *given = bough_transcript_tag(game, "Variant");
    bool keeps_variant =
        given && rules_of(given) >= 0 && chess960 == (rules_of(given) == BOUGH_CHESS_960);
    const fixed_tag fixed[] = {{"Variant", keeps_variant ? given
                                           : chess960    ? "Chess960"
                                                         : NULL},
                               {"SetUp", set_up ? "1" : NULL},
                               {"FEN", set_up ? fen : NULL},
                               {NULL, NULL}};
    return bough_write_game(&pgn, game, roster, fixed, write, user, error);
}

static bough_status read_position(const char **text, void *state, bough_error *error)
{
    return bough_chess_scan_fen(text, BOUGH_CHESS_EITHER, state, error);
}

bough_status bough_chess_read_epd(bough_reader *reader, bough_transcript *test, bough_error *error)
{
    static const position_format format = {sizeof(position), has_ranks, read_position};
    position p;
    bough_status status = bough_read_epd(reader, &format, &p, test, error);
    if (status)
        return status;
    /* EPD keeps the counters of FEN as operations. */
    const char *clock = bough_transcript_tag(test, "hmvc");
    const char *move = bough_transcript_tag(test, "fmvn");
    uint32_t number;
    if (clock && read_number(&clock, UINT16_MAX, &number))
        p.clock = (uint16_t)number;
    if (move && read_number(&move, INT32_MAX, &number) && number > 0)
        p.move_number = number;
    return bough_transcript_set_start(test, &p, sizeof p, error);
}
