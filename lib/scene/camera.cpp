#include "lib/scene/camera.h"

#include <algorithm>
#include <cmath>

#include <glm/trigonometric.hpp>

#include "lib/base/error.h"

namespace n64opt {

double focalLengthOf(double fieldOfView) {
    return kScreenHeight / 2.0 / std::tan(glm::radians(fieldOfView) / 2);
}

std::array<glm::dvec3, 3> Camera::axes() const {
    const glm::dvec3 back = glm::normalize(eye - target);
    const glm::dvec3 horizontal(back.z, 0, -back.x);
    const glm::dvec3 right = glm::length(horizontal) > 0 ? glm::normalize(horizontal) : glm::dvec3(1, 0, 0);
    return {right, glm::cross(back, right), back};
}

glm::dvec3 Camera::rayThrough(glm::dvec2 pixel) const {
    const auto [right, up, back] = axes();
    return glm::normalize(right * pixel.x - up * pixel.y - back * focalLength());
}

glm::dvec3 Direction::vector() const {
    const double around = glm::radians(yaw);
    const double up = glm::radians(pitch);
    return {std::sin(around) * std::cos(up), std::sin(up), std::cos(around) * std::cos(up)};
}

Camera orbitCamera(const Box& bounds, double pixels, Direction direction) {
    const double distance = bounds.diagonal() * Camera{}.focalLength() / pixels;
    const glm::dvec3 center = bounds.center();
    return freeCamera(bounds, center + direction.vector() * distance, center, kModelFieldOfView);
}

Camera freeCamera(const Box& bounds, glm::dvec3 eye, glm::dvec3 target, double fieldOfView) {
    if (!(glm::distance(eye, target) > 0)) throw Error("the camera's eye and target are the same point");
    // Planes that hugged the model would give it a finer Z buffer than any game does.
    const double distance = glm::distance(eye, glm::dvec3(bounds.center()));
    const double radius = bounds.diagonal() / 2.0;
    const double far = 2 * (distance + radius);
    return {eye, target, fieldOfView, std::max((distance - radius) / 4, far / 1000), far};
}

}  // namespace n64opt
