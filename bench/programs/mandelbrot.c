// Scalar floating point: how many points of a `size` by `size` grid stay in the Mandelbrot set.
#include "common.h"

#include <stdbool.h>

static bool stays(double real, double imaginary) {
    double x = 0, y = 0;
    for (int i = 0; i < 100; ++i) {
        double xx = x * x, yy = y * y;
        if (xx + yy > 4) return false;
        y = 2 * x * y + imaginary;
        x = xx - yy + real;
    }
    return true;
}

int main(int argc, char** argv) {
    int size = read_size(argc, argv);
    double spacing = 2.5 / size;
    int inside = 0;
    for (int row = 0; row < size; ++row) {
        double imaginary = row * spacing - 1.25;
        for (int column = 0; column < size; ++column)
            if (stays(column * spacing - 2, imaginary)) ++inside;
    }
    printf("%d\n", inside);
}
