#include "cli/project/build_run.h"

#include <algorithm>
#include <mutex>
#include <numeric>

#include <tbb/global_control.h>
#include <tbb/info.h>

#include "cli/project/output_files.h"
#include "formats/read/model.h"
#include "formats/write/asset_files.h"
#include "formats/write/depfile.h"
#include "formats/write/runtime_source.h"
#include "lib/base/error.h"
#include "lib/base/parallel.h"

namespace n64opt::project {
namespace {

BuildOutcome buildOne(const Input& input, const BuildRequest& request, const pipeline::Progress& progress) {
    if (!input.problem.empty()) throw Error(input.problem);
    progress({"reading"});
    formats::Model model = formats::readModel(input.path, request.gameFolders);
    const pipeline::Asset asset = pipeline::buildAsset(std::move(model.scene), request.settings,
                                                       std::move(model.diagnostics), progress);
    BuildOutcome outcome{"",
                         asset.diagnostics,
                         asset.compiled.levels.front().triangles,
                         asset.compiled.textureBytes,
                         asset.binary.bytes.size(),
                         asset.cost,
                         asset.explanation,
                         ""};
    if (!asset.cost.problems.empty()) return outcome;
    outcome.frames = asset.frames;
    if (asset.animation && asset.scene.rig) {
        MotionSummary& motion = outcome.motion.emplace(
            MotionSummary{asset.scene.rig->bones.size(), asset.animation->clips.size(), 0, 0,
                          asset.animation->meanSkinError, asset.animation->mostSkinError, asset.posedCost});
        for (const pipeline::BuiltClip& clip : asset.animation->clips) {
            motion.bytesAsKeys += clip.bytesAsKeys;
            motion.bytesAsFrames += clip.bytesAsFrames;
        }
    }
    if (asset.scene.level) outcome.lightError = asset.scene.level->lightError;
    for (std::size_t i = 0; i < asset.levelCosts.size(); ++i) {
        const codegen::CompiledMesh& level = asset.compiled.levels[i + 1];
        outcome.levels.push_back(
            {i == asset.scene.lods.size(), level.triangles, level.maxPixels, asset.levelCosts[i]});
    }

    progress({"writing"});
    std::vector<Path> paths;
    OutputFiles files;
    for (const auto& [name, contents] : formats::assetFiles(input.name, asset))
        files.add(paths.emplace_back(request.outputFolder / name), contents);
    for (const Path& path : paths) {
        // A .gltf keeps its buffer in NAME.bin, which is also the name of an output.
        const auto same = [&](const Path& read) {
            std::error_code ignored;
            return std::filesystem::equivalent(path, read, ignored);
        };
        if (std::ranges::any_of(model.filesRead, same))
            throw Error("its output " + path.string() +
                        " would overwrite a file that it reads; choose another folder with -o");
    }
    if (request.depfile) outcome.depfileRule = formats::depfileRule(paths, model.filesRead);
    files.commit();
    return outcome;
}

BuildOutcome buildOrFail(const Input& input, const BuildRequest& request,
                         const pipeline::Progress& progress) {
    BuildOutcome failed;
    try {
        return buildOne(input, request, progress);
    } catch (const Error& error) {
        failed.error = error.in(input.path.string()).what();
    } catch (const std::bad_alloc&) {
        failed.error = input.path.string() + ": there is not enough memory to build it";
    } catch (const std::exception& error) {
        failed.error = input.path.string() + ": " + error.what();
    }
    return failed;
}

/// The largest go first, so that the cores finish together.
std::vector<std::size_t> workOrder(const std::vector<Input>& inputs) {
    std::vector<std::uintmax_t> sizes;
    sizes.reserve(inputs.size());
    for (const Input& input : inputs) {
        std::error_code ignored;
        sizes.push_back(std::filesystem::file_size(input.path, ignored));
    }
    std::vector<std::size_t> order(inputs.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, std::greater{}, [&](std::size_t i) { return sizes[i]; });
    return order;
}

}  // namespace

void buildAll(const BuildRequest& request, const BuildListener& listener) {
    const tbb::global_control limit(tbb::global_control::max_allowed_parallelism,
                                    request.threads > 0 ? request.threads : tbb::info::default_concurrency());
    const std::vector<Input>& inputs = request.inputs;
    const std::vector<std::size_t> order = workOrder(inputs);
    std::vector<std::optional<BuildOutcome>> outcomes(inputs.size());
    std::size_t reported = 0;
    std::string depfile;
    std::mutex mutex;
    parallelFor(inputs.size(), [&](std::size_t turn) {
        const Input& input = inputs[order[turn]];
        BuildOutcome outcome = buildOrFail(input, request, [&](const pipeline::Step& step) {
            const std::scoped_lock lock(mutex);
            listener.working(input, step);
        });
        const std::scoped_lock lock(mutex);
        outcomes[order[turn]] = std::move(outcome);
        for (; reported < inputs.size(); ++reported) {
            const std::optional<BuildOutcome>& next = outcomes[reported];
            if (!next) break;
            listener.finished(inputs[reported], *next);
            depfile += next->depfileRule;
        }
    });
    if (request.runtime) {
        for (const auto& [name, text] : formats::runtimeSources())
            writeFile(request.outputFolder / name, text);
    }
    if (request.depfile && !depfile.empty()) writeFile(*request.depfile, depfile);
}

}  // namespace n64opt::project
