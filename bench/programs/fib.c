// Calls: the Fibonacci number `size`, by plain recursion.
#include "common.h"

static int fib(int n) {
    if (n < 2) return n;
    return fib(n - 1) + fib(n - 2);
}

int main(int argc, char** argv) {
    printf("%d\n", fib(read_size(argc, argv)));
}
