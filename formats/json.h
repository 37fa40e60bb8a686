#pragma once

#include <string>

#include <nlohmann/json.hpp>

namespace n64opt::formats {

using Json = nlohmann::ordered_json;

/// Names from a model may be in any encoding; bytes that are not UTF-8 become replacement characters.
[[nodiscard]] inline std::string toText(const Json& json) {
    return json.dump(2, ' ', false, Json::error_handler_t::replace) + "\n";
}

}  // namespace n64opt::formats
