// Simple shapes and pictures, for the samples and the tests.
#pragma once

#include <functional>
#include <span>
#include <string>

#include "lib/scene/scene.h"

namespace n64opt::samples {

/// A mesh with one part and one material, and no faces yet.
[[nodiscard]] Mesh emptyMesh(Material material = {});

/// `paint` gets the UV of each pixel's centre, and returns channels from 0 to 1.
[[nodiscard]] std::shared_ptr<SourceImage> paintImage(std::string name, int width, int height,
                                                      const std::function<glm::vec4(glm::vec2)>& paint);

/// Each of these returns the faces that it added, which are of the mesh's last material and part.

/// A flat face, counter-clockwise from the bottom left corner of the UV box.
std::span<Face> addQuad(Mesh& mesh, const std::array<glm::vec3, 4>& corners,
                        const UvBox& uv = {{0, 0}, {1, 1}});

/// Each side shows the whole UV box.
std::span<Face> addBox(Mesh& mesh, const Box& box, const UvBox& uv = {{0, 0}, {1, 1}});

/// Turns an outline of (radius, height) points, from the bottom up, around the Y axis. It is smooth around,
/// and along the outline too if `smooth`. U runs around and V down.
std::span<Face> addLathe(Mesh& mesh, std::span<const glm::vec2> outline, int sides, bool smooth,
                         const UvBox& uv = {{0, 0}, {1, 1}});

std::span<Face> addSphere(Mesh& mesh, float radius, int sides);

void setColor(std::span<Face> faces, glm::vec4 color);
void translate(std::span<Face> faces, glm::vec3 offset);

}  // namespace n64opt::samples
