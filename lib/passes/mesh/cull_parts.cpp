#include "lib/passes/mesh/cull_parts.h"

#include "lib/scene/geometry.h"

namespace n64opt::passes {

bool cullParts(Mesh& mesh) {
    // A volume and its list cost as much as about 15 unseen faces, and a part is out of view about a tenth of
    // the
    // time. The pass is simulated afterwards, so this only picks what to try.
    constexpr std::size_t kFewestFaces = 150;
    constexpr float kLargestShare = 0.4F;
    std::vector<Box> boxes(mesh.parts.size());
    std::vector<std::size_t> counts(mesh.parts.size());
    for (const Face& face : mesh.faces) {
        ++counts[face.part];
        for (const Corner& corner : face.corners) boxes[face.part].add(corner.position);
    }
    const float largest = boundsOf(mesh).diagonal() * kLargestShare;
    bool changed = false;
    for (std::size_t i = 0; i < mesh.parts.size(); ++i) {
        mesh.parts[i].culledAlone = counts[i] >= kFewestFaces && boxes[i].diagonal() <= largest;
        changed = changed || mesh.parts[i].culledAlone;
    }
    return changed;
}

}  // namespace n64opt::passes
