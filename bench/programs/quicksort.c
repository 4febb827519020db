// Unpredictable branches: quicksort of `size` pseudo-random integers. Prints a hash of the result.
#include "common.h"

static void quicksort(int* items, int low, int high) {
    while (low < high) {
        int pivot = items[low];
        int i = low, j = high;
        while (i <= j) {
            while (items[i] < pivot) ++i;
            while (items[j] > pivot) --j;
            if (i <= j) {
                int item = items[i];
                items[i] = items[j];
                items[j] = item;
                ++i;
                --j;
            }
        }
        quicksort(items, low, j);
        low = i;
    }
}

int main(int argc, char** argv) {
    int size = read_size(argc, argv);
    int* items = checked(malloc(size * sizeof *items));
    int64_t random = 1;
    for (int i = 0; i < size; ++i) {
        random = random * 48271 % 2147483647;
        items[i] = (int)random;
    }
    quicksort(items, 0, size - 1);
    int64_t hash = 0;
    for (int i = 0; i < size; ++i) hash = (hash * 31 + items[i]) % 1000000007;
    printf("%d\n", (int)hash);
    free(items);
}
