#include "lib/passes/mesh/thin_out.h"

#include "lib/passes/mesh/proposals.h"

namespace n64opt::passes {

bool thinOut(Mesh& mesh) {
    // A triangle that shares no vertex takes 56 bytes, of a console's 8 MB.
    constexpr std::size_t kTooMany = 140'000;
    constexpr std::size_t kKept = 40'000;
    if (mesh.faces.size() < kTooMany) return false;
    mesh = Proposals(mesh, false).propose(kKept, {0.25F, 1, 1, false});
    return true;
}

}  // namespace n64opt::passes
