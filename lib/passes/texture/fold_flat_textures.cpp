#include "lib/passes/texture/fold_flat_textures.h"

#include <algorithm>
#include <map>

#include "lib/passes/texture/image_users.h"
#include "lib/scene/geometry.h"
#include "lib/scene/indexing.h"
#include "lib/scene/sampling.h"

namespace n64opt::passes {
namespace {

/// Of 255: half a step of the frame buffer, which is what rounding a texture to RGBA16 loses.
constexpr float kTolerance = 4;
/// Colours this close become one, so that the primitive colour changes less often.
constexpr float kSameColor = 2;
constexpr float kMostSamples = 20000;

using CornerColors = std::array<glm::vec4, 3>;

float largest(glm::vec4 v) {
    return std::max({std::abs(v.r), std::abs(v.g), std::abs(v.b), std::abs(v.a)});
}

glm::vec4 texelAt(const Material& material, glm::vec2 uv) {
    glm::vec4 color = sampleImage(material.image->image, uv, material.wraps, material.nearest);
    if (material.layer == Layer::Opaque) color.a = 255;
    if (material.layer == Layer::Cutout)
        return color.a >= material.cutoff * 255 ? glm::vec4(glm::vec3(color), 255) : glm::vec4(0);
    return color;
}

bool hasOneColor(const Face& face) {
    return face.corners[0].color == face.corners[1].color && face.corners[0].color == face.corners[2].color;
}

/// The colours that the corners need, if the texture can be left out.
std::optional<CornerColors> foldedColors(const Face& face, const Material& material, bool imageIsFlat) {
    const auto uvAt = [&](glm::vec3 w) {
        return face.corners[0].uv * w.x + face.corners[1].uv * w.y + face.corners[2].uv * w.z;
    };
    const glm::vec2 extent =
        uvBoundsOf(face).size() * glm::vec2(material.image->image.width, material.image->image.height);
    const auto count =
        imageIsFlat
            ? 0U
            : static_cast<unsigned>(std::min(extent.x * extent.y / 2 + extent.x + extent.y, kMostSamples));
    const auto matches = [&](const CornerColors& colors) {
        // The corners, and then points all over the face.
        for (unsigned i = 0; i < count + 3; ++i) {
            const glm::vec3 w = i < 3 ? glm::vec3(i == 0, i == 1, i == 2) * 0.94F + 0.02F : spreadPoint(i);
            if (largest(texelAt(material, uvAt(w)) - (colors[0] * w.x + colors[1] * w.y + colors[2] * w.z)) >
                kTolerance)
                return false;
        }
        return true;
    };
    CornerColors colors;
    colors.fill(texelAt(material, uvAt(glm::vec3(1.0F / 3))));
    // Gradients first, since neighbours then agree at the corners that they share.
    if (material.shading == Shading::Unlit && hasOneColor(face)) {
        const CornerColors gradient{texelAt(material, face.corners[0].uv),
                                    texelAt(material, face.corners[1].uv),
                                    texelAt(material, face.corners[2].uv)};
        if (matches(gradient)) return gradient;
    }
    return matches(colors) ? std::optional(colors) : std::nullopt;
}

void keepWholeIslands(const ImageUsers& users, std::vector<std::optional<CornerColors>>& folded) {
    const Groups islands = islandsOf(users);
    for (std::size_t i = 0; i < islands.size(); ++i) {
        if (std::ranges::all_of(islands[i], [&](std::uint32_t face) { return folded[face].has_value(); }))
            continue;
        for (const std::uint32_t face : islands[i]) folded[face].reset();
    }
}

/// Gives the first of each set of close colours.
class ColorMerger {
public:
    glm::vec4 operator()(glm::vec4 color) {
        const std::uint32_t index = seen_(roundColor(color));
        if (index == merged_.size()) {
            const auto close = std::ranges::find_if(
                distinct_, [&](glm::vec4 other) { return largest(other - color) <= kSameColor; });
            merged_.push_back(close != distinct_.end() ? *close : distinct_.emplace_back(glm::round(color)));
        }
        return merged_[index];
    }

private:
    Numbering<Rgba> seen_;
    std::vector<glm::vec4> merged_;
    std::vector<glm::vec4> distinct_;
};

}  // namespace

bool foldFlatTextures(Mesh& mesh, const FoldOptions& options) {
    std::map<std::pair<std::uint32_t, Layer>, std::uint32_t> untextured;
    ColorMerger merge;
    for (const ImageUsers& users : usersOfImages(mesh)) {
        const SourceImage& source = *mesh.materials[users.materials[0]].image;
        if (source.swapped) continue;
        const bool imageIsFlat = std::ranges::all_of(
            source.image.pixels, [&](Rgba pixel) { return pixel == source.image.pixels[0]; });
        std::vector<std::optional<CornerColors>> folded;
        folded.reserve(users.faces.size());
        for (const Face* face : users.faces)
            folded.push_back(foldedColors(*face, mesh.materials[face->material], imageIsFlat));
        if (options.wholeIslands) keepWholeIslands(users, folded);

        for (std::size_t i = 0; i < folded.size(); ++i) {
            if (!folded[i]) continue;
            Face& face = *users.faces[i];
            Material material = mesh.materials[face.material];
            for (std::size_t k = 0; k < 3; ++k) {
                face.corners[k].color *= (material.lit() ? merge((*folded[i])[k]) : (*folded[i])[k]) / 255.0F;
                face.corners[k].uv = {};
            }
            if (std::ranges::all_of(face.corners, [](const Corner& corner) { return corner.color.a == 1; }) &&
                material.layer == Layer::Cutout)
                material.layer = Layer::Opaque;
            material.image.reset();
            material.texture.reset();
            const auto [entry, added] =
                untextured.try_emplace({face.material, material.layer}, mesh.materials.size());
            if (added) mesh.materials.push_back(std::move(material));
            face.material = entry->second;
        }
    }
    // The faces that keep a texture use less of it now.
    for (const auto& entry : untextured) mesh.materials[entry.first.first].texture.reset();
    return !untextured.empty();
}

}  // namespace n64opt::passes
