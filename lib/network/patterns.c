#include "network/patterns.h"

enum {
    LARGEST_WINDOW = 9, /* cells */
    LONGEST_LINE = 5,
    LONGEST_ROW = 3, /* where the cells lie in no grid */
    MOST_FORMS = 16,
    MOST_SQUARE_CODES = 20000,
    MOST_LINE_CODES = 4096,
    MOST_OWN_CODES = 8192
};

/* The cells of a window, in half cells from its middle, so that a symmetry turns one form into
 * another. A square that hangs over an edge has a form of its own. */
typedef struct window_form {
    int size;
    int x[LARGEST_WINDOW], y[LARGEST_WINDOW];
    uint32_t first_code;
} window_form;

/* Goes over all the windows. Without a set it only counts. */
typedef struct pattern_maker {
    const board_layout *board;
    pattern_set *set;
    bool places_digits; /* else it counts those of each place */
    pattern_counts counts;
    int form_count;
    window_form forms[MOST_FORMS];
} pattern_maker;

/* It stops growing past any limit. */
static uint32_t codes_of(const board_layout *b, int cells)
{
    uint32_t codes = 1;
    while (cells-- > 0 && codes <= MOST_SQUARE_CODES)
        codes *= b->kinds;
    return codes;
}

static int find_form_cell(const window_form *f, int x, int y)
{
    for (int i = 0; i < f->size; i++)
        if (f->x[i] == x && f->y[i] == y)
            return i;
    return -1;
}

/* The form that a symmetry turns `f` into, or NULL. `digits` says where each of its cells goes. */
static const window_form *image_of_form(const pattern_maker *m, const window_form *f, int symmetry,
                                        int digits[LARGEST_WINDOW])
{
    for (const window_form *other = m->forms; other < m->forms + m->form_count; other++) {
        bool matches = other->size == f->size;
        for (int i = 0; i < f->size && matches; i++) {
            int x = f->x[i];
            int y = f->y[i];
            apply_symmetry(symmetry, &x, &y);
            matches = (digits[i] = find_form_cell(other, x, y)) >= 0;
        }
        if (matches)
            return other;
    }
    return NULL;
}

static void add_digit(pattern_maker *m, size_t place, uint32_t weight)
{
    m->counts.digits++;
    if (m->set && m->places_digits)
        m->set->digits[--m->set->first_digit[place]] =
            (window_digit){(uint16_t)m->counts.windows, (uint16_t)weight};
    else if (m->set)
        m->set->first_digit[place]++;
}

static void end_window(pattern_maker *m, size_t first_code)
{
    if (m->set)
        m->set->empty_codes[m->counts.windows] = (uint16_t)first_code;
    m->counts.windows++;
}

/* Adds what is on the board of a form whose middle is at a point, in half cells. */
static void add_window(pattern_maker *m, const window_form *whole, int x, int y, bool may_overhang)
{
    const board_layout *b = m->board;
    window_form part = {.first_code = (uint32_t)m->counts.codes};
    for (int i = 0; i < whole->size; i++) {
        part.x[part.size] = whole->x[i];
        part.y[part.size] = whole->y[i];
        part.size += (uint32_t)(x + whole->x[i]) < 2 * b->width &&
                     (uint32_t)(y + whole->y[i]) < 2 * b->height;
    }
    if (part.size < whole->size && !may_overhang)
        return;
    const window_form *form = image_of_form(m, &part, 0, (int[LARGEST_WINDOW]){0});
    if (!form) {
        assert(m->form_count < MOST_FORMS);
        m->forms[m->form_count] = part;
        form = &m->forms[m->form_count++];
        m->counts.codes += codes_of(b, part.size);
    }
    for (int i = 0; i < form->size; i++)
        add_digit(m, place_at(b, (x + form->x[i]) / 2, (y + form->y[i]) / 2), codes_of(b, i));
    end_window(m, form->first_code);
}

/* A parallelogram of `length` cells along a direction, and `breadth` cells along the ranks. */
static void add_windows(pattern_maker *m, int dx, int dy, int length, int breadth)
{
    window_form f = {0};
    for (; f.size < length * breadth; f.size++) {
        int along = 2 * (f.size / breadth) - (length - 1);
        f.x[f.size] = along * dx + 2 * (f.size % breadth) - (breadth - 1);
        f.y[f.size] = along * dy;
    }
    for (int y = f.y[0] & 1; y < 2 * (int)m->board->height; y += 2)
        for (int x = f.x[0] & 1; x < 2 * (int)m->board->width; x += 2)
            add_window(m, &f, x, y, f.size == LARGEST_WINDOW);
}

/* The more kinds of cell there are, the smaller the windows must be. */
static void add_shared_windows(pattern_maker *m)
{
    const board_layout *b = m->board;
    int shorter_side = (int)min_u64(b->width, b->height);
    int line = shorter_side > 1 ? LONGEST_LINE : LONGEST_ROW;
    while (codes_of(b, line) > MOST_LINE_CODES || line > max_int((int)b->width, (int)b->height))
        line--;
    add_windows(m, 0, 0, 1, 1);
    for (int dy = 0; dy <= 1 && line > 1; dy++)
        for (int dx = dy ? -1 : 1; dx <= 1; dx++)
            add_windows(m, dx, dy, line, 1);
    if (shorter_side >= 3 && codes_of(b, 9) <= MOST_SQUARE_CODES) {
        add_windows(m, 0, 1, 3, 3);
    } else if (2 * codes_of(b, 6) <= MOST_SQUARE_CODES) {
        add_windows(m, 0, 1, 2, 3);
        add_windows(m, 0, 1, 3, 2);
    } else if (2 * codes_of(b, 4) <= MOST_SQUARE_CODES) {
        add_windows(m, 0, 1, 2, 2);
    }
}

