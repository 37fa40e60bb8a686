#pragma once

#include <functional>
#include <string>
#include <vector>

#include "lib/base/diagnostics.h"
#include "lib/targets/f3dex/lists/compile.h"
#include "lib/judge/level_view.h"
#include "lib/judge/specimen.h"
#include "lib/report/viewing.h"
#include "lib/pipeline/animation.h"
#include "lib/pipeline/settings.h"

namespace n64opt::pipeline {

/// The size at which an asset's cost is quoted, and at which the exact passes are measured.
inline constexpr double kQuotedPixels = judge::kStandardSizes.front();

/// What the simulator said of the mesh, at the quoted size.
struct Measurement {
    judge::Cost cost;
    std::size_t bytes = 0;
    std::size_t triangles = 0;
};

struct PassReport {
    std::string_view name;
    enum class Outcome : std::uint8_t { Kept, DidNotPay, NothingToDo, Disabled } outcome;
    Measurement before;
    Measurement after;
};

struct Explanation {
    std::vector<PassReport> passes;
    /// These two are filled in on request.
    Measurement result;
    std::vector<std::pair<Antialiasing, Measurement>> otherAntialiasing;
};

/// All that is known about one input once it is built.
struct Asset {
    Scene scene;
    codegen::Compiled compiled;
    gbi::Binary binary;
    judge::Cost cost;  ///< Of the full mesh. Its problems are those of every list.
    Explanation explanation;
    Diagnostics diagnostics;
    std::vector<judge::Cost> levelCosts = {};     ///< Of each level after the first, at its largest size.
    std::optional<judge::LevelCost> frames = {};  ///< Of a level, over its standard views.
    std::optional<Animation> animation = {};
    judge::Cost posedCost = {};  ///< With a rig, of the full mesh in its sample poses.

    /// One level, at any size.
    [[nodiscard]] judge::Subject subject(std::size_t level = 0) const {
        return {{binary.bytes, compiled.program.microcode},
                binary.offsetOf(compiled.levels[level].entry),
                scene.bounds,
                level > scene.lods.size() ? judge::runtimeOffsets(compiled, binary) : std::nullopt,
                level};
    }
    /// One level of a model with a rig, in the pose that each direction names.
    [[nodiscard]] judge::Subject posedSubject(std::size_t level = 0) const {
        judge::Subject posed = subject(level);
        if (!compiled.posed || level >= compiled.posed->levels.size()) return posed;
        posed.entry = binary.offsetOf(compiled.posed->levels[level].entry);
        posed.poses = scene.mesh.poses.get();
        posed.grid = scene.mesh.grid;
        return posed;
    }
    /// Whichever level the runtime picks.
    [[nodiscard]] judge::Subject asInGame() const {
        return {subject().asset, subject().entry, scene.bounds, judge::runtimeOffsets(compiled, binary)};
    }
    /// A frame that draws it, with the costs of its materials.
    [[nodiscard]] judge::ViewReport reportOn(const judge::Frame& frame) const;
};

/// The standard directions, each with another pose.
[[nodiscard]] std::array<judge::Direction, judge::kStandardDirections.size()> posedDirections();

/// Gives an asset the lists and the costs of its scene as that now is.
void compileAndPrice(Asset& asset, const Settings& settings);

struct Step {
    std::string_view name;
    std::optional<double> done = {};  ///< Of the whole asset, from 0 to 1, where that is known.
};
/// Is told of each step as it begins.
using Progress = std::function<void(const Step&)>;

/// Turns a scene, as it was read, into lists. Throws if the console cannot draw it.
[[nodiscard]] Asset buildAsset(
    Scene scene, const Settings& settings, Diagnostics diagnostics = {},
    const Progress& progress = [](const Step&) {});

}  // namespace n64opt::pipeline
