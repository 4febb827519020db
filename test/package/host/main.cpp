// Adds two numbers, in native code if this SASL has it.
#include <sasl/sasl.hpp>

#include <cstdio>

int main() try {
    const auto engine = sasl::has_native_engine ? sasl::Engine::native : sasl::Engine::vm;
    std::printf("%g %s\n", sasl::eval<double>("a + b", {{"a", 55}, {"b", 38}}, {.engine = engine}),
                sasl::has_native_engine ? "native" : "vm");
} catch (const sasl::Error& error) {
    std::puts(error.what());
    return 1;
}
