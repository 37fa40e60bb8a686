#include "lib/passes/texture/split_textures.h"

#include <algorithm>
#include <cmath>
#include <map>

#include <fmt/core.h>

#include "lib/image/edit.h"
#include "lib/passes/texture/image_users.h"
#include "lib/scene/cut_edges.h"
#include "lib/scene/geometry.h"

namespace n64opt::passes {
namespace {

constexpr int kBytesPerLoad = kTmemBytes;
/// An image whose piece is this many pixels across fits as it is, border and all, in any format with a
/// palette.
constexpr int kSmallestPiece = 40;
constexpr float kMostRepeats = 4;

/// A grid of pieces over the part of an image that is used.
struct Pieces {
    UvBox used;
    glm::ivec2 count{1};

    [[nodiscard]] glm::vec2 inPieces(glm::vec2 uv) const {
        return (uv - used.low) / glm::max(used.size(), 1e-9F) * glm::vec2(count);
    }
};

Pieces piecesFor(const UvBox& used, glm::vec2 pixels, int loads) {
    Pieces pieces{used};
    for (;;) {
        const glm::vec2 each = pixels / glm::vec2(pieces.count);
        glm::ivec2 more = pieces.count;
        ++more[each.x >= each.y ? 0 : 1];
        if (more.x * more.y > loads || std::max(each.x, each.y) <= kSmallestPiece) return pieces;
        pieces.count = more;
    }
}

/// One line at a time, since cutting along it is what makes the edges that the next one crosses.
void cutAlongPieces(Mesh& mesh, const std::vector<std::uint32_t>& materials, const Pieces& pieces) {
    constexpr float kOnTheLine = 2e-3F;
    for (int axis = 0; axis < 2; ++axis) {
        for (int line = 1; line < pieces.count[axis]; ++line) {
            const EdgeCutter cutter = [&](const Face& face, const Corner& from,
                                          const Corner& to) -> std::optional<float> {
                const float a = pieces.inPieces(from.uv)[axis] - static_cast<float>(line);
                const float b = pieces.inPieces(to.uv)[axis] - static_cast<float>(line);
                const bool crosses = std::min(a, b) < -kOnTheLine && std::max(a, b) > kOnTheLine;
                return crosses && std::ranges::count(materials, face.material) != 0
                           ? std::optional(a / (a - b))
                           : std::nullopt;
            };
            // Faces either side of a seam may each want their edge cut, in different places.
            while (cutEdges(mesh.faces, cutter)) continue;
        }
    }
}

void moveOntoPieces(Mesh& mesh, const std::vector<std::uint32_t>& materials, const Pieces& pieces) {
    const Material shared = mesh.materials[materials[0]];
    const Image& whole = shared.image->image;
    const glm::vec2 size(whole.width, whole.height);
    const glm::vec2 each = pieces.used.size() * size / glm::vec2(pieces.count);
    const glm::vec2 border = glm::ceil(each / 64.0F);
    const glm::ivec2 pixels = glm::ceil(each + 2.0F * border + 1.0F);
    std::map<std::pair<int, int>, std::shared_ptr<const SourceImage>> images;
    std::map<std::tuple<std::uint32_t, int, int>, std::uint32_t> made;
    for (Face& face : mesh.faces) {
        if (std::ranges::count(materials, face.material) == 0) continue;
        const glm::ivec2 piece = glm::clamp(glm::ivec2(pieces.inPieces(uvBoundsOf(face).center())),
                                            glm::ivec2(0), pieces.count - 1);
        const glm::ivec2 first = glm::floor(pieces.used.low * size + glm::vec2(piece) * each - border);
        std::shared_ptr<const SourceImage>& image = images[{piece.x, piece.y}];
        if (!image) {
            image = std::make_shared<SourceImage>(SourceImage{
                fmt::format("{} ({}, {})", shared.image->name, piece.x, piece.y),
                cropped(whole, first.x, first.y, pixels.x, pixels.y, shared.wraps), shared.image->format});
        }
        const auto [entry, added] =
            made.try_emplace({face.material, piece.x, piece.y}, mesh.materials.size());
        if (added) {
            mesh.materials.push_back(mesh.materials[face.material]);
            Material& material = mesh.materials.back();
            material.image = image;
            material.texture.reset();
            material.wraps = {Wrap::Clamp, Wrap::Clamp};
        }
        face.material = entry->second;
        for (Corner& corner : face.corners)
            corner.uv = (corner.uv * size - glm::vec2(first)) / glm::vec2(pixels);
    }
}

}  // namespace

bool splitTextures(Mesh& mesh, const SplitOptions& options, Diagnostics& diagnostics) {
    const int loads = options.bytesPerImage / kBytesPerLoad;
    bool changed = false;
    for (const ImageUsers& users : usersOfImages(mesh)) {
        const Material& material = mesh.materials[users.materials[0]];
        const Image& image = material.image->image;
        const bool shrunk =
            material.texture->width() < image.width || material.texture->height() < image.height;
        if (loads < 2 || !shrunk || material.image->swapped) continue;
        const glm::vec2 repeats = glm::max(users.uvBounds.size(), 1.0F);
        if (repeats.x * repeats.y > std::min(kMostRepeats, static_cast<float>(loads) / 2)) {
            diagnostics.warn(
                fmt::format("texture \"{}\" is tiled, so it stays in one load", material.image->name));
            continue;
        }
        const Pieces pieces =
            piecesFor(users.uvBounds, users.uvBounds.size() * glm::vec2(image.width, image.height), loads);
        if (pieces.count == glm::ivec2(1)) continue;
        cutAlongPieces(mesh, users.materials, pieces);
        moveOntoPieces(mesh, users.materials, pieces);
        changed = true;
    }
    return changed;
}

}  // namespace n64opt::passes
