// Cameras.
#pragma once

#include <array>
#include <vector>

#include <glm/vec3.hpp>

#include "lib/base/console.h"
#include "lib/scene/bounds.h"

namespace n64opt {

inline constexpr double kModelFieldOfView = 50;

/// A level is seen 90 degrees across, which gives it this focal length in pixels.
inline constexpr int kLevelFocalLength = kScreenWidth / 2;

/// In pixels, for a vertical field of view in degrees.
[[nodiscard]] double focalLengthOf(double fieldOfView);

/// In the model's units, with Y up.
struct Camera {
    glm::dvec3 eye{};
    glm::dvec3 target{};
    double fieldOfView = kModelFieldOfView;  ///< Vertical, in degrees, over 240 pixels.
    double near = 1;
    double far = 1000;

    /// In pixels.
    [[nodiscard]] double focalLength() const { return focalLengthOf(fieldOfView); }
    /// To the right, up, and back towards the viewer.
    [[nodiscard]] std::array<glm::dvec3, 3> axes() const;
    /// Of unit length, through a point so many pixels right of and below the middle of the screen.
    [[nodiscard]] glm::dvec3 rayThrough(glm::dvec2 pixel) const;
};

/// In degrees. The camera is towards (sin yaw cos pitch, sin pitch, cos yaw cos pitch).
struct Direction {
    double yaw = 0;
    double pitch = 0;
    std::size_t pose = 0;  ///< A model that moves is seen in this one of its poses, counted round and round.

    [[nodiscard]] glm::dvec3 vector() const;
};

/// Looks at the centre of a box from as far as makes its diagonal span `pixels`.
[[nodiscard]] Camera orbitCamera(const Box& bounds, double pixels, Direction direction);

/// A camera whose near and far planes take in the whole box.
[[nodiscard]] Camera freeCamera(const Box& bounds, glm::dvec3 eye, glm::dvec3 target, double fieldOfView);

}  // namespace n64opt
