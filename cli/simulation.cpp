#include "cli/simulation.h"

#include <fmt/core.h>
#include <glm/matrix.hpp>

#include "cli/project/output_files.h"
#include "formats/manifest/manifest.h"
#include "formats/write/png.h"
#include "lib/base/error.h"
#include "lib/base/parallel.h"
#include "lib/targets/f3dex/simulate/frame.h"

namespace n64opt::project {
namespace {

using namespace judge;

/// A list of anyone's is treated as an asset of one level.
Drawable describeList(const SimulationRequest& request, std::uint32_t entry) {
    Drawable manifest;
    manifest.microcode = request.options.microcode;
    manifest.binary = readSegment(request.file);
    if (entry >= manifest.binary.size()) {
        throw Error(request.file.string(), fmt::format("has {} bytes, so there is no list at offset {}",
                                                       manifest.binary.size(), entry));
    }
    manifest.entry = entry;
    manifest.levels = {{entry}};
    manifest.bounds = measureBounds({manifest.binary, manifest.microcode}, entry);
    if (manifest.bounds.empty() || !(manifest.bounds.diagonal() >= 1))
        manifest.bounds = {glm::vec3(-100), glm::vec3(100)};
    return manifest;
}

void writePictures(const SimulationRequest& request, const rcp::Task& task, const rcp::Options& options) {
    if (request.png)
        writeFile(*request.png, formats::encodePng(pictureOf(task, options, request.supersample)));
    if (request.overdrawPng) writeFile(*request.overdrawPng, formats::encodePng(overdrawOf(task, options)));
}

void writeFrame(const SimulationRequest& request, const Frame& frame, const rcp::Options& options) {
    writePictures(request, frame.task(), options);
    if (request.frameFile) writeFile(*request.frameFile, frame.flattened());
}

glm::dvec3 inModel(const Drawable& manifest, glm::dvec3 point) {
    return manifest.sourceToModel * glm::dvec4(point, 1);
}

std::vector<ViewReport> simulateLevel(const SimulationRequest& request, const Drawable& manifest,
                                      const Drawable::World& world) {
    if (request.level > 0U)
        throw UsageError("--lod: a level's blocks have their own; 0 draws them all in full");
    rcp::Options options = request.options;
    options.microcode = manifest.microcode;
    const LevelSubject subject = manifest.asLevel((request.noCulling ? N64OPT_NO_CULLING : 0U) |
                                                  (request.level ? N64OPT_FULL_DETAIL : 0U));
    std::vector<Camera> cameras;
    if (const std::optional<EyeView>& view = request.eye) {
        cameras.push_back(subject.cameraAt(inModel(manifest, view->eye), inModel(manifest, view->target),
                                           view->fieldOfView));
    } else if (const std::optional<Orbit>& orbit = request.orbit) {
        cameras.push_back(orbitCamera(manifest.bounds, orbit->pixels, orbit->direction));
    } else {
        for (const Viewpoint& viewpoint : standardViews(world.viewpoints))
            cameras.push_back(subject.cameraAt(viewpoint));
    }
    const glm::dmat4 toSource = glm::inverse(manifest.sourceToModel);
    std::vector<ViewReport> reports(cameras.size());
    parallelFor(cameras.size(), [&](std::size_t i) {
        const Camera& camera = cameras[i];
        const LevelDrawing drawing = subject.draw(camera);
        reports[i] = reportOn(subject.frameOf(drawing).task(), options, manifest.materials);
        reports[i].orbit = request.orbit;
        reports[i].inLevel = {toSource * glm::dvec4(camera.eye, 1), toSource * glm::dvec4(camera.target, 1),
                              camera.fieldOfView, drawing.work};
    });
    writeFrame(request, subject.frameFor(cameras[0], request.background.value_or(kLevelBackground)), options);
    return reports;
}

/// A name in the same letter case comes first.
const Bytes* findClip(const SimulationRequest& request, const Drawable& manifest) {
    if (!request.clip) return nullptr;
    const Bytes* found = nullptr;
    std::string known;
    if (manifest.motion) {
        for (const auto& [name, bytes] : manifest.motion->clips) {
            if (name == *request.clip) return &bytes;
            if (folded(name) == folded(*request.clip)) found = &bytes;
            known += (known.empty() ? "" : ", ") + name;
        }
    }
    if (found != nullptr) return found;
    throw UsageError(fmt::format("--clip: {} has no clip \"{}\"; it has {}", request.file.string(),
                                 *request.clip, known.empty() ? "none" : known));
}

class AssetSimulation {
public:
    AssetSimulation(const SimulationRequest& request, const Drawable& manifest)
        : request_(request),
          manifest_(manifest),
          options_(request.options),
          clip_(findClip(request, manifest)) {
        options_.microcode = manifest_.microcode;
        if (request.level >= manifest_.levels.size()) {
            throw UsageError(fmt::format("--lod: {} has levels 0 to {}", request.file.string(),
                                         manifest_.levels.size() - 1));
        }
    }

