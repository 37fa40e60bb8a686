#include "lib/report/model_portrait.h"

#include <numeric>
#include <set>

#include "lib/base/parallel.h"
#include "lib/targets/f3dex/lists/lod_choice.h"
#include "lib/report/source_picture.h"
#include "lib/report/wireframe.h"
#include "lib/scene/geometry.h"

namespace n64opt::report {
namespace {

using pipeline::kQuotedPixels;
using rcp::kCyclesPerMillisecond;

constexpr judge::Direction kUsualView{30, 15};
constexpr std::size_t kTurnSteps = 12;
constexpr double kThumbnailPixels = 92;
constexpr double kLevelPixels = 150;
constexpr std::size_t kMostParts = 10;
constexpr std::span kSomeDirections = std::span(judge::kStandardDirections).first<4>();

void costliestFirst(std::vector<PieceCost>& pieces) {
    std::ranges::stable_sort(pieces, std::greater{},
                             [](const PieceCost& one) { return std::max(one.rsp, one.rdp); });
}

class Portraitist {
public:
    Portraitist(const pipeline::Asset& asset, const pipeline::Settings& settings)
        : asset_(asset), scene_(asset.scene), settings_(settings) {}

    ModelPortrait run(const Mesh& source) {
        portrait_.thumbnail = picture(0, kThumbnailPixels, kUsualView, 3);
        portrait_.sourceTriangles = source.faces.size();
        portrait_.metresAcross = scene_.bounds.diagonal() / metre();
        turn(source);
        portrait_.levels.resize(asset_.compiled.levels.size());
        parallelFor(portrait_.levels.size(),
                    [&](std::size_t level) { portrait_.levels[level] = levelPortrait(level); });
        measureCurve();
        measureMaterials();
        measureParts();
        const int side = judge::pictureSize(kQuotedPixels);
        portrait_.overdraw =
            judge::overdrawOf(frame(kUsualView, side, side).task(), {.microcode = settings_.microcode});
        return std::move(portrait_);
    }

private:
    [[nodiscard]] double metre() const { return settings_.scale.value_or(pipeline::kModelScale); }
    [[nodiscard]] double metresAt(double pixels) const {
        return codegen::distanceFor(pixels, scene_.bounds, settings_.lod.camera) / metre();
    }

    [[nodiscard]] Image picture(std::size_t level, double pixels, judge::Direction direction,
                                int supersample) const {
        judge::Subject subject = asset_.subject(level);
        subject.background = kBackdrop;
        return subject.picture(pixels, direction, supersample);
    }

    [[nodiscard]] judge::Frame frame(judge::Direction direction, int width, int height) const {
        return {asset_.subject().asset,
                {judge::orbitCamera(scene_.bounds, kQuotedPixels, direction), width, height},
                asset_.subject().entry};
    }

    void turn(const Mesh& source) {
        const rays::Tracer tracer(source);
        const Box bounds = boundsOf(source);
        // The video interface smooths edges, which drawing twice as large stands for.
        const int supersample = scene_.mesh.plan.antialiasing == Antialiasing::Off ? 1 : 2;
        portrait_.source.resize(kTurnSteps);
        portrait_.console.resize(kTurnSteps);
        parallelFor(kTurnSteps, [&](std::size_t step) {
            const judge::Direction direction{kUsualView.yaw + 360.0 * static_cast<double>(step) / kTurnSteps,
                                             kUsualView.pitch};
            portrait_.source[step] =
                judge::sourcePicture(tracer, bounds, kQuotedPixels, direction, 2, kBackdrop);
            portrait_.console[step] = picture(0, kQuotedPixels, direction, supersample);
        });
    }

