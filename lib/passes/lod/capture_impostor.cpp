#include "lib/passes/lod/capture_impostor.h"

#include <algorithm>
#include <cmath>

#include "lib/base/parallel.h"
#include "lib/scene/camera.h"
#include "lib/passes/mesh/snap_to_grid.h"
#include "lib/image/edit.h"
#include "lib/image/palette.h"
#include "lib/scene/geometry.h"
#include "lib/scene/indexing.h"

namespace n64opt::passes {
namespace {

constexpr int kRaysAcrossTexel = 3;
constexpr int kSolidAlpha = 128;
/// Cutting a corner off costs a vertex and a triangle, which is about what this many pixels cost.
constexpr float kPixelsWorthACorner = 40;
constexpr TextureFormat kFormat = TextureFormat::Ci4;
constexpr Wraps kClamped{Wrap::Clamp, Wrap::Clamp};

/// The model from one direction, on a square as wide as its diagonal.
struct Shot {
    std::array<glm::vec3, 3> axes;
    Image colors;
    /// Sums over each texel's rays: of the normal and the number of hits, and of the depth in front of the
    /// centre.
    std::vector<glm::vec4> normals;
    std::vector<float> depths;
};

Shot shoot(const rays::Tracer& full, const Box& bounds, judge::Direction direction, int side) {
    const auto [right, up, back] = judge::Camera{direction.vector(), {}}.axes();
    Shot shot{{right, up, back}, Image(side, side), {}, {}};
    shot.normals.resize(shot.colors.pixels.size());
    shot.depths.resize(shot.colors.pixels.size());
    const float diagonal = bounds.diagonal();
    const auto shows = [&](const rays::Hit& hit) {
        return (hit.front || hit.face->twoSided) &&
               (full.mesh().materials[hit.face->material].layer == Layer::Opaque ||
                full.colorAt(hit).a > 0.5F);
    };
    for (int texel = 0; texel < side * side; ++texel) {
        glm::vec4 sum{};
        for (int ray = 0; ray < kRaysAcrossTexel * kRaysAcrossTexel; ++ray) {
            const glm::vec2 within =
                (glm::vec2(ray % kRaysAcrossTexel, ray / kRaysAcrossTexel) + 0.5F) / float{kRaysAcrossTexel};
            const glm::vec2 at =
                (glm::vec2(texel % side, texel / side) + within) / static_cast<float>(side) - 0.5F;
            const glm::vec3 from =
                bounds.center() + (shot.axes[0] * at.x - shot.axes[1] * at.y + shot.axes[2]) * diagonal;
            const std::optional<rays::Hit> hit = full.first(from, -shot.axes[2], 2 * diagonal, shows);
            if (!hit) continue;
            sum += glm::vec4(glm::vec3(full.colorAt(*hit)), 1);
            shot.normals[texel] += glm::vec4(cornerAt(*hit->face, hit->weights).normal, 1);
            shot.depths[texel] += diagonal - hit->distance;
        }
        const bool solid = sum.a * 255 >= kSolidAlpha * kRaysAcrossTexel * kRaysAcrossTexel;
        shot.colors.pixels[texel] = solid ? roundColor(sum / sum.a * 255.0F) : Rgba{};
    }
    return shot;
}

std::vector<glm::vec2> solidTexels(const Image& image) {
    std::vector<glm::vec2> centers;
    for (int i = 0; i < image.width * image.height; ++i) {
        if (image.pixels[i][3] != 0) centers.push_back(glm::vec2(i % image.width, i / image.width) + 0.5F);
    }
    return centers;
}

UvBox boxAround(const std::vector<glm::vec2>& texels) {
    UvBox box;
    for (const glm::vec2 texel : texels) box.add(texel);
    return {box.low - 0.75F, box.high + 0.75F};
}

using Triangle = std::array<glm::vec2, 3>;

/// The triangles of a grid over the texels, without the cells that hold none.
std::vector<Triangle> gridOver(const std::vector<glm::vec2>& texels, float cellSize) {
    const UvBox box = boxAround(texels);
    const glm::ivec2 cells = glm::max(glm::round(box.size() / cellSize), 1.0F);
    const auto at = [&](int x, int y) { return box.low + box.size() * glm::vec2(x, y) / glm::vec2(cells); };
    std::vector<Triangle> triangles;
    for (int y = 0; y < cells.y; ++y) {
        for (int x = 0; x < cells.x; ++x) {
            const auto reaches = [&](glm::vec2 texel) {
                return glm::distance(texel, glm::clamp(texel, at(x, y), at(x + 1, y + 1))) < 0.4F;
            };
            if (std::ranges::none_of(texels, reaches)) continue;
            triangles.push_back({at(x, y), at(x, y + 1), at(x + 1, y + 1)});
            triangles.push_back({at(x, y), at(x + 1, y + 1), at(x + 1, y)});
        }
    }
    return triangles;
}

/// A box around the texels, counter-clockwise as seen, with the corners cut off where that pays.
std::vector<Triangle> polygonAround(const std::vector<glm::vec2>& texels, float leastCut) {
    const UvBox box = boxAround(texels);
    const std::array corners{box.low, glm::vec2(box.low.x, box.high.y), box.high,
                             glm::vec2(box.high.x, box.low.y)};
    std::vector<glm::vec2> outline;
    for (std::size_t i = 0; i < 4; ++i) {
        const glm::vec2 backwards = glm::sign(corners[(i + 3) % 4] - corners[i]);
        const glm::vec2 onwards = glm::sign(corners[(i + 1) % 4] - corners[i]);
        float cut = std::min(box.size().x, box.size().y) / 2;
        for (const glm::vec2 texel : texels)
            cut = std::min(cut, glm::dot(texel - corners[i], backwards + onwards) - 1.25F);
        if (cut > leastCut) outline.push_back(corners[i] + backwards * cut);
        outline.push_back(corners[i] + onwards * (cut > leastCut ? cut : 0));
    }
    std::vector<Triangle> fan;
    for (std::size_t i = 2; i < outline.size(); ++i) fan.push_back({outline[0], outline[i - 1], outline[i]});
    return fan;
}

/// The mean normal and depth of the surface within about `radius` texels of a point.
std::pair<glm::vec3, float> surfaceNear(const Shot& shot, glm::vec2 point, float radius) {
    const int side = shot.colors.width;
    glm::vec4 normal{};
    float depth = 0;
    for (int i = 0; i < side * side; ++i) {
        if (shot.normals[i].w == 0) continue;
        const glm::vec2 away = (glm::vec2(i % side, i / side) + 0.5F - point) / radius;
        const float falloff = 1 + glm::dot(away, away);
        normal += shot.normals[i] / (falloff * falloff * falloff);
        depth += shot.depths[i] / (falloff * falloff * falloff);
    }
    return {unitOr(normal, shot.axes[2]), depth / normal.w};
}

/// Whether one picture can stand for the other, as those of a round object can.
bool isAlike(const Image& a, const Image& b) {
    int unlike = 0;
    int solid = 0;
    for (std::size_t i = 0; i < a.pixels.size(); ++i) {
        solid += a.pixels[i][3] != 0 ? 1 : 0;
        unlike += glm::distance(toVector(a.pixels[i]), toVector(b.pixels[i])) > 40 ? 1 : 0;
    }
    return unlike * 25 <= solid;
}

/// Crops the pictures to one size, with a clear border, and gives them one palette. Returns each one's
/// corner.
std::vector<glm::ivec2> makeTextures(const std::vector<Image>& pictures, std::vector<Texture>& textures) {
    std::vector<glm::ivec2> corners;
    glm::ivec2 size(2);
    for (const Image& picture : pictures) {
        UvBox box;
        for (const glm::vec2 texel : solidTexels(picture)) box.add(texel);
        corners.emplace_back(glm::floor(box.low) - 1.0F);
        size = glm::max(size, glm::ivec2(box.size()) + 3);
    }
    std::vector<Rgba> colors;
    for (std::size_t i = 0; i < pictures.size(); ++i) {
        Image piece(size.x, size.y);
        std::ranges::fill(piece.pixels, Rgba{});
        for (const glm::ivec2 texel : solidTexels(pictures[i]))
            colors.push_back(piece.at(texel.x - corners[i].x, texel.y - corners[i].y) =
                                 pictures[i].at(texel.x, texel.y));
        spreadColors(piece, kClamped);
        textures.push_back({"impostor", kFormat, {std::move(piece)}, {}});
    }
    // Each colour is there twice, solid and clear, so that filtering at the outline makes no halo.
    const std::vector<Rgba> solid =
        makePalette(colors, std::vector(colors.size(), 1.0F), traitsOf(kFormat).paletteSize / 2);
    std::vector<Rgba> palette = solid;
    for (const Rgba color : solid) palette.push_back({color[0], color[1], color[2], 0});
    for (Texture& texture : textures) {
        texture.palette = palette;
        for (Rgba& texel : texture.levels.front().pixels) {
            const Rgba nearest = nearestIn(solid, {texel[0], texel[1], texel[2], 255});
            texel = {nearest[0], nearest[1], nearest[2], texel[3]};
        }
    }
    return corners;
}

}  // namespace

std::optional<Impostor> captureImpostor(const rays::Tracer& full, const Box& bounds,
                                        const CaptureOptions& options) {
    const ViewGrid& grid = options.views;
    const int side = static_cast<int>(std::ceil(options.pixels * options.texelsPerPixel));
    std::vector<Shot> shots(static_cast<std::size_t>(grid.yaws) * grid.rows);
    parallelFor(shots.size(), [&](std::size_t view) {
        const int row = static_cast<int>(view) / grid.yaws;
        shots[view] = shoot(full, bounds,
                            {grid.yawAt(static_cast<int>(view) % grid.yaws), grid.pitchAt(row + 0.5)}, side);
    });
    std::vector<Image> pictures;
    std::vector<std::optional<std::uint32_t>> pictureOf;
    for (const Shot& shot : shots) {
        pictureOf.emplace_back();
        if (solidTexels(shot.colors).empty()) continue;
        pictureOf.back() =
            std::ranges::find_if(pictures, [&](const Image& other) { return isAlike(shot.colors, other); }) -
            pictures.begin();
        if (pictureOf.back() == pictures.size()) pictures.push_back(shot.colors);
    }
    if (pictures.empty()) return std::nullopt;
    std::vector<Texture> textures;
    const std::vector<glm::ivec2> corners = makeTextures(pictures, textures);
    if (textures.front().bytes() > traitsOf(kFormat).tmemBytes()) return std::nullopt;
    const glm::vec2 size(textures.front().width(), textures.front().height());

    Impostor impostor{{}, grid, options.pixels};
    Mesh& mesh = impostor.mesh;
    const bool lit = std::ranges::any_of(full.mesh().materials, &Material::lit);
    for (Texture& texture : textures) {
        Material& material = mesh.materials.emplace_back();
        material.name = texture.name;
        material.texture = std::make_shared<Texture>(std::move(texture));
        std::tie(material.wraps, material.layer, material.shading) =
            std::tuple(kClamped, Layer::Cutout, lit ? Shading::Lit : Shading::Unlit);
    }
    mesh.parts.resize(shots.size());
    for (std::uint32_t view = 0; view < shots.size(); ++view) {
        const std::optional<std::uint32_t> picture = pictureOf[view];
        if (!picture) continue;
        const Shot& shot = shots[view];
        const std::vector<glm::vec2> texels = solidTexels(pictures[*picture]);
        const auto perPixel = static_cast<float>(options.texelsPerPixel);
        const float cell = static_cast<float>(side) / std::max(options.cellsAcross, 2.0F);
        const auto cornerFor = [&](glm::vec2 point) {
            const glm::vec2 at = (point / static_cast<float>(side) - 0.5F) * bounds.diagonal();
            const float depth = surfaceNear(shot, point, cell).second;
            return Corner{bounds.center() + shot.axes[0] * at.x - shot.axes[1] * at.y + shot.axes[2] * depth,
                          surfaceNear(shot, point, cell / 3).first,
                          (point - glm::vec2(corners[*picture])) / size};
        };
        Numbering<glm::vec2> points;
        std::vector<Corner> made;
        for (const Triangle& triangle :
             options.cellsAcross > 0 ? gridOver(texels, cell)
                                     : polygonAround(texels, std::sqrt(2 * kPixelsWorthACorner) * perPixel)) {
            Face& face = mesh.faces.emplace_back(Face{{}, *picture, view});
            for (std::size_t i = 0; i < 3; ++i) {
                if (points(triangle[i]) == made.size()) made.push_back(cornerFor(triangle[i]));
                face.corners[i] = made[points(triangle[i])];
            }
        }
    }
    mesh.plan.scheduleVertices = true;
    mesh.grid = chooseGrid(mesh, options.pixels);
    snapToGrid(mesh);
    return impostor;
}

}  // namespace n64opt::passes
