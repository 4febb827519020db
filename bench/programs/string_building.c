// Strings: `size` pages of 1,000 lines such as "pear=1234;". Prints their total length and a hash
// of every 64th byte.
#include "common.h"

#include <string.h>

typedef struct {
    char* bytes;
    size_t length, capacity;
} Text;

static const char* const names[4] = {"apple", "pear", "cherry", "fig"};

static void append(Text* text, const char* bytes, size_t count) {
    if (text->length + count > text->capacity) {
        text->capacity = 2 * (text->length + count);
        text->bytes = checked(realloc(text->bytes, text->capacity));
    }
    memcpy(text->bytes + text->length, bytes, count);
    text->length += count;
}

// With snprintf, most of the time would go to reading the format.
static void append_number(Text* text, unsigned number) {
    char digits[10];
    size_t start = sizeof digits;
    do {
        digits[--start] = (char)('0' + number % 10);
        number /= 10;
    } while (number != 0);
    append(text, digits + start, sizeof digits - start);
}

static Text make_page(int first) {
    Text page = {0};
    for (int i = first; i < first + 1000; ++i) {
        append(&page, names[i % 4], strlen(names[i % 4]));
        append(&page, "=", 1);
        append_number(&page, i);
        append(&page, ";\n", 2);
    }
    return page;
}

int main(int argc, char** argv) {
    int size = read_size(argc, argv);
    int total = 0, hash = 0;
    for (int number = 0; number < size; ++number) {
        Text page = make_page(number * 37);
        total += (int)page.length;
        for (size_t i = 0; i < page.length; i += 64) hash = (hash * 31 + page.bytes[i]) % 1000003;
        free(page.bytes);
    }
    printf("%d %d\n", total, hash);
}
