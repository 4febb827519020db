// `test-property -- FIRST COUNT` runs other seeds than the usual ones.
#pragma once

#include <boost/test/unit_test.hpp>

#include <cstdint>
#include <string>

namespace sasl::test {

struct Seeds {
    std::uint32_t first = 0;
    std::uint32_t count;
};

inline Seeds seeds(std::uint32_t usual_count) {
    const auto& suite = boost::unit_test::framework::master_test_suite();
    if (suite.argc < 3) return {0, usual_count};
    return {static_cast<std::uint32_t>(std::stoul(suite.argv[1])),
            static_cast<std::uint32_t>(std::stoul(suite.argv[2]))};
}

} // namespace sasl::test
