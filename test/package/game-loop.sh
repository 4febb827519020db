# shellcheck shell=sh source=test/package/common.sh
# The game loop example takes up an edited script, and outlasts a broken one.
. "$SOURCE/test/package/common.sh"

cp "$SOURCE/examples/game_loop/ball.sasl" .
example-game-loop ball.sasl >log 2>&1 &
game=$!
trap 'kill $game; rm -rf "$work"' EXIT

# await TEXT: waits for a line with this text, after the one that was last waited for.
line=0
await() {
    for _ in $(seq 600); do
        found=$(tail -n +$((line + 1)) log | grep -n -m 1 -F "$1" | cut -d: -f1)
        [ -z "$found" ] || { line=$((line + found)) && return; }
        sleep 0.1
    done
    fail "the game never printed '$1', but: $(tail log)"
}

edit() {
    echo "$1" >edited && mv edited ball.sasl
}

await bounce
edit 'void update(inout Ball ball, float seconds) { print("second"); }'
await second
edit 'void update(inout Ball ball, float seconds) { oops }'
await error:
await second
edit 'void update(inout Ball ball) {}'
await 'has no function'
await second
edit 'void update(inout Ball ball, float seconds) { while (true) {} }'
await 'step limit'
await second
edit 'void update(inout Ball ball, float seconds) { print("third"); }'
await third
