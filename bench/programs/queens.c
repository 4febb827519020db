// Backtracking: counts the ways to set `size` queens on a board, so that none attacks another.
#include "common.h"

#include <stdbool.h>

static bool columns[32], rising[64], falling[64];

static int count_from(int row, int n) {
    if (row == n) return 1;
    int ways = 0;
    for (int column = 0; column < n; ++column) {
        int up = row + column;
        int down = row - column + n;
        if (columns[column] || rising[up] || falling[down]) continue;
        columns[column] = rising[up] = falling[down] = true;
        ways += count_from(row + 1, n);
        columns[column] = rising[up] = falling[down] = false;
    }
    return ways;
}

int main(int argc, char** argv) {
    printf("%d\n", count_from(0, read_size(argc, argv)));
}
