// A stencil: `size` generations of the game of life, on a square of 200 cells a side with dead
// edges. Prints the sum of the populations.
#include "common.h"

enum { side = 200 };
typedef int Row[side + 2];

static int advance(Row* restrict grid, Row* restrict next) {
    int population = 0;
    for (int y = 1; y <= side; ++y) {
        const int* above = grid[y - 1];
        const int* row = grid[y];
        const int* below = grid[y + 1];
        for (int x = 1; x <= side; ++x) {
            int around = above[x - 1] + above[x] + above[x + 1] + row[x - 1] + row[x + 1]
                         + below[x - 1] + below[x] + below[x + 1];
            int alive = around == 2 ? row[x] : around == 3;
            next[y][x] = alive;
            population += alive;
        }
    }
    return population;
}

int main(int argc, char** argv) {
    int size = read_size(argc, argv);
    static Row grids[2][side + 2];
    int64_t random = 1;
    for (int y = 1; y <= side; ++y) {
        for (int x = 1; x <= side; ++x) {
            random = random * 48271 % 2147483647;
            grids[0][y][x] = random % 3 == 0;
        }
    }
    int total = 0;
    for (int generation = 0; generation < size; ++generation)
        total += advance(grids[generation % 2], grids[1 - generation % 2]);
    printf("%d\n", total);
}
