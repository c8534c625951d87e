/* A game's tags and items. All texts lie in one pool, and are referred to by offset. */
#include "base/memory.h"

#include <bough/transcript.h>

typedef struct tag {
    size_t name, value;
} tag;

typedef struct item {
    uint32_t kind, depth;
    uint64_t value; /* for a comment, where its text is */
} item;

struct bough_transcript {
    budget memory;
    buffer start, tags, items, texts;
    size_t start_size, tag_count, item_count, text_size;
    uint32_t depth;
};

bough_status bough_transcript_create(const bough_allocator *allocator,
                                     bough_transcript **transcript, bough_error *error)
{
    if (!transcript)
        return bad_argument(error, "there is no place for the new transcript");
    *transcript = NULL;
    budget memory;
    bough_status status = bough_budget_init(&memory, allocator, 0, error);
    if (status)
        return status;
    *transcript = bough_budget_take(&memory, sizeof **transcript);
    if (!*transcript)
        return out_of_memory(error, "a transcript");
    (*transcript)->memory = memory;
    return BOUGH_OK;
}

void bough_transcript_destroy(bough_transcript *transcript)
{
    if (!transcript)
        return;
    bough_buffer_release(&transcript->memory, &transcript->start);
    bough_buffer_release(&transcript->memory, &transcript->tags);
    bough_buffer_release(&transcript->memory, &transcript->items);
    bough_buffer_release(&transcript->memory, &transcript->texts);
    bough_budget_release(&transcript->memory, transcript);
}

void bough_transcript_clear(bough_transcript *transcript)
{
    transcript->start_size = transcript->tag_count = 0;
    transcript->item_count = transcript->text_size = 0;
    transcript->depth = 0;
}

const bough_allocator *bough_transcript_allocator(const bough_transcript *transcript)
{
    return &transcript->memory.allocator;
}

bough_status bough_transcript_set_start(bough_transcript *transcript, const void *state,
                                        size_t size, bough_error *error)
{
    if (!transcript || !state || size == 0)
        return bad_argument(error, "the transcript or the start state is missing");
    if (!buffer_fit(&transcript->memory, &transcript->start, size))
        return out_of_memory(error, "the start state");
    memmove(transcript->start.data, state, size);
    transcript->start_size = size;
    return BOUGH_OK;
}

const void *bough_transcript_start(const bough_transcript *transcript, size_t size)
{
    return size && size == transcript->start_size ? transcript->start.data : NULL;
}

static bool is_in_pool(const bough_transcript *t, const char *text)
{
    return (uintptr_t)text - (uintptr_t)t->texts.data < t->text_size;
}

/* Texts never change, so one that the transcript gave out is shared. Storing any other may move the
 * pool. */
static bool store_text(bough_transcript *t, const char *text, size_t *offset)
{
    if (is_in_pool(t, text)) {
        *offset = (size_t)(text - (const char *)t->texts.data);
        return true;
    }
    size_t size = strlen(text) + 1;
    if (!buffer_fit(&t->memory, &t->texts, t->text_size + size))
        return false;
    memcpy((char *)t->texts.data + t->text_size, text, size);
    *offset = t->text_size;
    t->text_size += size;
    return true;
}

static bool store_tag(bough_transcript *t, const char *name, const char *value, tag *out)
{
    if (is_in_pool(t, value))
        return store_text(t, value, &out->value) && store_text(t, name, &out->name);
    return store_text(t, name, &out->name) && store_text(t, value, &out->value);
}

static const char *text_at(const bough_transcript *t, size_t offset)
{
    return (const char *)t->texts.data + offset;
}

/* Not strcasecmp, which depends on the locale. */
static bool same_name(const char *a, const char *b)
{
    for (; *a; a++, b++) {
        bool is_letter = (*a | 0x20) >= 'a' && (*a | 0x20) <= 'z';
        if (*a != *b && !(is_letter && (*a ^ *b) == 0x20))
            return false;
    }
    return !*b;
}

static size_t find_transcript_tag(const bough_transcript *t, const char *name)
{
    size_t i = 0;
    while (i < t->tag_count && !same_name(name, text_at(t, ((tag *)t->tags.data)[i].name)))
        i++;
    return i;
}

bough_status bough_transcript_set_tag(bough_transcript *transcript, const char *name,
                                      const char *value, bough_error *error)
{
    if (!transcript || !name || !*name || !value)
        return bad_argument(error, "a tag needs a transcript, a name and a value");
    size_t index = find_transcript_tag(transcript, name);
    if (index == BOUGH_MAX_TAGS)
        return bough_fail(error, BOUGH_ERROR_LIMIT, "a game has at most %d tags", BOUGH_MAX_TAGS);
    tag added;
    if (!buffer_fit(&transcript->memory, &transcript->tags, sizeof added * (index + 1)) ||
        !store_tag(transcript, name, value, &added))
        return out_of_memory(error, "a tag");
    ((tag *)transcript->tags.data)[index] = added;
    transcript->tag_count += index == transcript->tag_count;
    return BOUGH_OK;
}

const char *bough_transcript_tag(const bough_transcript *transcript, const char *name)
{
    size_t index = find_transcript_tag(transcript, name);
    if (index == transcript->tag_count)
        return NULL;
    return text_at(transcript, ((tag *)transcript->tags.data)[index].value);
}

const char *bough_transcript_tag_name(const bough_transcript *transcript, uint32_t index)
{
    if (index >= transcript->tag_count)
        return NULL;
    return text_at(transcript, ((tag *)transcript->tags.data)[index].name);
}

bough_status bough_transcript_append(bough_transcript *transcript, uint32_t kind, uint64_t value,
                                     const char *text, bough_error *error)
{
    if (!transcript)
        return bad_argument(error, "the transcript is NULL");
    if (kind > BOUGH_ITEM_VARIATION_END || (kind == BOUGH_ITEM_COMMENT && !text))
        return bad_argument(error, "the item is of no known kind, or is a comment without text");
    if (kind == BOUGH_ITEM_VARIATION_END && transcript->depth == 0)
        return bough_fail(error, BOUGH_ERROR_INPUT, "a variation ends that never began");
    if (kind == BOUGH_ITEM_VARIATION && transcript->depth == BOUGH_MAX_VARIATION_DEPTH)
        return bough_fail(error, BOUGH_ERROR_LIMIT, "variations nest at most %d deep",
                          BOUGH_MAX_VARIATION_DEPTH);
    size_t offset = 0;
    if (!buffer_fit(&transcript->memory, &transcript->items,
                    sizeof(item) * (transcript->item_count + 1)) ||
        (kind == BOUGH_ITEM_COMMENT && !store_text(transcript, text, &offset)))
        return out_of_memory(error, "the game's moves");
    transcript->depth += kind == BOUGH_ITEM_VARIATION;
    ((item *)transcript->items.data)[transcript->item_count++] =
        (item){kind, transcript->depth, kind == BOUGH_ITEM_COMMENT ? offset : value};
    transcript->depth -= kind == BOUGH_ITEM_VARIATION_END;
    return BOUGH_OK;
}

int bough_transcript_item(const bough_transcript *transcript, size_t index, bough_item *out)
{
    if (index >= transcript->item_count)
        return 0;
    item found = ((const item *)transcript->items.data)[index];
    *out = (bough_item){found.kind, found.depth, found.value, NULL};
    if (found.kind == BOUGH_ITEM_COMMENT) {
        out->text = text_at(transcript, (size_t)found.value);
        out->value = 0;
    }
    return 1;
}
