#pragma once

#include <limits>

#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>

namespace n64opt {

template <class Vector>
struct Bounds {
    Vector low{std::numeric_limits<typename Vector::value_type>::max()};
    Vector high{std::numeric_limits<typename Vector::value_type>::lowest()};

    void add(Vector point) {
        low = glm::min(low, point);
        high = glm::max(high, point);
    }
    void add(const Bounds& other) {
        low = glm::min(low, other.low);
        high = glm::max(high, other.high);
    }
    [[nodiscard]] bool empty() const { return low.x > high.x; }
    [[nodiscard]] Vector size() const { return high - low; }
    [[nodiscard]] Vector center() const { return low + size() / Vector(2); }
    [[nodiscard]] Bounds grown(typename Vector::value_type margin) const {
        return {low - margin, high + margin};
    }
    [[nodiscard]] auto diagonal() const { return glm::length(size()); }
};
using Box = Bounds<glm::vec3>;
using UvBox = Bounds<glm::vec2>;

struct Plane {
    glm::vec3 normal{};  ///< Of unit length, towards the front.
    float distance = 0;

    [[nodiscard]] float heightOf(glm::vec3 point) const { return glm::dot(normal, point) - distance; }
    [[nodiscard]] Plane flipped() const { return {-normal, -distance}; }
};

/// Bit n of `index` picks the high side of axis n.
[[nodiscard]] inline glm::vec3 cornerOf(const Box& box, unsigned index) {
    return glm::mix(box.low, box.high, glm::bvec3(index & 1U, index & 2U, index & 4U));
}

}  // namespace n64opt
