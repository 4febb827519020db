// The processor's floating-point mode: how it rounds, whether it flushes tiny numbers to zero, and
// which exceptions trap. SASL always works in the standard one, whatever its host has chosen.
#pragma once

#include <cfenv>
#include <cstdint>

namespace sasl::detail {

class FloatMode {
public:
    // Puts the standard mode in force, and gives the one that was. Most often that is the same, and
    // then neither this nor `restore` writes to the processor.
    [[nodiscard]] static FloatMode replace() noexcept {
        FloatMode found;
        found.bits_ = read();
        if (found.bits_ > status_bits) [[unlikely]]
            change(found.bits_, 0);
        return found;
    }
    // Undoes the `replace` that gave this.
    void restore() const noexcept {
        if (bits_ > status_bits) [[unlikely]]
            change(0, bits_);
    }

private:
    // How a mode differs from the standard one. `status_bits` only record past exceptions.
    using Bits = std::uint64_t;

#if defined(__x86_64__)
    // SASL's arithmetic is SSE's, but `long double` and parts of the C library use the x87.
    static constexpr Bits standard = 0x037F'0000'1F80; // the x87's control word, then MXCSR
    static constexpr Bits status_bits = 0x3F;

    static Bits read() noexcept {
        std::uint16_t x87;
        std::uint32_t sse;
        asm volatile("fnstcw %0; stmxcsr %1" : "=m"(x87), "=m"(sse));
        return (Bits{x87} << 32U | sse) ^ standard;
    }
    static void change(Bits from, Bits to) noexcept {
        const auto x87 = static_cast<std::uint16_t>((to ^ standard) >> 32U);
        const auto sse = static_cast<std::uint32_t>(to ^ standard);
        asm volatile("ldmxcsr %0" : : "m"(sse) : "memory");
        // An x87 exception that has happened would trap as soon as it was unmasked.
        if ((from ^ to) >> 32U != 0) asm volatile("fnclex; fldcw %0" : : "m"(x87) : "memory");
    }
#elif defined(__aarch64__)
    static constexpr Bits status_bits = 0;

    static Bits read() noexcept {
        Bits bits;
        asm volatile("mrs %0, fpcr" : "=r"(bits));
        return bits;
    }
    static void change(Bits /*from*/, Bits to) noexcept {
        asm volatile("msr fpcr, %0" : : "r"(to) : "memory");
    }
#else
    // Standard C++ knows only of rounding.
    static constexpr Bits status_bits = 0;

    static Bits read() noexcept { return std::fegetround() ^ FE_TONEAREST; }
    static void change(Bits /*from*/, Bits to) noexcept {
        std::fesetround(static_cast<int>(to ^ FE_TONEAREST));
    }
#endif

    Bits bits_ = 0;
};

// While one lives, this thread and any that it starts are in the standard mode. It is for work that
// calls no host function: a running script's mode is kept by its instance.
class StandardFloats {
public:
    StandardFloats() = default;
    StandardFloats(const StandardFloats&) = delete;
    StandardFloats& operator=(const StandardFloats&) = delete;
    ~StandardFloats() { host_.restore(); }

private:
    FloatMode host_ = FloatMode::replace();
};

} // namespace sasl::detail
