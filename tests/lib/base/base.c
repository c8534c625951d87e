/* Errors, sized structs, random numbers and the text reader. */
#include "support/testing.h"

START_TEST(messages_are_safe_to_print)
{
    FAILS(bough_fail(&error, BOUGH_ERROR_INPUT, "%s", "é\033[2J\n\xff\xc2\x9b."), BOUGH_ERROR_INPUT,
          "é?[2J????.");
    bough_error_locate(&error, 3, 4);
    ck_assert(error.line == 3 && error.column == 4 &&
              strncmp(error.message, "line 3, column 4: é", 20) == 0);
}

START_TEST(structs_of_other_versions_meet)
{
    uint32_t ours[4];
    uint32_t older[3] = {12, 7, 0};
    uint32_t newer[6] = {24, 1, 2, 3, 0, 0};
    OK(bough_struct_read(ours, sizeof ours, older, "thing", &error));
    ck_assert(ours[1] == 7 && ours[2] == 0 && ours[3] == 0);
    OK(bough_struct_read(ours, sizeof ours, newer, "thing", &error));
    uint32_t received[3] = {8, 0, 99};
    bough_struct_write(received, ours, sizeof ours);
    ck_assert(received[0] == 8 && received[1] == 1 && received[2] == 99);
    newer[5] = 1;
    FAILS(bough_struct_read(ours, sizeof ours, newer, "thing", &error), BOUGH_ERROR_ARGUMENT,
          "does not know");
    older[0] = sizeof(void *);
    FAILS(bough_struct_read(ours, sizeof ours, older, "thing", &error), BOUGH_ERROR_ARGUMENT,
          "thing.size");
}

START_TEST(random_numbers_are_even)
{
    int counts[10] = {0};
    uint64_t seed = 0;
    for (int i = 0; i < 100000; i++)
        counts[bough_random_below(&seed, 10)]++;
    for (int i = 0; i < 10; i++)
        ck_assert_int_lt(abs(counts[i] - 10000), 400);
}

typedef struct bytes {
    const char *data;
    size_t size;
} bytes;

#define BYTES(literal)               \
    {                                \
        literal, sizeof(literal) - 1 \
    }

static const bytes saved_forms[] = {
    BYTES("aé\n\n€z\n"),
    BYTES("aé\r\n\r\n€z"),
    BYTES("aé\r\r€z\r"),
    BYTES("\xef\xbb\xbf"
          "aé\n\n€z"),
    BYTES("a\xe9\n\n\x80z"),
    BYTES("\xff\xfe"
          "a\0\xe9\0\r\0\n\0\n\0\xac\x20z\0"),
    BYTES("\xfe\xff\0a\0\xe9\0\n\0\n\x20\xac\0z"),
    BYTES("a\0\xe9\0\n\0\n\0\xac\x20z\0"),
};

static int64_t read_one_byte(void *user, char *out, size_t capacity)
{
    bytes *b = user;
    if (b->size == 0)
        return 0;
    *out = *b->data++;
    b->size--;
    return 1;
}

START_TEST(every_saved_form_reads_alike)
{
    bytes source = saved_forms[_i];
    bough_reader *reader;
    const char *line;
    OK(bough_reader_create(read_one_byte, &source, NULL, &reader, &error));
    for (int i = 0; i < 3; i++) {
        OK(bough_reader_line(reader, &line, &error));
        ck_assert_str_eq(line, ((const char *[]){"aé", "", "€z"})[i]);
    }
    ck_assert_int_eq(bough_reader_line(reader, &line, &error), BOUGH_END);
    ck_assert_int_eq(bough_reader_line_number(reader), 3);
    bough_reader_destroy(reader);
}

static int64_t read_for_ever(void *user, char *out, size_t capacity)
{
    memset(out, 'x', capacity);
    return user ? -1 : (int64_t)capacity;
}

START_TEST(an_endless_line_or_a_failure_ends_the_input)
{
    bough_reader *reader;
    const char *line;
    OK(bough_reader_create(read_for_ever, _i ? &reader : NULL, NULL, &reader, &error));
    FAILS(bough_reader_line(reader, &line, &error), _i ? BOUGH_ERROR_SYSTEM : BOUGH_ERROR_LIMIT,
          _i ? "could not be read" : "line 1");
    ck_assert_int_eq(bough_reader_line(reader, &line, &error), BOUGH_END);
    bough_reader_destroy(reader);
}

void add_tests(TCase *tests)
{
    tcase_add_test(tests, messages_are_safe_to_print);
    tcase_add_test(tests, structs_of_other_versions_meet);
    tcase_add_test(tests, random_numbers_are_even);
    tcase_add_loop_test(tests, every_saved_form_reads_alike, 0, COUNT_OF(saved_forms));
    tcase_add_loop_test(tests, an_endless_line_or_a_failure_ends_the_input, 0, 2);
}
