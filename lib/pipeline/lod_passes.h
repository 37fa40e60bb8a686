// The passes that give a model its chain of LODs, once its meshes are built.
#pragma once

#include "lib/passes/lod/lod_draft.h"
#include "lib/pipeline/pass.h"

namespace n64opt::pipeline {

struct LodWork {
    static constexpr PassReport::Scope kScope = PassReport::Scope::Lods;

    passes::LodDraft draft;
    std::optional<Measurement> measured = {};
};

[[nodiscard]] std::span<const Pass<LodWork>> lodPasses();

void tryPass(const Pass<LodWork>& pass, LodWork& work, const PassContext& context, PassReport& report);
[[nodiscard]] std::optional<std::string> faultIn(const LodWork& work);

}  // namespace n64opt::pipeline
