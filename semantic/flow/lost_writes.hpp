// Finds a change to a struct or array parameter that nothing can see, as the parameter is a copy:
//
//     void hurt(Unit u) { u.hp -= 1; }
#pragma once

#include "semantic/analysis.hpp"

namespace sasl::semantic {

// The function must have no errors.
void check_lost_writes(const Analysis& analysis, const Overload& function);

} // namespace sasl::semantic
