#pragma once

#include <glm/common.hpp>
#include <glm/exponential.hpp>
#include <glm/gtc/color_space.hpp>
#include <glm/vec4.hpp>
#include <glm/vector_relational.hpp>

namespace n64opt::formats {

/// From linear light to the colours of a display. Alpha stays as it is.
[[nodiscard]] inline glm::vec4 toDisplay(glm::vec4 linear) {
    // White must stay exactly white, since it means that a face has no colour of its own.
    return glm::mix(glm::convertLinearToSRGB(linear, 2.4F), linear, glm::equal(linear, glm::vec4(1)));
}

}  // namespace n64opt::formats
