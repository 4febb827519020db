// Vectors in structs: 1,000 particles fall and bounce for `size` steps. Every value is a small
// multiple of 1/512, so that floats here and doubles in Lua give the same result.
#include "common.h"

typedef struct {
    float x, y, z;
} Vector;

typedef struct {
    Vector position;
    Vector velocity;
    int bounces;
} Particle;

static Vector add_scaled(Vector a, Vector b, float scale) {
    return (Vector){a.x + b.x * scale, a.y + b.y * scale, a.z + b.z * scale};
}

static void advance(Particle* particle, Vector gravity, float dt) {
    Vector velocity = add_scaled(particle->velocity, gravity, dt);
    particle->velocity = velocity;
    particle->position = add_scaled(particle->position, velocity, dt);
    if (particle->position.y < 0) {
        particle->position.y = -particle->position.y;
        particle->velocity = (Vector){-velocity.x, -velocity.y, -velocity.z};
        ++particle->bounces;
    }
}

int main(int argc, char** argv) {
    int size = read_size(argc, argv);
    int count = 1000;
    Particle* particles = checked(malloc(count * sizeof *particles));
    for (int i = 0; i < count; ++i) {
        Vector position = {(float)(i % 17), (float)(1 + i % 23), (float)(i % 29)};
        Vector velocity = {(float)(i % 5 - 2), (float)(i % 7), (float)(i % 3 - 1)};
        particles[i] = (Particle){position, velocity, 0};
    }
    for (int frame = 0; frame < size; ++frame)
        for (int i = 0; i < count; ++i) advance(&particles[i], (Vector){0, -8, 0}, 1.0F / 64);
    double sum = 0;
    int bounces = 0;
    for (int i = 0; i < count; ++i) {
        Vector position = particles[i].position;
        sum += position.x + position.y + position.z;
        bounces += particles[i].bounces;
    }
    printf("%.9f %d\n", sum, bounces);
    free(particles);
}