/* A board that was found in the state has these already, as the state's bytes. */
static void add_own_windows(pattern_maker *m)
{
    const board_layout *b = m->board;
    bool are_wanted = b->source == IN_CELLS && places_of(b) * b->kinds <= MOST_OWN_CODES;
    for (size_t place = 0; are_wanted && place < places_of(b); place++) {
        add_digit(m, place, 1);
        end_window(m, m->counts.codes);
        m->counts.codes += b->kinds;
    }
}

/* An empty window has the first feature, and a code shares that of the lowest of its images. */
static void name_code(pattern_maker *m, size_t code, bool is_empty, size_t lowest_image)
{
    bool is_new = !is_empty && lowest_image == code;
    if (m->set)
        m->set->features[code] = is_empty ? m->set->nothing
                                 : is_new ? (uint16_t)(m->set->nothing + m->counts.features)
                                          : m->set->features[lowest_image];
    m->counts.features += is_new;
}

/* Counts through a form's codes as an odometer does, and through their images beside them. */
static void name_codes_of_form(pattern_maker *m, const window_form *f)
{
    const board_layout *b = m->board;
    uint32_t images[SYMMETRIES], weights[SYMMETRIES][LARGEST_WINDOW];
    uint32_t digits[LARGEST_WINDOW] = {0};
    int count = 0;
    for (int symmetry = 1; symmetry < SYMMETRIES; symmetry++) {
        int goes_to[LARGEST_WINDOW];
        const window_form *image =
            b->symmetries >> symmetry & 1 ? image_of_form(m, f, symmetry, goes_to) : NULL;
        for (int i = 0; image && i < f->size; i++)
            weights[count][i] = codes_of(b, goes_to[i]);
        if (image)
            images[count++] = image->first_code;
    }
    for (uint32_t code = f->first_code, end = code + codes_of(b, f->size); code < end; code++) {
        uint32_t lowest = code;
        for (int k = 0; k < count; k++)
            lowest = images[k] < lowest ? images[k] : lowest;
        name_code(m, code, code == f->first_code, lowest);
        bool carries = true;
        for (int i = 0; carries && i < f->size; i++) {
            carries = ++digits[i] == b->kinds;
            digits[i] *= !carries;
            for (int k = 0; k < count; k++)
                images[k] += weights[k][i] * (carries ? 1 - b->kinds : 1);
        }
    }
}

static pattern_counts make_patterns(const board_layout *b, pattern_set *set, bool places_digits)
{
    pattern_maker m = {
        .board = b, .set = set, .places_digits = places_digits, .counts.features = 1};
    add_shared_windows(&m);
    size_t shared_codes = m.counts.codes;
    add_own_windows(&m);
    for (int i = 0; i < m.form_count; i++)
        name_codes_of_form(&m, &m.forms[i]);
    for (size_t code = shared_codes; code < m.counts.codes; code++)
        name_code(&m, code, (code - shared_codes) % b->kinds == 0, code);
    assert(m.counts.windows <= MOST_WINDOWS && m.counts.features <= MOST_PATTERN_FEATURES);
    return m.counts;
}

pattern_counts bough_count_patterns(const board_layout *b)
{
    return b->source ? make_patterns(b, NULL, false) : (pattern_counts){0};
}

/* The digits are sorted by place, by counting. */
void bough_lay_out_patterns(pattern_set *p, layout *l, const board_layout *b,
                            const pattern_counts *counts, size_t first_feature)
{
    *p = (pattern_set){.bad_value = b->source == IN_CELLS ? b->kinds : 256,
                       .nothing = (uint16_t)first_feature};
    p->features = carve(l, sizeof *p->features * counts->codes);
    p->empty_codes = carve(l, sizeof *p->empty_codes * round_up(counts->windows, CODES_AT_ONCE));
    p->first_digit = carve(l, sizeof *p->first_digit * (places_of(b) + 1));
    p->digits = carve(l, sizeof *p->digits * counts->digits);
    if (!l->block || !b->source)
        return;
    for (uint32_t kind = b->kinds; kind-- > 0;)
        p->kind_of[b->source == IN_CELLS ? kind : b->values[kind]] = (uint8_t)kind;
    make_patterns(b, p, false);
    for (size_t place = 0; place < places_of(b); place++)
        p->first_digit[place + 1] += p->first_digit[place];
    make_patterns(b, p, true);
}

int bough_list_patterns(const pattern_set *p, const board_layout *b, size_t windows,
                        const uint8_t *places, uint16_t *out)
{
    int count = 0;
    memcpy(out, p->empty_codes, sizeof *out * windows);
    for (size_t place = 0, end = places_of(b); place < end; place++) {
        if (places[place] >= p->bad_value)
            return -1;
        if (p->kind_of[places[place]])
            change_codes(p, place, p->kind_of[places[place]], out);
    }
    for (size_t i = 0; i < windows; i++) {
        out[count] = p->features[out[i]];
        count += out[count] != p->nothing;
    }
    return count;
}
