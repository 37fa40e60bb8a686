#include "lib/targets/f3dex/lists/traits.h"

#include "lib/targets/f3dex/rsp/rsp_costs.h"

namespace n64opt::f3dex {

draw::TargetTraits traitsFor(const gbi::Microcode& microcode, const Host& host) {
    return {.vertexSlots = microcode.vertexSlots,
            .prices = roughPrices(),
            .litColors = microcode.packsNormals(),
            // A new colour would overwrite the fog that a vertex was given when it was loaded.
            .changesVertices = !host.fog,
            .clipRatio = !microcode.isF3dex3()};
}

}  // namespace n64opt::f3dex
