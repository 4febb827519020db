// A game loop that reloads its script whenever the file changes. A broken edit keeps the old one.
//
//     example-game-loop examples/game_loop/ball.sasl
#include <sasl/sasl.hpp>

#include <fstream>
#include <iostream>
#include <sstream>
#include <thread>

// The state of the game is the host's, so it outlasts each version of the script.
struct Ball {
    sasl::float2 position{0, 4};
    sasl::float2 velocity{1, 0};
};

template <>
inline constexpr auto sasl::describe<Ball> = sasl::structure(
    "Ball", sasl::field("position", &Ball::position), sasl::field("velocity", &Ball::velocity));

namespace {

using Update = sasl::Function<void(Ball&, float)>;

constexpr std::chrono::duration<float> frame_time(1.0F / 20);

void draw(float height) {
    const float column = height > 0 ? std::min(height * 16, 78.0F) : 0;
    std::cout << std::string(static_cast<std::size_t>(column), ' ') << "o\n";
}

std::string read_file(const std::string& path) {
    return (std::ostringstream() << std::ifstream(path).rdbuf()).str();
}

Update load(const sasl::Compiler& compiler, const std::string& source, const std::string& path) {
    // With limits, an endless loop costs one frame and not the game.
    const sasl::Instance script(compiler.compile(source, path),
                                {.max_steps = 100'000, .max_memory = 1U << 20U});
    return script.function<void(Ball&, float)>("update"); // which keeps the instance alive
}

} // namespace

int main(int count, char** arguments) {
    if (count != 2 || !std::ifstream(arguments[1])) {
        std::cerr << "usage: " << arguments[0] << " SCRIPT\n";
        return 2;
    }
    const std::string path = arguments[1];
    sasl::Compiler compiler;
    compiler.define<Ball>().define("draw", draw);

    Ball ball;
    std::string source;
    std::optional<Update> update;
    while (std::cout.flush()) {
        try {
            const std::string latest = read_file(path);
            const bool has_changed = std::exchange(source, latest) != latest;
            // A new version takes over only once it has compiled, bound and survived a frame.
            const std::optional<Update> next = has_changed ? load(compiler, source, path) : update;
            if (next) (*next)(ball, frame_time.count());
            update = next;
        } catch (const sasl::Error& error) {
            std::cerr << error.what() << '\n';
        }
        std::this_thread::sleep_for(frame_time);
    }
}
