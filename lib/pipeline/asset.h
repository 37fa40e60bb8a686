// All that is known about one input once it is built.
#pragma once

#include <memory>
#include <variant>

#include "lib/base/diagnostics.h"
#include "lib/judge/level_cost.h"
#include "lib/pipeline/explanation.h"

namespace n64opt::pipeline {

struct Asset {
    std::variant<Model, Level> content;
    std::shared_ptr<const targets::Target> target;
    Explanation explanation;
    Diagnostics diagnostics;

    // What `compileAndPrice` makes of the content.
    std::shared_ptr<const targets::Artifact> artifact;
    judge::Cost cost;                        ///< Of the full mesh. Its problems are those of every list.
    std::vector<judge::Cost> lodCosts;       ///< Of each LOD after the first, at its largest size.
    judge::Cost posedCost;                   ///< Of a model that moves: the full mesh in its sample poses.
    std::optional<judge::LevelCost> frames;  ///< Of a level, over its standard views.

    [[nodiscard]] const Scene& scene() const;
    /// One of these is null.
    [[nodiscard]] const Model* model() const { return std::get_if<Model>(&content); }
    [[nodiscard]] const Level* level() const { return std::get_if<Level>(&content); }

    /// One LOD, at any size, and at rest.
    [[nodiscard]] judge::Turntable turntable(std::size_t lod = 0) const {
        return {artifact, scene().bounds, lod};
    }
    /// The same in the pose that each direction names, if that LOD moves.
    [[nodiscard]] judge::Turntable posed(std::size_t lod = 0) const;
    /// Whichever LOD the runtime picks.
    [[nodiscard]] judge::Turntable inGame() const { return {artifact, scene().bounds, std::nullopt}; }
};

/// Gives an asset the artifact and the costs of its content as that now is.
void compileAndPrice(Asset& asset);

}  // namespace n64opt::pipeline
