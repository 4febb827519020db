// What the C programs share: their size, and allocation that cannot fail quietly.
#pragma once

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

static inline int read_size(int argc, char** argv) {
    if (argc != 2) {
        fputs("expected one argument, the size\n", stderr);
        _Exit(2);
    }
    return (int)strtol(argv[1], NULL, 10);
}

static inline void* checked(void* allocation) {
    if (!allocation) abort();
    return allocation;
}
