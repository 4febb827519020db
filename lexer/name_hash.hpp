// The hash for names that a script or a data file chooses. With a hash that is the same in every
// process, such names could be chosen to collide, and looking them up would take quadratic time.
// So the order of a table that uses this one differs from run to run, and must never show.
#pragma once

#include <unistd.h>

#include <array>
#include <cstdint>
#include <cstring>
#include <string_view>

namespace sasl::lexer {

class NameHash {
public:
    using is_avalanching = void; // so that Boost's tables do not mix it again

    // `scope` tells apart equal names in one table.
    std::size_t operator()(std::string_view name, std::uint32_t scope = 0) const noexcept {
        std::uint64_t state = mix(secret_[0] ^ name.size() ^ (std::uint64_t{scope} << 32U));
        std::uint64_t word = 0;
        for (; name.size() > sizeof(word); name.remove_prefix(sizeof(word))) {
            std::memcpy(&word, name.data(), sizeof(word));
            state = mix(state ^ word);
        }
        for (const unsigned char byte : name) word = word << 8U | byte;
        return mix(state ^ word);
    }

private:
    using Secret = std::array<std::uint64_t, 2>;

    static const Secret& secret_of_process() {
        static const Secret secret = [] {
            Secret made{0x243F6A8885A308D3, 0x13198A2E03707344}; // if the system has no entropy
            static_cast<void>(getentropy(made.data(), sizeof(made)) == 0);
            return made;
        }();
        return secret;
    }

    [[nodiscard]] std::uint64_t mix(std::uint64_t bits) const {
        const __uint128_t product = __uint128_t{bits} * (secret_[1] | 1U);
        return static_cast<std::uint64_t>(product ^ (product >> 64U));
    }

    Secret secret_ = secret_of_process();
};

} // namespace sasl::lexer
