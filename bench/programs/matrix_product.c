// Nested lists: the product of two `size` by `size` matrices, a row at a time. Prints the sum of
// its entries.
#include "common.h"

static double** make_matrix(int n, int period) {
    double** rows = (double**)checked(malloc(n * sizeof *rows));
    for (int i = 0; i < n; ++i) {
        double* row = checked(malloc(n * sizeof *row));
        for (int j = 0; j < n; ++j) row[j] = (i + 2 * j) % period * 0.25;
        rows[i] = row;
    }
    return rows;
}

static void free_matrix(double** rows, int n) {
    for (int i = 0; i < n; ++i) free(rows[i]);
    free((void*)rows);
}

static double** multiply(double* const* left, double* const* right, int n) {
    double** product = (double**)checked(malloc(n * sizeof *product));
    for (int i = 0; i < n; ++i) {
        double* row = checked(calloc(n, sizeof *row));
        for (int k = 0; k < n; ++k) {
            double factor = left[i][k];
            const double* other = right[k];
            for (int j = 0; j < n; ++j) row[j] += factor * other[j];
        }
        product[i] = row;
    }
    return product;
}

int main(int argc, char** argv) {
    int size = read_size(argc, argv);
    double** left = make_matrix(size, 7);
    double** right = make_matrix(size, 11);
    double** product = multiply(left, right, size);
    double sum = 0;
    for (int i = 0; i < size; ++i)
        for (int j = 0; j < size; ++j) sum += product[i][j];
    printf("%.4f\n", sum);
    free_matrix(left, size);
    free_matrix(right, size);
    free_matrix(product, size);
}
