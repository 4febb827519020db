/* Uses two libraries that `sasl build` made. It is compiled both as C and as C++. */
#include "counter.h"
#include "game.h"

#include <fenv.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define CHECK(condition) check(condition, #condition)

static int failures;

static void check(bool holds, const char* text) {
    if (holds) return;
    fprintf(stderr, "failed: %s\n", text);
    ++failures;
}

static void pass_values(game_instance* game) {
    const int32_t scores[] = {7};
    game_Player player = {true, {"Ada", 3}, {1, 2, 3}, {scores, 1}, {{{"", 0}, {"key", 3}}}, 5};
    int32_t calls = 0;
    for (int round = 0; round < 3; ++round)
        CHECK(game_promote(game, &player, &calls, &player) == 0);
    CHECK(calls == 3 && player.new_ && player.at.x == 3 && player.SIZE_MAX_ == 5);
    CHECK(strcmp(player.name.data, "Sir Sir Sir Ada") == 0);
    CHECK(strcmp(player.hands.items[1].data, "key") == 0);
    CHECK(player.scores.size == 4 && player.scores.data[3] == 21);

    const game_string text = {"abcd", 4};
    game_string_list halves;
    CHECK(game_halves(game, text, &halves) == 0 && strcmp(halves.data[1].data, "cd") == 0);

    const game_float2x2 quarter = {{{0, -1}, {1, 0}}};
    game_float2 vector = {1, 2};
    CHECK(game_turn(game, quarter, vector, &vector) == 0 && vector.x == -2 && vector.y == 1);
    double half = 0;
    CHECK(game_share_2(game, 3, &half) == 0 && half == 1.5);
}

static void round_upward(counter_instance* counter) {
    double third = 0;
    fesetround(FE_UPWARD);
    CHECK(counter_third(counter, 1, &third) == 0 && fegetround() == FE_UPWARD);
    fesetround(FE_TONEAREST);
    CHECK(third == 0.3333333333333333);
}

static void call_while_exiting(void) {
    counter_instance* counter = counter_instance_new();
    int32_t number = 0;
    if (counter_share(counter, 1, &number) != 0 || number != 3) abort();
    counter_instance_free(counter);
}

int main(void) {
    atexit(call_while_exiting);
    game_instance* game = game_instance_new();
    counter_instance* first = counter_instance_new();
    counter_instance* second = counter_instance_new();
    int32_t number = 0;

    CHECK(game_share(game, 6, 2, &number) == 2);
    CHECK(strstr(game_instance_error(game), "the input 'bonus' has no value") != NULL);
    CHECK(game_instance_set_bonus(game, 21) == 0);
    CHECK(game_instance_run(game, &number) == 0 && number == 42);
    CHECK(game_share(game, 6, 0, &number) == 3);
    CHECK(strstr(game_instance_error(game), "game.sasl:17:48: error: division by zero") != NULL);
    pass_values(game);

    CHECK(counter_share(first, 2, &number) == 3);
    CHECK(counter_share(first, 1, NULL) == 0);
    CHECK(counter_share(first, 1, &number) == 0 && number == 4);
    CHECK(counter_share(second, 1, &number) == 0 && number == 3);
    round_upward(second);

    game_instance_free(game);
    counter_instance_free(first);
    counter_instance_free(second);
    return failures != 0;
}
