#include "lib/passes/mesh/hidden_faces.h"

#include <algorithm>
#include <utility>

#include "lib/base/parallel.h"
#include "lib/rays/visibility.h"
#include "lib/scene/geometry.h"
#include "lib/scene/indexing.h"

namespace n64opt::passes {
namespace {

/// Whether that side of each face can be seen, in any of the places where it is drawn. Faces that are not
/// `wanted` are not looked at, and count as unseen.
std::vector<char> seenAtRest(const Mesh& mesh, const HiddenFaceOptions& options, bool back,
                             const std::function<bool(std::size_t)>& wanted) {
    const Mesh expanded = withCopiesExpanded(mesh);
    const rays::Visibility visibility(expanded, options.unitsPerMetre);
    std::vector<std::size_t> firstCopy{mesh.faces.size()};
    for (const Face& face : mesh.faces)
        firstCopy.push_back(firstCopy.back() + mesh.parts[face.part].copies.size());

    std::vector<char> seen(mesh.faces.size());
    parallelForChunks(mesh.faces.size(), [&](std::size_t face) {
        if (!wanted(face)) return;
        bool any = visibility.canBeSeen(expanded.faces[face], back);
        for (std::size_t copy = firstCopy[face]; copy < firstCopy[face + 1] && !any; ++copy)
            any = visibility.canBeSeen(expanded.faces[copy], back);
        seen[face] = any ? 1 : 0;
    });
    return seen;
}

/// The faces that may count on each other for cover in any pose. A front can count only on faces that are
/// fixed to its own bone. A back can also count on the skin that it is part of, which stays closed however it
/// bends.
Groups coveringGroups(const Mesh& mesh, bool back) {
    const auto welded = weldInMotion(mesh.faces);
    const std::size_t bones = mesh.poses->moves[0].size();
    const Groups pieces = connectedPieces(welded.triangles, welded.vertices.size());
    std::vector<std::uint32_t> owners(mesh.faces.size());
    for (std::size_t piece = 0; piece < pieces.size(); ++piece) {
        const bool rigid =
            std::ranges::all_of(pieces[piece], [&](std::uint32_t face) { return mesh.faces[face].rigid(); });
        for (const std::uint32_t face : pieces[piece]) {
            const bool alone = back ? !rigid : !mesh.faces[face].rigid();
            owners[face] = alone ? bones + piece : mesh.faces[face].corners[0].bone;
        }
    }
    return {owners, bones + pieces.size()};
}

std::vector<char> seenSides(const Mesh& mesh, const HiddenFaceOptions& options, bool back,
                            const std::function<bool(std::size_t)>& wanted) {
    if (!mesh.poses) return seenAtRest(mesh, options, back, wanted);
    const Groups groups = coveringGroups(mesh, back);
    std::vector<char> seen(mesh.faces.size());
    parallelFor(groups.size(), [&](std::size_t i) {
        const std::span<const std::uint32_t> faces = groups[i];
        if (std::ranges::none_of(faces, wanted)) return;
        Mesh group{{}, mesh.materials, mesh.parts, {}, {}};
        for (const std::uint32_t face : faces) group.faces.push_back(mesh.faces[face]);
        const bool exposed = (!back && !group.faces[0].rigid()) || !(boundsOf(group).diagonal() > 0);
        const std::vector<char> own =
            exposed ? std::vector<char>(faces.size(), 1)
                    : seenAtRest(group, options, back, [&](std::size_t k) { return wanted(faces[k]); });
        for (std::size_t k = 0; k < faces.size(); ++k) seen[faces[k]] = wanted(faces[k]) ? own[k] : char{0};
    });
    return seen;
}

}  // namespace

bool dropHiddenFaces(Mesh& mesh, const HiddenFaceOptions& options) {
    const std::vector<char> fronts = seenSides(mesh, options, false, [](std::size_t) { return true; });
    const auto mayShowBack = [&](std::size_t face) { return fronts[face] == 0 && mesh.faces[face].twoSided; };
    const bool anyTwoSided = std::ranges::any_of(mesh.faces, &Face::twoSided);
    const std::vector<char> backs = anyTwoSided ? seenSides(mesh, options, true, mayShowBack) : fronts;
    std::vector<Face> kept;
    for (std::size_t i = 0; i < mesh.faces.size(); ++i) {
        if (fronts[i] != 0 || backs[i] != 0) kept.push_back(mesh.faces[i]);
    }
    mesh.faces = std::move(kept);
    return mesh.faces.size() < fronts.size();
}

bool cullUnseenBacks(Mesh& mesh, const HiddenFaceOptions& options) {
    if (std::ranges::none_of(mesh.faces, &Face::twoSided)) return false;
    const std::vector<char> backs =
        seenSides(mesh, options, true, [&](std::size_t face) { return mesh.faces[face].twoSided; });
    bool changed = false;
    for (std::size_t i = 0; i < mesh.faces.size(); ++i)
        changed = std::exchange(mesh.faces[i].twoSided, backs[i] != 0) != (backs[i] != 0) || changed;
    return changed;
}

}  // namespace n64opt::passes
