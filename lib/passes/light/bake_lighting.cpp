#include "lib/passes/light/bake_lighting.h"

#include <algorithm>
#include <cmath>

#include <glm/matrix.hpp>

#include "lib/base/parallel.h"
#include "lib/image/edit.h"
#include "lib/passes/light/corner_light.h"
#include "lib/passes/texture/image_users.h"
#include "lib/scene/cut_edges.h"
#include "lib/scene/geometry.h"
#include "lib/scene/sampling.h"

namespace n64opt::passes {
namespace {

constexpr int kLightmapSide = 128;
/// With more faces than this, their corners hold as much detail as a texture would.
constexpr std::size_t kMostFacesForLightmap = 128;

constexpr float kSamplesInAll = 12000;
/// A face is cut if its light is wrong by this much on average, and it is this large beside the mesh.
constexpr float kWorthCutting = 0.05F;
constexpr float kShortestCut = 1.0F / 16;
constexpr std::size_t kLeastFacesAdded = 256;

// ---- Light in textures ----

/// The point of a face that each pixel of a lightmap lies on. Empty if some pixel is used twice.
std::vector<std::optional<std::pair<const Face*, glm::vec3>>> surfaceUnder(const ImageUsers& users) {
    std::vector<std::optional<std::pair<const Face*, glm::vec3>>> pixels(kLightmapSide * kLightmapSide);
    for (const Face* face : users.faces) {
        const glm::vec2 a = face->corners[0].uv * static_cast<float>(kLightmapSide) - 0.5F;
        const glm::mat2 edges(
            (face->corners[1].uv - face->corners[0].uv) * static_cast<float>(kLightmapSide),
            (face->corners[2].uv - face->corners[0].uv) * static_cast<float>(kLightmapSide));
        if (std::abs(glm::determinant(edges)) < 8) return {};
        const glm::mat2 toWeights = glm::inverse(edges);
        for (int i = 0; i < std::ssize(pixels); ++i) {
            const glm::vec2 w = toWeights * (glm::vec2(i % kLightmapSide, i / kLightmapSide) - a);
            if (std::min({w.x, w.y, 1 - w.x - w.y}) <= 1e-4F) continue;
            if (pixels[i]) return {};
            pixels[i] = {face, {1 - w.x - w.y, w.x, w.y}};
        }
    }
    return pixels;
}

void bakeIntoTextures(Mesh& mesh, const rays::Lighting& lighting, std::vector<Material>& materials) {
    for (const ImageUsers& users : usersOfImages(mesh)) {
        const Material& shared = mesh.materials[users.materials[0]];
        const bool inside = glm::all(glm::greaterThan(users.uvBounds.low, glm::vec2(-0.001F))) &&
                            glm::all(glm::lessThan(users.uvBounds.high, glm::vec2(1.001F)));
        const bool allLit =
            std::ranges::all_of(users.materials, [&](std::uint32_t i) { return mesh.materials[i].lit(); });
        if (!inside || !allLit || users.faces.size() > kMostFacesForLightmap || shared.image->swapped ||
            shared.image->format || shared.nearest)
            continue;
        const auto surface = surfaceUnder(users);
        if (surface.empty()) continue;

        Image light(kLightmapSide, kLightmapSide);
        parallelForChunks(surface.size(), [&](std::size_t i) {
            if (!surface[i]) return;
            if (const auto found =
                    lighting.at(*surface[i]->first, surface[i]->second, static_cast<unsigned>(i)))
                light.pixels[i] = roundColor(glm::vec4(*found, 1) * 255.0F);
        });
        const Wraps clamped{Wrap::Clamp, Wrap::Clamp};
        spreadColors(light, clamped);
        const Image& source = shared.image->image;
        Image image = resized(source, std::max(source.width, kLightmapSide),
                              std::max(source.height, kLightmapSide), shared.wraps);
        for (int i = 0; i < std::ssize(image.pixels); ++i) {
            const glm::vec2 uv =
                (glm::vec2(i % image.width, i / image.width) + 0.5F) / glm::vec2(image.width, image.height);
            image.pixels[i] = roundColor(toVector(image.pixels[i]) *
                                         glm::vec4(glm::vec3(sampleImage(light, uv, clamped)) / 255.0F, 1));
        }
        const auto baked =
            std::make_shared<SourceImage>(SourceImage{shared.image->name, std::move(image), std::nullopt});
        for (const std::uint32_t index : users.materials) {
            materials[index].image = baked;
            materials[index].wraps = clamped;
            materials[index].shading = Shading::Unlit;
        }
    }
}

// ---- Light in corners ----

CornerLight fitLight(const std::vector<Face>& faces, const std::vector<Material>& materials,
                     const rays::Lighting& lighting) {
    float area = 0;
    for (const Face& face : faces) area += areaOf(face);
    const auto sampler = [&](std::size_t i) {
        const unsigned count = materials[faces[i].material].lit()
                                   ? 3 + static_cast<unsigned>(areaOf(faces[i]) / area * kSamplesInAll)
                                   : 0;
        std::vector<CornerLight::Sample> samples;
        for (unsigned k = 0; k < count; ++k) {
            if (const auto light = lighting.at(faces[i], spreadPoint(k), static_cast<unsigned>(i) + k))
                samples.push_back({spreadPoint(k), *light});
        }
        return samples;
    };
    return {faces, sampler, lighting.ambient() / 2.0F, 4};
}

/// Halves the longest edge of the worst faces, up to `most` of them.
bool cutWorstFaces(std::vector<Face>& faces, const CornerLight& light, float shortest, std::size_t most) {
    std::vector<std::pair<float, std::size_t>> worst;
    for (std::size_t i = 0; i < faces.size(); ++i) {
        // A long, thin face has little to show for a cut.
        const bool large = areaOf(faces[i]) > shortest * shortest / 2;
        if (large && light.meanError(i) > kWorthCutting)
            worst.emplace_back(-light.meanError(i) * areaOf(faces[i]), i);
    }
    std::ranges::sort(worst);
    std::vector<bool> chosen(faces.size());
    for (std::size_t i = 0; i < std::min(worst.size(), most); ++i) chosen[worst[i].second] = true;
    return cutEdges(faces, [&](const Face& face, const Corner& from, const Corner& to) {
        return chosen[&face - faces.data()] && glm::distance(from.position, to.position) >= longestEdge(face)
                   ? std::optional(0.5F)
                   : std::nullopt;
    });
}

}  // namespace

void bakeLighting(Mesh& mesh, const rays::LightRig& rig) {
    const Mesh original = mesh;
    const rays::Lighting lighting(original, rig);
    std::vector<Material> materials = mesh.materials;
    bakeIntoTextures(mesh, lighting, materials);

    const std::size_t mostFaces =
        mesh.faces.size() +
        (mesh.faces.size() < kLeastFacesAdded ? kLeastFacesAdded : mesh.faces.size() / 16);
    const float shortest = boundsOf(mesh).diagonal() * kShortestCut;
    for (int round = 0;; ++round) {
        const CornerLight light = fitLight(mesh.faces, materials, lighting);
        const std::size_t cutsLeft = (mostFaces - std::min(mostFaces, mesh.faces.size())) / 2;
        if (round < 12 && cutWorstFaces(mesh.faces, light, shortest, cutsLeft)) continue;
        for (std::size_t i = 0; i < mesh.faces.size(); ++i) {
            if (materials[mesh.faces[i].material].lit()) light.applyTo(mesh.faces[i], i);
        }
        break;
    }
    for (Material& material : materials) material.shading = Shading::Unlit;
    mesh.materials = std::move(materials);
}

}  // namespace n64opt::passes