    [[nodiscard]] LevelPortrait levelPortrait(std::size_t level) const {
        const codegen::CompiledMesh& compiled = asset_.compiled.levels[level];
        const bool impostor = level > scene_.lods.size();
        Mesh mesh = withCopiesExpanded(impostor     ? scene_.impostor->mesh
                                       : level == 0 ? scene_.mesh
                                                    : scene_.lods[level - 1].mesh);
        judge::Direction direction = kUsualView;
        if (impostor) {
            direction = {scene_.impostor->views.yawAt(0), scene_.impostor->views.pitchAt(0.5)};
            std::erase_if(mesh.faces, [](const Face& face) { return face.part != 0; });
        }
        LevelPortrait result{impostor,
                             compiled.triangles,
                             level == 0 ? 0 : metresAt(compiled.maxPixels),
                             compiled.maxPixels,
                             picture(level, kLevelPixels, direction, 2),
                             wireframeOf(mesh, scene_.bounds, kLevelPixels, direction),
                             {}};
        if (level > 0 && compiled.maxPixels < kLevelPixels)
            result.actual = picture(level, compiled.maxPixels, direction, 2);
        return result;
    }

    void measureCurve() {
        std::set<double, std::greater<>> sizes{240, 170, 120, 85, 60, 42, 30, 21, 15, 10, 7, 5};
        for (const codegen::CompiledMesh& level : std::span(asset_.compiled.levels).subspan(1))
            sizes.insert({level.maxPixels * 1.01, level.maxPixels * 0.99});
        for (const double pixels : sizes) portrait_.curve.push_back({metresAt(pixels), pixels, 0, 0, 0});
        parallelFor(portrait_.curve.size(), [&](std::size_t i) {
            CostAtDistance& point = portrait_.curve[i];
            const judge::Cost cost = asset_.asInGame().cost(point.pixels, kSomeDirections);
            const judge::Cost full = asset_.compiled.levels.size() == 1
                                         ? cost
                                         : asset_.subject().cost(point.pixels, kSomeDirections);
            point.rsp = cost.rsp / kCyclesPerMillisecond;
            point.rdp = cost.rdp / kCyclesPerMillisecond;
            point.fullMesh = std::max(full.rsp, full.rdp) / kCyclesPerMillisecond;
        });
    }

    void measureMaterials() {
        std::map<std::string, PieceCost> totals;
        constexpr double kWeight = 1 / kCyclesPerMillisecond / judge::kStandardDirections.size();
        for (const judge::Direction& direction : judge::kStandardDirections) {
            for (const auto& [name, batch] :
                 asset_.reportOn(frame(direction, judge::kScreenWidth, judge::kScreenHeight)).materials) {
                PieceCost& total = totals[name];
                total = {name, static_cast<std::size_t>(batch.triangles),
                         total.rsp + static_cast<double>(batch.rspCycles) * kWeight,
                         total.rdp + batch.rdpCycles * kWeight};
            }
        }
        for (const auto& entry : totals) portrait_.materials.push_back(entry.second);
        costliestFirst(portrait_.materials);
    }

    void measureParts() {
        const Mesh whole = withCopiesExpanded(scene_.mesh);
        std::map<std::string, std::vector<Face>> byName;
        for (const Face& face : whole.faces) byName[whole.parts[face.part].name].push_back(face);
        if (byName.size() < 2) return;
        std::vector<PieceCost>& parts = portrait_.parts;
        for (const auto& [name, faces] : byName) parts.push_back({name, faces.size()});
        std::ranges::stable_sort(parts, std::greater{}, &PieceCost::triangles);
        parts.resize(std::min(parts.size(), kMostParts));
        parallelFor(parts.size(), [&](std::size_t i) {
            Mesh alone{byName.at(parts[i].name), whole.materials, whole.parts, whole.grid, whole.plan};
            dropUnusedMaterials(alone);
            const judge::Cost cost = judge::Specimen(alone, *settings_.microcode, scene_.bounds)
                                         .subject()
                                         .cost(kQuotedPixels, kSomeDirections);
            std::tie(parts[i].rsp, parts[i].rdp) =
                std::pair(cost.rsp / kCyclesPerMillisecond, cost.rdp / kCyclesPerMillisecond);
        });
        costliestFirst(parts);
    }

    const pipeline::Asset& asset_;
    const Scene& scene_;
    const pipeline::Settings& settings_;
    ModelPortrait portrait_;
};

}  // namespace

ModelPortrait portraitOf(const pipeline::Asset& asset, const Mesh& source,
                         const pipeline::Settings& settings) {
    return Portraitist(asset, settings).run(source);
}

}  // namespace n64opt::report