    [[nodiscard]] std::vector<ViewReport> run() const {
        std::vector<std::optional<Orbit>> orbits;
        if (request_.orbit || request_.eye) {
            orbits.push_back(request_.orbit);
        } else {
            for (const double pixels : kStandardSizes) {
                for (const Direction& direction : kStandardDirections)
                    orbits.emplace_back(Orbit{pixels, direction});
            }
        }
        std::vector<ViewReport> reports(orbits.size());
        parallelFor(orbits.size(), [&](std::size_t i) {
            const auto [frame, level] = framed(orbits[i], kBackground);
            reports[i] = reportOn(frame.task(), options_, manifest_.materials);
            reports[i].orbit = orbits[i];
            reports[i].level = level;
        });
        if (request_.png || request_.overdrawPng || request_.frameFile) writeFiles(orbits.front());
        return reports;
    }

private:
    [[nodiscard]] Camera cameraFor(const std::optional<Orbit>& orbit) const {
        if (orbit) return orbitCamera(manifest_.bounds, orbit->pixels, orbit->direction);
        const EyeView view = request_.eye.value_or(EyeView{});
        return freeCamera(manifest_.bounds, inModel(manifest_, view.eye), inModel(manifest_, view.target),
                          view.fieldOfView);
    }

    [[nodiscard]] Drawable::Framed framed(const std::optional<Orbit>& orbit, Rgba background) const {
        return manifest_.framed({.camera = cameraFor(orbit), .background = background}, request_.level,
                                {clip_, request_.seconds});
    }

    void writeFiles(const std::optional<Orbit>& orbit) const {
        const auto draw = [&](Rgba background) {
            return pictureOf(framed(orbit, background).frame.task(), options_, 1);
        };
        writeFrame(request_,
                   framed(orbit, request_.background ? *request_.background : unusedBackground(draw)).frame,
                   options_);
    }

    const SimulationRequest& request_;
    const Drawable& manifest_;
    rcp::Options options_;
    const Bytes* clip_;
};

}  // namespace

Bytes readSegment(const formats::Path& file) {
    constexpr std::size_t kMostBytes = (std::size_t{1} << 24U) - Frame::kAssetAddress;
    Bytes bytes = formats::readFile(file);
    if (bytes.size() < 8) throw Error(file.string(), "is too short to hold a command");
    if (bytes.size() > kMostBytes)
        throw Error(file.string(),
                    fmt::format("is over {} MB, more than a segment can reach", kMostBytes >> 20U));
    return bytes;
}

std::vector<ViewReport> runSimulation(const SimulationRequest& request) {
    try {
        if (!request.wholeFrame) {
            const Drawable manifest =
                request.entry ? describeList(request, *request.entry) : formats::readManifest(request.file);
            return manifest.world && !request.clip ? simulateLevel(request, manifest, *manifest.world)
                                                   : AssetSimulation(request, manifest).run();
        }
        const Bytes frame = readSegment(request.file);
        const rcp::Task task = wholeFrameTask(frame);
        writePictures(request, task, request.options);
        if (request.frameFile) writeFile(*request.frameFile, frame);
        return {reportOn(task, request.options, {})};
    } catch (const Error& error) {
        throw error.in(request.file.string());
    }
}

}  // namespace n64opt::project
