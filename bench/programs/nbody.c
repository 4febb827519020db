// Floating point on structs: a star and four planets, for `size` steps. Prints the energy before
// and after.
#include "common.h"

#include <math.h>

typedef struct {
    double x, y, z;
    double vx, vy, vz;
    double mass;
} Body;

enum { count = 5 };
static Body bodies[count];

static void place(void) {
    bodies[0].mass = 1;
    for (int i = 1; i < count; ++i) {
        double radius = i * i;
        double speed = 1 / sqrt(radius);
        bodies[i] = (Body){.x = 0.6 * radius,
                           .y = 0.8 * radius,
                           .z = 0.01 * i,
                           .vx = -0.8 * speed,
                           .vy = 0.6 * speed,
                           .vz = 0.02 * speed,
                           .mass = 0.0001 * i};
    }
}

static void advance(double dt) {
    for (int i = 0; i < count; ++i) {
        Body body = bodies[i];
        for (int j = i + 1; j < count; ++j) {
            Body* other = &bodies[j];
            double dx = body.x - other->x, dy = body.y - other->y, dz = body.z - other->z;
            double squared = dx * dx + dy * dy + dz * dz;
            double pull = dt / (squared * sqrt(squared));
            double towards = other->mass * pull, back = body.mass * pull;
            body.vx -= dx * towards;
            body.vy -= dy * towards;
            body.vz -= dz * towards;
            other->vx += dx * back;
            other->vy += dy * back;
            other->vz += dz * back;
        }
        body.x += body.vx * dt;
        body.y += body.vy * dt;
        body.z += body.vz * dt;
        bodies[i] = body;
    }
}

static double energy(void) {
    double total = 0;
    for (int i = 0; i < count; ++i) {
        Body body = bodies[i];
        total += 0.5 * body.mass * (body.vx * body.vx + body.vy * body.vy + body.vz * body.vz);
        for (int j = i + 1; j < count; ++j) {
            const Body* other = &bodies[j];
            double dx = body.x - other->x, dy = body.y - other->y, dz = body.z - other->z;
            total -= body.mass * other->mass / sqrt(dx * dx + dy * dy + dz * dz);
        }
    }
    return total;
}

int main(int argc, char** argv) {
    int size = read_size(argc, argv);
    place();
    printf("%.12f\n", energy());
    for (int i = 0; i < size; ++i) advance(0.01);
    printf("%.12f\n", energy());
}
