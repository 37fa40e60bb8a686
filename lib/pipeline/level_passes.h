// The passes that make a level.
#pragma once

#include "lib/passes/level/level_draft.h"
#include "lib/pipeline/pass.h"

namespace n64opt::pipeline {

struct LevelWork {
    static constexpr PassReport::Scope kScope = PassReport::Scope::Level;

    /// The level and the target must outlive it.
    LevelWork(Level& level, const targets::Target& target, const Settings& settings);

    passes::LevelDraft draft;
    bool legal = false;  ///< A target can compile its mesh.
    std::optional<Measurement> measured;
};

/// They build a map's mesh. That of any other level is built as a model's is.
[[nodiscard]] std::span<const Pass<LevelWork>> mapPasses();
/// They give a level, whose mesh is built, its blocks, its PVS and its occluders.
[[nodiscard]] std::span<const Pass<LevelWork>> levelPasses();

/// Means over the standard views, of a level that is laid out.
[[nodiscard]] Measurement measure(const Level& level, const targets::Target& target);

void tryPass(const Pass<LevelWork>& pass, LevelWork& work, const PassContext& context, PassReport& report);
[[nodiscard]] std::optional<std::string> faultIn(const LevelWork& work);

}  // namespace n64opt::pipeline
