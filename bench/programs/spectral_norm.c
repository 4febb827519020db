// A small function in a hot loop: the spectral norm of a `size` by `size` matrix that is given by
// a formula, by power iteration.
#include "common.h"

#include <math.h>

static double entry(int i, int j) {
    int diagonal = i + j;
    return 1 / (diagonal * (diagonal + 1) * 0.5 + i + 1);
}

static void multiply(const double* source, double* target, int n) {
    for (int i = 0; i < n; ++i) {
        double sum = 0;
        for (int j = 0; j < n; ++j) sum += entry(i, j) * source[j];
        target[i] = sum;
    }
}

static void multiply_transposed(const double* source, double* target, int n) {
    for (int i = 0; i < n; ++i) {
        double sum = 0;
        for (int j = 0; j < n; ++j) sum += entry(j, i) * source[j];
        target[i] = sum;
    }
}

int main(int argc, char** argv) {
    int size = read_size(argc, argv);
    double* u = checked(calloc(size, sizeof *u));
    double* v = checked(calloc(size, sizeof *v));
    double* between = checked(calloc(size, sizeof *between));
    for (int i = 0; i < size; ++i) u[i] = 1;
    for (int pass = 0; pass < 10; ++pass) {
        multiply(u, between, size);
        multiply_transposed(between, v, size);
        multiply(v, between, size);
        multiply_transposed(between, u, size);
    }
    double uv = 0, vv = 0;
    for (int i = 0; i < size; ++i) {
        uv += u[i] * v[i];
        vv += v[i] * v[i];
    }
    printf("%.9f\n", sqrt(uv / vv));
    free(u);
    free(v);
    free(between);
}
