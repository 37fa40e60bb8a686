#include "lib/passes/texture/fit_tex_coords.h"

#include <algorithm>
#include <cmath>

#include <fmt/core.h>

#include "lib/base/error.h"
#include "lib/passes/texture/image_users.h"
#include "lib/scene/cut_edges.h"
#include "lib/scene/geometry.h"

namespace n64opt::passes {
namespace {

/// Short of 1024, since the RDP reaches a little past a triangle's edge.
constexpr float kReachTexels = 1000;
/// Each face may become this many on average, and a mesh of few faces this many in all.
constexpr std::size_t kMostPiecesEach = 8;
constexpr std::size_t kMostPieces = 200'000;

/// In repeats of the texture.
struct AxisLimits {
    float reach;
    float period;  ///< Zero when clamped.

    AxisLimits(const Material& material, int axis)
        : reach(kReachTexels /
                static_cast<float>(axis == 0 ? material.texture->width() : material.texture->height())),
          period(material.wraps[axis] == Wrap::Clamp    ? 0.0F
                 : material.wraps[axis] == Wrap::Mirror ? 2.0F
                                                        : 1.0F) {}

    [[nodiscard]] bool holds(float low, float high) const { return low >= -reach && high <= reach; }
    /// The longest span that some whole number of periods is sure to bring within reach.
    [[nodiscard]] float longestSpan() const { return 2 * reach - period; }
};

bool overflows(const Face& face, const Material& material, int axis) {
    const UvBox box = uvBoundsOf(face);
    return material.texture && !AxisLimits(material, axis).holds(box.low[axis], box.high[axis]);
}

std::optional<float> cutFor(const Material& material, const Face& face, const Corner& from,
                            const Corner& to) {
    for (int axis = 0; axis < 2; ++axis) {
        if (!overflows(face, material, axis)) continue;
        const AxisLimits limits(material, axis);
        const float a = from.uv[axis];
        const float b = to.uv[axis];
        if (limits.period > 0) {
            if (std::abs(b - a) > limits.longestSpan()) return 0.5F;
            continue;
        }
        // Beyond the edge of a clamped texture the coordinate no longer matters, so a piece there can drop
        // it.
        for (const float border : {-limits.reach / 2, limits.reach / 2}) {
            const float slack = limits.reach / 4;
            if (std::min(a, b) < border - slack && std::max(a, b) > border + slack)
                return (border - a) / (b - a);
        }
    }
    return std::nullopt;
}

/// Moves the faces together, so that they go on sharing vertices, if one move will do for all.
bool moveWithinReach(std::span<Face* const> faces, const AxisLimits& limits, int axis) {
    UvBox box;
    for (const Face* face : faces) box.add(uvBoundsOf(*face));
    if (limits.holds(box.low[axis], box.high[axis])) return true;
    if (limits.period > 0 && box.size()[axis] > limits.longestSpan() && faces.size() > 1) return false;
    const float shift =
        limits.period > 0 ? std::round(box.center()[axis] / limits.period) * limits.period : 0;
    for (Face* face : faces) {
        for (Corner& corner : face->corners)
            corner.uv[axis] = std::clamp(corner.uv[axis] - shift, -limits.reach, limits.reach);
    }
    return true;
}

}  // namespace

void fitTexCoords(Mesh& mesh) {
    const auto overflowing = std::ranges::find_if(mesh.faces, [&](const Face& face) {
        return overflows(face, mesh.materials[face.material], 0) ||
               overflows(face, mesh.materials[face.material], 1);
    });
    if (overflowing == mesh.faces.end()) return;

    const std::string name = mesh.materials[overflowing->material].name;
    const std::size_t most = std::max(mesh.faces.size() * kMostPiecesEach, kMostPieces);
    const EdgeCutter cutter = [&](const Face& face, const Corner& from, const Corner& to) {
        return cutFor(mesh.materials[face.material], face, from, to);
    };
    while (cutEdges(mesh.faces, cutter)) {
        if (mesh.faces.size() > most) {
            throw Error(
                fmt::format("material \"{}\": its texture repeats so often that it would take over {} "
                            "triangles; check its UVs",
                            name, most));
        }
    }

    for (const ImageUsers& users : usersOfImages(mesh)) {
        const Groups islands = islandsOf(users);
        for (std::size_t i = 0; i < islands.size(); ++i) {
            std::vector<Face*> faces;
            for (const std::uint32_t face : islands[i]) faces.push_back(users.faces[face]);
            for (int axis = 0; axis < 2; ++axis) {
                const AxisLimits limits(mesh.materials[users.materials[0]], axis);
                if (moveWithinReach(faces, limits, axis)) continue;
                for (Face* const& face : faces) moveWithinReach({&face, 1}, limits, axis);
            }
        }
    }
}

}  // namespace n64opt::passes
