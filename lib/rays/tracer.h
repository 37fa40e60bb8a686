#pragma once

#include <functional>
#include <limits>
#include <memory>
#include <optional>

#include "lib/scene/scene.h"

struct RTCSceneTy;

namespace n64opt::rays {

struct Hit {
    const Face* face;
    glm::vec3 weights;  ///< Of its corners.
    float distance;
    bool front;  ///< The ray met its front.
};

/// Finds where rays meet a mesh's faces, from either side and whatever their materials. The mesh must outlive
/// it. Safe to use from several threads at once, and gives the same answers on any processor.
class Tracer {
public:
    explicit Tracer(const Mesh& mesh);

    [[nodiscard]] const Mesh& mesh() const { return mesh_; }
    [[nodiscard]] float diagonal() const { return diagonal_; }
    /// Far enough from a surface that a ray from there does not meet it.
    [[nodiscard]] float clearance() const { return clearance_; }

    /// `direction` has unit length.
    [[nodiscard]] std::optional<Hit> nearest(glm::vec3 origin, glm::vec3 direction, float from = 0,
                                             float to = std::numeric_limits<float>::infinity()) const;

    /// The nearest hit that `accept` takes. It is offered all nearer ones, those that coincide too, and some
    /// farther, in no order.
    [[nodiscard]] std::optional<Hit> nearestOf(glm::vec3 origin, glm::vec3 direction,
                                               const std::function<bool(const Hit&)>& accept,
                                               float to = std::numeric_limits<float>::infinity()) const;

    /// The same, but hits are offered in order, and only one of those that coincide.
    template <class Accept>
    [[nodiscard]] std::optional<Hit> first(glm::vec3 origin, glm::vec3 direction, float to,
                                           Accept accept) const {
        std::optional<Hit> hit = nearest(origin, direction, 0, to);
        while (hit && !accept(*hit))
            hit = nearest(origin, direction, hit->distance * 1.000001F + clearance_ / 16, to);
        return hit;
    }

    /// Whether any face lies between two points.
    [[nodiscard]] bool separates(glm::vec3 a, glm::vec3 b) const;

    /// Whether an opaque face that the console would draw hides `point` from `eye`.
    [[nodiscard]] bool hides(glm::vec3 eye, glm::vec3 point) const;

    /// What the surface shows there before it is lit.
    [[nodiscard]] glm::vec4 colorAt(const Hit& hit) const;

private:
    const Mesh& mesh_;
    float diagonal_;
    float clearance_;
    std::unique_ptr<RTCSceneTy, void (*)(RTCSceneTy*)> scene_;
};

/// The `index`th of a sequence of directions around `normal`, denser near it as light on a surface is.
[[nodiscard]] glm::vec3 directionAround(glm::vec3 normal, unsigned index);

}  // namespace n64opt::rays
