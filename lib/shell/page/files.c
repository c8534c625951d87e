/* Files of games, to and from the page's lists of items. */
#include "shell/page/page.h"

#include <stdlib.h>
#include <string.h>

static const char *const kinds[] = {[BOUGH_ITEM_MOVE] = "move",
                                    [BOUGH_ITEM_COMMENT] = "comment",
                                    [BOUGH_ITEM_GLYPH] = "glyph",
                                    [BOUGH_ITEM_VARIATION] = "open",
                                    [BOUGH_ITEM_VARIATION_END] = "close"};

/* No record can play a null move, so one comes with the position that it leads to. */
static void print_item(const bough_item *item, const void *before, const void *after)
{
    bough_json_open(NULL, '{');
    bough_json_text("kind", kinds[item->kind]);
    if (item->kind == BOUGH_ITEM_COMMENT)
        bough_json_text("text", item->text);
    else if (item->kind == BOUGH_ITEM_GLYPH)
        bough_json_number("value", (double)item->value);
    else if (item->kind == BOUGH_ITEM_MOVE && bough_shell_is_legal(before, item->value))
        bough_page_move(before, item->value);
    else if (item->kind == BOUGH_ITEM_MOVE)
        bough_page_null_move(before, item->value, after);
    bough_json_close('}');
}

/* Prints the items from `index` to the end of their variation, and returns the next index. */
static size_t print_variation(const bough_transcript *game, size_t index, const void *start)
{
    void *before = bough_shell_copy_state(start), *after = bough_shell_copy_state(start);
    for (bough_item item = {0};
         item.kind != BOUGH_ITEM_VARIATION_END && bough_transcript_item(game, index++, &item);) {
        if (item.kind == BOUGH_ITEM_MOVE) {
            free(before);
            before = after;
            after = bough_shell_state_after(before, &item.value, 1);
        }
        print_item(&item, before, after);
        if (item.kind == BOUGH_ITEM_VARIATION)
            index = print_variation(game, index, before);
    }
    free(before);
    free(after);
    return index;
}

static bool has_moves(const bough_transcript *game)
{
    bough_item item = {.kind = BOUGH_ITEM_COMMENT};
    for (size_t i = 0; item.kind != BOUGH_ITEM_MOVE && bough_transcript_item(game, i, &item);)
        i++;
    return item.kind == BOUGH_ITEM_MOVE;
}

static void print_game(const bough_transcript *game, bool has_items)
{
    const void *start = bough_shell_start_of(game);
    const char *name;
    bough_page_start(start);
    bough_page_results(start);
    bough_json_flag("hasMoves", has_moves(game));
    bough_json_open("tags", '[');
    for (uint32_t i = 0; (name = bough_transcript_tag_name(game, i)); i++) {
        bough_json_open(NULL, '[');
        bough_json_text(NULL, name);
        bough_json_text(NULL, bough_transcript_tag(game, name));
        bough_json_close(']');
    }
    bough_json_close(']');
    bough_json_open("items", '[');
    if (has_items)
        print_variation(game, 0, start);
    bough_json_close(']');
}

static void print_note(void *user, const char *note)
{
    (void)user;
    bough_json_open(NULL, '{');
    bough_json_text("note", note);
    bough_json_close('}');
}

/* Prints the game of this number, from 1, with its notes. With 0 it lists all, without their moves.
 */
static void print_games(bough_reader *reader, uint64_t wanted, int variant, bough_transcript *game)
{
    for (uint64_t number = 1; !wanted || number <= wanted; number++) {
        bough_error error;
        bough_reader_listen(reader, number == wanted ? print_note : NULL, NULL);
        bough_status status = bough_shell_kit.read_game(reader, variant, game, &error);
        if (status == BOUGH_END)
            return;
        if (wanted && number < wanted)
            continue;
        bough_json_open(NULL, '{');
        if (status) {
            bough_json_text("error", error.message);
            bough_json_number("line", error.line);
            bough_json_number("column", error.column);
        } else {
            print_game(game, wanted);
        }
        bough_json_close('}');
    }
}

int bough_page_read(bough_record *position, char **operands)
{
    (void)position;
    if (!bough_shell_kit.read_game)
        return bough_complain("this game has no files");
    bough_reader *reader = NULL;
    bough_transcript *game = NULL;
    bough_error error;
    bough_status status = bough_reader_create(bough_read_file, stdin, NULL, &reader, &error);
    if (!status && !(status = bough_transcript_create(NULL, &game, &error)))
        print_games(reader, strtoull(*operands, NULL, 10),
                    operands[1] && bough_shell_kit.variants
                        ? bough_find_choice(bough_shell_kit.variants, operands[1])
                        : BOUGH_NO_VARIANT,
                    game);
    bough_transcript_destroy(game);
    bough_reader_destroy(reader);
    return status ? bough_complain("%s", error.message) : BOUGH_EXIT_DONE;
}

/* The words come in threes: "tag", a name and a value; or an item's kind, value and text. */
static bough_status add_words(bough_transcript *game, char **words, bough_error *error)
{
    if (strcmp(words[0], "tag") == 0)
        return bough_transcript_set_tag(game, words[1], words[2], error);
    uint32_t kind = 0;
    while (kind <= BOUGH_ITEM_VARIATION_END && strcmp(words[0], kinds[kind]) != 0)
        kind++;
    return bough_transcript_append(game, kind, strtoull(words[1], NULL, 10), words[2], error);
}

int bough_page_write(bough_record *position, char **operands)
{
    if (!bough_shell_kit.write_game)
        return bough_complain("this game has no files");
    bough_transcript *game;
    bough_error error;
    bough_status status = bough_transcript_create(NULL, &game, &error);
    if (!status)
        status = bough_transcript_set_start(game, bough_record_state(position),
                                            bough_shell_kit.game->state_size, &error);
    for (; !status && operands[0] && operands[1] && operands[2]; operands += 3)
        status = add_words(game, operands, &error);
    if (!status)
        status = bough_shell_kit.write_game(game, bough_write_file, stdout, &error);
    bough_transcript_destroy(game);
    return status ? bough_complain("%s", error.message) : BOUGH_EXIT_DONE;
}
