#include "cli/simulation.h"

#include <fmt/ranges.h>

#include "cli/project/output_files.h"
#include "cli/project/usage_error.h"
#include "formats/manifest/manifest.h"
#include "formats/write/png.h"
#include "lib/base/error.h"
#include "lib/base/parallel.h"
#include "lib/judge/level_cost.h"
#include "lib/targets/target.h"

namespace n64opt::cli {
namespace {

using namespace report;
using project::UsageError;
using project::writeFile;
using targets::Artifact;
using targets::Frame;

void writeFiles(const SimulationRequest& request, const Frame& frame) {
    if (request.png)
        writeFile(*request.png, formats::encodePng(pictureOf(frame, request.options, request.supersample)));
    if (request.overdrawPng)
        writeFile(*request.overdrawPng, formats::encodePng(overdrawOf(frame, request.options)));
    if (request.frameFile) writeFile(*request.frameFile, frame.asFile());
}

glm::dvec3 inModel(const Artifact& asset, glm::dvec3 point) {
    return asset.contents().sourceToModel * glm::dvec4(point, 1);
}

std::vector<Camera> camerasIn(const Artifact& level, const SimulationRequest& request) {
    if (const std::optional<EyeView>& view = request.eye)
        return {judge::cameraIn(level, inModel(level, view->eye), inModel(level, view->target),
                                view->fieldOfView)};
    if (const std::optional<Orbit>& orbit = request.orbit)
        return {orbitCamera(level.contents().bounds, orbit->pixels, orbit->direction)};
    std::vector<Camera> cameras;
    for (const Viewpoint& viewpoint : judge::standardViews(level.contents().level->viewpoints))
        cameras.push_back(judge::cameraIn(level, viewpoint));
    return cameras;
}

std::vector<ViewReport> simulateLevel(const SimulationRequest& request, const Artifact& level) {
    if (request.lod > 0U)
        throw UsageError("--lod: a level's blocks have LODs of their own; 0 draws them all in full");
    const auto frameFor = [&](const Camera& camera, Rgba background) {
        return level.levelFrame({.camera = camera,
                                 .background = background,
                                 .culling = !request.noCulling,
                                 .fullDetail = request.lod.has_value()});
    };
    const std::vector<Camera> cameras = camerasIn(level, request);
    const glm::dmat4 toSource = glm::inverse(level.contents().sourceToModel);
    std::vector<ViewReport> reports(cameras.size());
    parallelFor(cameras.size(), [&](std::size_t i) {
        const Camera& camera = cameras[i];
        const std::unique_ptr<Frame> frame = frameFor(camera, targets::kLevelBackground);
        reports[i] = {judge::breakdownOf(*frame, request.options), request.orbit};
        reports[i].inLevel = {toSource * glm::dvec4(camera.eye, 1), toSource * glm::dvec4(camera.target, 1),
                              camera.fieldOfView, frame->work};
    });
    writeFiles(request, *frameFor(cameras[0], request.background.value_or(targets::kLevelBackground)));
    return reports;
}

/// A name in the same letter case comes first.
targets::Pose poseFor(const SimulationRequest& request, const Artifact& model) {
    if (!request.clip) return targets::AtRest{};
    const std::vector<std::string>& clips = model.contents().clips;
    auto found = std::ranges::find(clips, *request.clip);
    if (found == clips.end()) found = std::ranges::find(clips, folded(*request.clip), folded);
    if (found != clips.end())
        return targets::ClipMoment{static_cast<std::size_t>(found - clips.begin()), request.seconds};
    throw UsageError(fmt::format("--clip: {} has no clip \"{}\"; it has {}", request.file.string(),
                                 *request.clip,
                                 clips.empty() ? "none" : fmt::to_string(fmt::join(clips, ", "))));
}

/// One that is empty stands for the request's eye.
std::vector<std::optional<Orbit>> orbitsFor(const SimulationRequest& request) {
    if (request.orbit || request.eye) return {request.orbit};
    std::vector<std::optional<Orbit>> orbits;
    for (const double pixels : judge::kStandardSizes) {
        for (const Direction& direction : judge::kStandardDirections)
            orbits.emplace_back(Orbit{pixels, direction});
    }
    return orbits;
}

std::vector<ViewReport> simulateModel(const SimulationRequest& request, const Artifact& model) {
    const targets::Pose pose = poseFor(request, model);
    const targets::Contents& contents = model.contents();
    if (request.lod >= contents.lods.size())
        throw UsageError(
            fmt::format("--lod: {} has LODs 0 to {}", request.file.string(), contents.lods.size() - 1));
    const auto frameFor = [&](const std::optional<Orbit>& orbit, Rgba background) {
        const EyeView view = request.eye.value_or(EyeView{});
        const Camera camera = orbit ? orbitCamera(contents.bounds, orbit->pixels, orbit->direction)
                                    : freeCamera(contents.bounds, inModel(model, view.eye),
                                                 inModel(model, view.target), view.fieldOfView);
        return model.modelFrame(
            {.setup = {.camera = camera, .background = background}, .lod = request.lod, .pose = pose});
    };

    const std::vector<std::optional<Orbit>> orbits = orbitsFor(request);
    std::vector<ViewReport> reports(orbits.size());
    parallelFor(orbits.size(), [&](std::size_t i) {
        const std::unique_ptr<Frame> frame = frameFor(orbits[i], targets::kBackground);
        reports[i] = {judge::breakdownOf(*frame, request.options), orbits[i], frame->lod};
    });
    if (request.png || request.overdrawPng || request.frameFile) {
        const auto draw = [&](Rgba background) {
            return pictureOf(*frameFor(orbits[0], background), request.options, 1);
        };
        writeFiles(request,
                   *frameFor(orbits[0], request.background ? *request.background : unusedBackground(draw)));
    }
    return reports;
}

}  // namespace

std::vector<ViewReport> runSimulation(const SimulationRequest& request) {
    try {
        const std::shared_ptr<const targets::Target> target = targets::makeTarget(request.microcode);
        if (request.wholeFrame) {
            const std::unique_ptr<Frame> frame = target->loadFrame(formats::readFile(request.file));
            writeFiles(request, *frame);
            return {{judge::breakdownOf(*frame, request.options)}};
        }
        const std::unique_ptr<Artifact> asset =
            request.entry ? target->loadBinary(formats::readFile(request.file), request.entry)
                          : formats::readManifest(request.file);
        return asset->contents().level && !request.clip ? simulateLevel(request, *asset)
                                                        : simulateModel(request, *asset);
    } catch (const Error& error) {
        throw error.in(request.file.string());
    }
}

}  // namespace n64opt::cli
