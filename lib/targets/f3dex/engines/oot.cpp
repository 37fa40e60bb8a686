#include "lib/targets/f3dex/engines/oot.h"

#include <fmt/core.h>

#include "lib/targets/f3dex/lists/lod_choice.h"

namespace n64opt::f3dex {
namespace {

using namespace gbi;

/// A list that draws those of a mesh's layers that belong in one buffer.
Address listFor(const CompiledMesh& mesh, bool translucent, const std::string& name, Program& program) {
    CommandList calls;
    for (const auto& [layer, list] : mesh.layers) {
        if ((layer == Layer::Translucent) == translucent) calls.emplace_back(CallList{list});
    }
    if (calls.size() == 1) return std::get<CallList>(calls[0]).address;
    calls.emplace_back(EndList{});
    return program.add({name, std::move(calls)});
}

/// Adds `opa_dl` and `xlu_dl`, after a prefix, which pick among the meshes.
void addBufferLists(const std::string& prefix, std::span<const CompiledMesh> meshes, const Model& model,
                    Program& program) {
    for (const bool translucent : {false, true}) {
        const std::string name = prefix + (translucent ? "xlu_" : "opa_");
        std::vector<CompiledMesh> parts(meshes.begin(), meshes.end());
        for (std::size_t lod = 0; lod < parts.size(); ++lod)
            parts[lod].entry = listFor(meshes[lod], translucent, fmt::format("{}{}", name, lod), program);
        writeLodBranches(name, parts, model.bounds, model.camera.value_or(GameCamera{}), program);
    }
}

class Oot : public Engine {
public:
    void setRestingState(RenderState& state, Layer /*layer*/) const override {
        using enum CombinerInput;
        PipelineState& pipeline = state.pipeline;
        pipeline.high |= high::kTwoCycle;
        pipeline.low = render::kOpaque.after(kBlendFog);
        pipeline.combiner = {{{product(Texel0, Shade), just(Texel0)},
                              {product(Combined, Primitive), product(Combined, Primitive)}}};
        pipeline.textureOn = true;
        state.geometry |= geometry::kFog;
    }

    void addLists(const Model& model, Compiled& compiled) const override {
        addBufferLists("", compiled.lods, model, compiled.program);
        if (compiled.posed) addBufferLists("posed_", compiled.posed->lods, model, compiled.program);
    }
};

}  // namespace

const Engine& ootEngine() {
    static const Oot kEngine;
    return kEngine;
}

}  // namespace n64opt::f3dex
