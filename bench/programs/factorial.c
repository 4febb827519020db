// Long arithmetic: the factorial of `size`, in limbs of seven digits. Prints the number of limbs
// and the sum of the digits.
#include "common.h"

enum { base = 10000000 };

// Gives the new count.
static int multiply(int* limbs, int count, int64_t factor) {
    int64_t carry = 0;
    for (int i = 0; i < count; ++i) {
        int64_t product = limbs[i] * factor + carry;
        limbs[i] = (int)(product % base);
        carry = product / base;
    }
    if (carry > 0) limbs[count++] = (int)carry;
    return count;
}

int main(int argc, char** argv) {
    int size = read_size(argc, argv);
    int* limbs = checked(calloc(size + 1, sizeof *limbs));
    limbs[0] = 1;
    int count = 1;
    for (int factor = 2; factor <= size; ++factor) count = multiply(limbs, count, factor);
    int sum = 0;
    for (int i = 0; i < count; ++i)
        for (int limb = limbs[i]; limb > 0; limb /= 10) sum += limb % 10;
    printf("%d %d\n", count, sum);
    free(limbs);
}
