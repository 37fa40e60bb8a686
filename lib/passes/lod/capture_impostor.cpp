#include "lib/passes/lod/capture_impostor.h"

#include <algorithm>
#include <cmath>

#include "lib/base/parallel.h"
#include "lib/image/edit.h"
#include "lib/image/palette.h"
#include "lib/passes/mesh/snap_to_grid.h"
#include "lib/scene/camera.h"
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

Shot shoot(const rays::Tracer& full, const Box& bounds, Direction direction, int side) {
    const auto [right, up, back] = Camera{direction.vector(), {}}.axes();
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

        for (const glm::ivec2 texel : solidTexels(pictures[i])) {
            colors.push_back(pictures[i].at(texel.x, texel.y));
            piece.at(texel.x - corners[i].x, texel.y - corners[i].y) = colors.back();
        }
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
        for (Rgba& texel : texture.mips.front().pixels) {
            const Rgba nearest = nearestIn(solid, {texel[0], texel[1], texel[2], 255});
            texel = {nearest[0], nearest[1], nearest[2], texel[3]};
        }
    }
    return corners;
}

struct Pictures {
    std::vector<Image> images;
    std::vector<std::optional<std::uint32_t>> ofView;  ///< None for a view that shows nothing.
};

/// Views that look alike share a picture.
Pictures distinctPictures(std::span<const Shot> shots) {
    Pictures pictures;
    for (const Shot& shot : shots) {
        std::optional<std::uint32_t>& picture = pictures.ofView.emplace_back();
        if (solidTexels(shot.colors).empty()) continue;
        const auto alike = std::ranges::find_if(
            pictures.images, [&](const Image& other) { return isAlike(shot.colors, other); });
        picture = alike - pictures.images.begin();
        if (alike == pictures.images.end()) pictures.images.push_back(shot.colors);
    }
    return pictures;
}

Material materialFor(Texture texture, bool lit) {
    Material material;
    material.name = texture.name;
    material.texture = std::make_shared<Texture>(std::move(texture));
    material.wraps = kClamped;
    material.layer = Layer::Cutout;
    material.shading = lit ? Shading::Lit : Shading::Unlit;
    return material;
}

/// The faces that show one view's picture. `crop` is the part of the picture that its texture holds, in
/// texels.
std::vector<std::array<Corner, 3>> polygonFor(const Shot& shot, const Image& picture, const UvBox& crop,
                                              const Box& bounds, const CaptureOptions& options) {
    const auto side = static_cast<float>(picture.width);
    const float cell = side / std::max(options.cellsAcross, 2.0F);
    const std::vector<glm::vec2> texels = solidTexels(picture);
    const float leastCut = std::sqrt(2 * kPixelsWorthACorner) * static_cast<float>(options.texelsPerPixel);
    const std::vector<Triangle> triangles =
        options.cellsAcross > 0 ? gridOver(texels, cell) : polygonAround(texels, leastCut);

    // A corner lies at the depth of the surface around it, and takes the normal of that nearest to it.
    const auto cornerFor = [&](glm::vec2 point) {
        const glm::vec2 at = (point / side - 0.5F) * bounds.diagonal();
        const float depth = surfaceNear(shot, point, cell).second;
        return Corner{
            .position = bounds.center() + shot.axes[0] * at.x - shot.axes[1] * at.y + shot.axes[2] * depth,
            .normal = surfaceNear(shot, point, cell / 3).first,
            .uv = (point - crop.low) / crop.size()};
    };
    // That scans the whole shot, so it is done once for each point.
    Numbering<glm::vec2> points;
    std::vector<Corner> made;
    std::vector<std::array<Corner, 3>> faces;
    for (const Triangle& triangle : triangles) {
        std::array<Corner, 3>& corners = faces.emplace_back();
        for (std::size_t i = 0; i < 3; ++i) {
            const std::uint32_t point = points(triangle[i]);
            if (point == made.size()) made.push_back(cornerFor(triangle[i]));
            corners[i] = made[point];
        }
    }
    return faces;
}

}  // namespace

std::optional<Impostor> captureImpostor(const rays::Tracer& full, const Box& bounds,
                                        const CaptureOptions& options) {
    // Photograph the mesh from the middle of each view's directions.
    const ViewGrid& grid = options.views;
    const int side = static_cast<int>(std::ceil(options.pixels * options.texelsPerPixel));
    std::vector<Shot> shots(static_cast<std::size_t>(grid.yaws) * grid.rows);
    parallelFor(shots.size(), [&](std::size_t view) {
        const int row = static_cast<int>(view) / grid.yaws;
        const int yaw = static_cast<int>(view) % grid.yaws;
        shots[view] = shoot(full, bounds, {grid.yawAt(yaw), grid.pitchAt(row + 0.5)}, side);
    });

    // Make a texture of each distinct picture.
    const Pictures pictures = distinctPictures(shots);
    if (pictures.images.empty()) return std::nullopt;
    std::vector<Texture> textures;
    const std::vector<glm::ivec2> corners = makeTextures(pictures.images, textures);
    if (textures.front().bytes() > traitsOf(kFormat).tmemBytes()) return std::nullopt;
    const glm::ivec2 size(textures.front().width(), textures.front().height());

    // Give each view a part, which shows its texture.
    Impostor impostor{.mesh = {}, .views = grid, .maxPixels = options.pixels};
    Mesh& mesh = impostor.mesh;
    const bool lit = std::ranges::any_of(full.mesh().materials, &Material::lit);
    for (Texture& texture : textures) mesh.materials.push_back(materialFor(std::move(texture), lit));
    mesh.parts.resize(shots.size());
    for (std::uint32_t view = 0; view < shots.size(); ++view) {
        const std::optional<std::uint32_t> picture = pictures.ofView[view];
        if (!picture) continue;
        const UvBox crop{corners[*picture], corners[*picture] + size};
        for (const std::array<Corner, 3>& face :
             polygonFor(shots[view], pictures.images[*picture], crop, bounds, options))
            mesh.faces.push_back({.corners = face, .material = *picture, .part = view});
    }
    mesh.plan.scheduleVertices = true;
    mesh.grid = chooseGrid(mesh, options.pixels);
    snapToGrid(mesh);
    return impostor;
}

}  // namespace n64opt::passes
