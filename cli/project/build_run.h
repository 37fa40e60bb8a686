// Building many assets at once.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "cli/project/inputs.h"
#include "lib/pipeline/asset.h"

namespace n64opt::project {

struct LevelSummary {
    bool impostor = false;
    std::size_t triangles = 0;
    double maxPixels = 0;
    judge::Cost cost;
};

struct MotionSummary {
    std::size_t bones = 0;
    std::size_t clips = 0;
    std::size_t bytesAsKeys = 0;
    std::size_t bytesAsFrames = 0;
    double meanSkinError = 0;
    double mostSkinError = 0;
    judge::Cost cost;
};

/// What is left of an asset once its files are written.
struct BuildOutcome {
    std::string error;  ///< Empty if it was built.
    Diagnostics diagnostics;
    std::size_t triangles = 0;
    std::size_t textureBytes = 0;
    std::size_t bytes = 0;
    judge::Cost cost;  ///< If it has problems, nothing was written.
    pipeline::Explanation explanation;
    std::string depfileRule;
    std::vector<LevelSummary> levels = {};  ///< After the full mesh.
    std::optional<judge::LevelCost> frames = {};
    std::optional<LightError> lightError = {};
    std::optional<MotionSummary> motion = {};
};

struct BuildRequest {
    std::vector<Input> inputs;
    std::vector<formats::Path> gameFolders;
    formats::Path outputFolder;
    pipeline::Settings settings;
    std::optional<formats::Path> depfile;
    bool runtime = false;  ///< Write its source too.
    int threads = 0;       ///< Zero for one to a core.
};

/// Neither is called while the other, or itself, is running.
struct BuildListener {
    std::function<void(const Input&, const pipeline::Step&)> working;
    std::function<void(const Input&, const BuildOutcome&)> finished;  ///< In the order of the inputs.
};

/// An input that fails does not stop the others.
void buildAll(const BuildRequest& request, const BuildListener& listener);

}  // namespace n64opt::project
