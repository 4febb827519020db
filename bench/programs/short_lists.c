// Allocation: `size` times, list a number's digits, list the odd ones among them, and drop both.
#include "common.h"

typedef struct {
    int* items;
    int count, capacity;
} List;

static void push(List* list, int item) {
    if (list->count == list->capacity) {
        list->capacity = list->capacity == 0 ? 4 : 2 * list->capacity;
        list->items = checked(realloc(list->items, list->capacity * sizeof item));
    }
    list->items[list->count++] = item;
}

static List digits_of(int number) {
    List digits = {0};
    for (; number > 0; number /= 10) push(&digits, number % 10);
    return digits;
}

static List odd_ones(List list) {
    List odd = {0};
    for (int i = 0; i < list.count; ++i)
        if (list.items[i] % 2 == 1) push(&odd, list.items[i]);
    return odd;
}

int main(int argc, char** argv) {
    int size = read_size(argc, argv);
    int total = 0;
    for (int number = 1; number <= size; ++number) {
        List digits = digits_of(number);
        List odd = odd_ones(digits);
        for (int i = 0; i < odd.count; ++i) total += odd.items[i];
        free(digits.items);
        free(odd.items);
    }
    printf("%d\n", total);
}
