// Reads TOML 1.1 in stages, looking at each character as it comes and never going back.
//
// Read stages.hpp first: it says which tokens may come next. scanner.cpp runs their recognisers,
// which spellings.hpp defines, until one says yes. reader.cpp hands that token to the document, and
// moves to the next stage.
#pragma once

#include "sasl/value.hpp"
#include "source/source.hpp"

namespace sasl::toml {

// Both throw a Mistake. The values keep the source alive, for later messages to quote.
Value::Table read_document(const std::shared_ptr<const source::Source>& source);
// What could follow an `=`.
Value read_value(const std::shared_ptr<const source::Source>& source);

} // namespace sasl::toml
