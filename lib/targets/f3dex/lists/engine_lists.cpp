#include "lib/targets/f3dex/lists/engine_lists.h"

#include <fmt/core.h>

#include "lib/targets/f3dex/lists/lod_choice.h"

namespace n64opt::codegen {

void writeBufferLists(const std::string& prefix, std::span<const CompiledMesh> meshes, const Scene& scene,
                      gbi::Program& program) {
    for (const bool translucent : {false, true}) {
        const std::string name = prefix + (translucent ? "xlu_" : "opa_");
        std::vector<CompiledMesh> parts(meshes.begin(), meshes.end());
        for (std::size_t level = 0; level < parts.size(); ++level) {
            gbi::CommandList calls;
            for (const auto& [layer, list] : parts[level].layers) {
                if ((layer == Layer::Translucent) == translucent) calls.emplace_back(gbi::CallList{list});
            }
            calls.emplace_back(gbi::EndList{});
            parts[level].entry = calls.size() == 2
                                     ? std::get<gbi::CallList>(calls[0]).address
                                     : program.add({fmt::format("{}{}", name, level), std::move(calls)});
        }
        writeLodBranches(name, parts, scene.bounds, scene.camera.value_or(GameCamera{}), program);
    }
}

}  // namespace n64opt::codegen
