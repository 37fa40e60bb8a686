#pragma once

#include <string>

#include <glm/vec3.hpp>
#include <nlohmann/json.hpp>

#include "formats/json_fwd.h"

namespace n64opt::formats {

/// To four decimal places.
[[nodiscard]] double rounded(double value);

[[nodiscard]] Json triple(glm::vec3 point);
[[nodiscard]] glm::vec3 pointIn(const Json& json);

/// Names from a model may be in any encoding; bytes that are not UTF-8 become replacement characters.
[[nodiscard]] std::string toText(const Json& json);
[[nodiscard]] std::string toLine(const Json& json);

}  // namespace n64opt::formats
