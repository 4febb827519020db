// Strided stores: the sieve of Eratosthenes, `size` times, each to a limit a little past 100,000.
#include "common.h"

#include <stdbool.h>

static int count_primes(int limit) {
    bool* composite = checked(calloc(limit + 1, sizeof *composite));
    for (int i = 2; i * i <= limit; ++i) {
        if (composite[i]) continue;
        for (int multiple = i * i; multiple <= limit; multiple += i) composite[multiple] = true;
    }
    int count = 0;
    for (int i = 2; i <= limit; ++i)
        if (!composite[i]) ++count;
    free(composite);
    return count;
}

int main(int argc, char** argv) {
    int size = read_size(argc, argv);
    int total = 0;
    for (int pass = 0; pass < size; ++pass) total += count_primes(100000 + pass);
    printf("%d\n", total);
}
