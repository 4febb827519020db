// Words from HLSL, GLSL and C that SASL lacks. They are not reserved: these only explain errors.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace sasl::grammar {

// The feature that the word belongs to: "textures or samplers" for `Texture2D`.
std::optional<std::string_view> missing_feature(std::string_view word);

// What to write instead: "float3" for `vec3`.
std::optional<std::string> native_spelling(std::string_view word);

} // namespace sasl::grammar
