// Small integer arrays: pancake flips over the first `size` orders of 12 cards, visited by Heap's
// algorithm. Prints the total of the flips and the most that one order takes.
#include "common.h"

#include <string.h>

enum { count = 12 };

static int count_flips(const int order[count]) {
    int pile[count];
    memcpy(pile, order, sizeof pile);
    int flips = 0;
    for (int top = pile[0]; top != 0; top = pile[0]) {
        for (int low = 0, high = top; low < high; ++low, --high) {
            int card = pile[low];
            pile[low] = pile[high];
            pile[high] = card;
        }
        ++flips;
    }
    return flips;
}

int main(int argc, char** argv) {
    int size = read_size(argc, argv);
    int order[count] = {0};
    int swaps[count] = {0};
    for (int i = 0; i < count; ++i) order[i] = i;
    int total = 0, most = 0, level = 1, visited = 0;
    while (visited < size && level < count) {
        if (swaps[level] < level) {
            int other = level % 2 == 0 ? 0 : swaps[level];
            int card = order[other];
            order[other] = order[level];
            order[level] = card;
            ++swaps[level];
            level = 1;
            ++visited;
            int flips = count_flips(order);
            total += flips;
            if (flips > most) most = flips;
        } else {
            swaps[level] = 0;
            ++level;
        }
    }
    printf("%d %d\n", total, most);
}
