#include "sample_data/generator/shapes.h"

#include <cmath>
#include <numbers>

#include "lib/scene/geometry.h"

namespace n64opt::samples {
namespace {

constexpr float kPi = std::numbers::pi_v<float>;

/// Leaves out a half that has no area, as at the tip of a cone.
void addCorners(Mesh& mesh, const std::array<Corner, 4>& c) {
    for (const std::array<Corner, 3>& corners :
         {std::array{c[0], c[1], c[2]}, std::array{c[0], c[2], c[3]}}) {
        const Face face{corners, static_cast<std::uint32_t>(mesh.materials.size() - 1),
                        static_cast<std::uint32_t>(mesh.parts.size() - 1)};
        if (areaOf(face) > 0) mesh.faces.push_back(face);
    }
}

}  // namespace

Mesh emptyMesh(Material material) {
    Mesh mesh;
    mesh.materials.push_back(std::move(material));
    mesh.parts.emplace_back().name = "model";
    return mesh;
}

std::shared_ptr<SourceImage> paintImage(std::string name, int width, int height,
                                        const std::function<glm::vec4(glm::vec2)>& paint) {
    Image image(width, height);
    for (int y = 0; y < height; ++y) {
        for (int x = 0; x < width; ++x)
            image.at(x, y) = roundColor(paint((glm::vec2(x, y) + 0.5F) / glm::vec2(width, height)) * 255.0F);
    }
    return std::make_shared<SourceImage>(SourceImage{std::move(name), std::move(image), std::nullopt});
}

std::span<Face> addQuad(Mesh& mesh, const std::array<glm::vec3, 4>& corners, const UvBox& uv) {
    const std::size_t first = mesh.faces.size();
    const glm::vec3 normal = glm::normalize(glm::cross(corners[2] - corners[0], corners[3] - corners[1]));
    addCorners(mesh, {{{corners[0], normal, {uv.low.x, uv.high.y}},
                       {corners[1], normal, uv.high},
                       {corners[2], normal, {uv.high.x, uv.low.y}},
                       {corners[3], normal, uv.low}}});
    return std::span(mesh.faces).subspan(first);
}

std::span<Face> addBox(Mesh& mesh, const Box& box, const UvBox& uv) {
    constexpr std::array<std::array<unsigned, 4>, 6> kSides{
        {{4, 5, 7, 6}, {5, 1, 3, 7}, {1, 0, 2, 3}, {0, 4, 6, 2}, {6, 7, 3, 2}, {0, 1, 5, 4}}};
    const std::size_t first = mesh.faces.size();
    for (const auto& [a, b, c, d] : kSides)
        addQuad(mesh, {cornerOf(box, a), cornerOf(box, b), cornerOf(box, c), cornerOf(box, d)}, uv);
    return std::span(mesh.faces).subspan(first);
}

std::span<Face> addLathe(Mesh& mesh, std::span<const glm::vec2> outline, int sides, bool smooth,
                         const UvBox& uv) {
    const std::size_t first = mesh.faces.size();
    const std::size_t last = outline.size() - 1;
    for (std::size_t ring = 0; ring < last; ++ring) {
        const auto cornerAt = [&](std::size_t point, int side) {
            const glm::vec2 along =
                smooth ? outline[std::min(point + 1, last)] - outline[std::max<std::size_t>(point, 1) - 1]
                       : outline[ring + 1] - outline[ring];
            const float angle = 2 * kPi * static_cast<float>(side % sides) / static_cast<float>(sides);
            const auto turned = [&](glm::vec2 v) {
                return glm::vec3(v.x * std::sin(angle), v.y, v.x * std::cos(angle)) + 0.0F;
            };
            const glm::vec2 share(static_cast<float>(side) / static_cast<float>(sides),
                                  1 - static_cast<float>(point) / static_cast<float>(last));
            return Corner{turned(outline[point]), turned(glm::normalize(glm::vec2(along.y, -along.x))),
                          glm::mix(uv.low, uv.high, share)};
        };
        for (int side = 0; side < sides; ++side) {
            addCorners(mesh, {cornerAt(ring, side), cornerAt(ring, side + 1), cornerAt(ring + 1, side + 1),
                              cornerAt(ring + 1, side)});
        }
    }
    return std::span(mesh.faces).subspan(first);
}

std::span<Face> addSphere(Mesh& mesh, float radius, int sides) {
    const int rings = sides / 2;
    std::vector<glm::vec2> outline{{0, -radius}};
    for (int ring = 1; ring < rings; ++ring) {
        const float angle = kPi * static_cast<float>(ring) / static_cast<float>(rings);
        outline.emplace_back(radius * std::sin(angle), -radius * std::cos(angle));
    }
    outline.emplace_back(0, radius);
    return addLathe(mesh, outline, sides, true);
}

void setColor(std::span<Face> faces, glm::vec4 color) {
    for (Face& face : faces) {
        for (Corner& corner : face.corners) corner.color = color;
    }
}

void translate(std::span<Face> faces, glm::vec3 offset) {
    for (Face& face : faces) {
        for (Corner& corner : face.corners) corner.position += offset;
    }
}

}  // namespace n64opt::samples
