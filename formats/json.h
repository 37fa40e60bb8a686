#pragma once

#include <cmath>
#include <string>

#include <glm/vec3.hpp>
#include <nlohmann/json.hpp>

namespace n64opt::formats {

using Json = nlohmann::ordered_json;

[[nodiscard]] inline double rounded(double value) {
    return std::round(value * 1e4) / 1e4;
}

[[nodiscard]] inline Json triple(glm::vec3 point) {
    return {point.x, point.y, point.z};
}
[[nodiscard]] inline glm::vec3 pointIn(const Json& json) {
    return {json.at(0).get<float>(), json.at(1).get<float>(), json.at(2).get<float>()};
}

/// Names from a model may be in any encoding; bytes that are not UTF-8 become replacement characters.
[[nodiscard]] inline std::string toText(const Json& json) {
    return json.dump(2, ' ', false, Json::error_handler_t::replace) + "\n";
}
[[nodiscard]] inline std::string toLine(const Json& json) {
    return json.dump(-1, ' ', false, Json::error_handler_t::replace);
}

}  // namespace n64opt::formats
