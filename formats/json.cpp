#include "formats/json.h"

#include <cmath>

namespace n64opt::formats {

double rounded(double value) {
    return std::round(value * 1e4) / 1e4;
}

Json triple(glm::vec3 point) {
    return {point.x, point.y, point.z};
}

glm::vec3 pointIn(const Json& json) {
    return {json.at(0).get<float>(), json.at(1).get<float>(), json.at(2).get<float>()};
}

std::string toText(const Json& json) {
    return json.dump(2, ' ', false, Json::error_handler_t::replace) + "\n";
}

std::string toLine(const Json& json) {
    return json.dump(-1, ' ', false, Json::error_handler_t::replace);
}

}  // namespace n64opt::formats
