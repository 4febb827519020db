// What the tests of the C++ interface share.
#pragma once

#include "test/support/scripts.hpp"

#include <boost/test/unit_test.hpp>

// A test case that runs once on each engine, and is given the `options` that choose it.
#define SASL_ENGINE_TEST(name)                                                                     \
    static void name##_with(const sasl::Options& options);                                         \
    BOOST_AUTO_TEST_CASE(name) {                                                                   \
        sasl::test::on_each_engine(name##_with);                                                   \
    }                                                                                              \
    static void name##_with(const sasl::Options& options)

namespace sasl::test {

using Cause = RuntimeError::Cause;

inline void on_each_engine(void (*test)(const Options&)) {
    for (const Engine engine : engines()) {
        BOOST_TEST_INFO_SCOPE("engine " << name_of(engine));
        test({.engine = engine});
    }
}

template <class Thrown>
Thrown thrown_by(const std::function<void()>& work) {
    try {
        work();
    } catch (const Thrown& thrown) {
        return thrown;
    }
    throw std::logic_error("nothing was thrown");
}

template <class Thrown>
std::string message_of(const std::function<void()>& work) {
    return thrown_by<Thrown>(work).diagnostics().front().message;
}

inline Cause cause_of(const std::function<void()>& work) {
    return thrown_by<RuntimeError>(work).cause();
}

inline std::string repeat(std::string_view text, std::size_t times) {
    std::string all;
    while (times-- > 0) all += text;
    return all;
}

} // namespace sasl::test
