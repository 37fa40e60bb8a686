#include "lib/report/model_portrait.h"

#include <numeric>
#include <set>

#include "lib/base/parallel.h"
#include "lib/report/source_picture.h"
#include "lib/report/viewing.h"
#include "lib/report/wireframe.h"
#include "lib/scene/geometry.h"

namespace n64opt::report {
namespace {

using judge::kQuotedPixels;

constexpr Direction kUsualView{30, 15};
constexpr std::size_t kTurnSteps = 12;
constexpr double kThumbnailPixels = 92;
constexpr double kLodPixels = 150;
constexpr std::size_t kMostParts = 10;

void costliestFirst(std::vector<PieceCost>& pieces) {
    std::ranges::stable_sort(pieces, std::greater{},
                             [](const PieceCost& one) { return std::max(one.rsp, one.rdp); });
}

class Portraitist {
public:
    Portraitist(const pipeline::Asset& asset, const pipeline::Settings& settings)
        : asset_(asset),
          model_(*asset.model()),
          lods_(asset.artifact->contents().lods),
          settings_(settings) {}

    ModelPortrait run(const Mesh& source) {
        portrait_.thumbnail = picture(0, kThumbnailPixels, kUsualView, 3);
        portrait_.sourceTriangles = source.faces.size();
        portrait_.metresAcross = model_.bounds.diagonal() / metre();
        turn(source);
        portrait_.lods.resize(lods_.size());
        parallelFor(portrait_.lods.size(), [&](std::size_t lod) { portrait_.lods[lod] = lodPortrait(lod); });
        measureCurve();
        measureMaterials();
        measureParts();

        portrait_.overdraw = overdrawOf(*asset_.turntable().frame(kQuotedPixels, kUsualView));
        return std::move(portrait_);
    }

private:
    [[nodiscard]] double metre() const { return settings_.scale.value_or(pipeline::kModelScale); }
    [[nodiscard]] double metresAt(double pixels) const {
        return distanceFor(pixels, model_.bounds, settings_.lod.camera) / metre();
    }

    [[nodiscard]] Image picture(std::size_t lod, double pixels, Direction direction, int supersample) const {
        judge::Turntable turntable = asset_.turntable(lod);
        turntable.background = kBackdrop;
        return turntable.picture(pixels, direction, supersample);
    }

    void turn(const Mesh& source) {
        const rays::Tracer tracer(source);
        const Box bounds = boundsOf(source);
        // The video interface smooths edges, which drawing twice as large stands for.
        const int supersample = model_.mesh.plan.antialiasing == Antialiasing::Off ? 1 : 2;
        portrait_.source.resize(kTurnSteps);
        portrait_.console.resize(kTurnSteps);
        parallelFor(kTurnSteps, [&](std::size_t step) {
            const Direction direction{kUsualView.yaw + 360.0 * static_cast<double>(step) / kTurnSteps,
                                      kUsualView.pitch};
            portrait_.source[step] = sourcePicture(tracer, bounds, kQuotedPixels, direction, 2, kBackdrop);
            portrait_.console[step] = picture(0, kQuotedPixels, direction, supersample);
        });
    }

    [[nodiscard]] LodPortrait lodPortrait(std::size_t lod) const {
        const targets::Contents::Lod& compiled = lods_[lod];
        const bool impostor = compiled.impostor;
        Mesh mesh = withCopiesExpanded(model_.meshAt(lod));
        Direction direction = kUsualView;
        if (impostor) {
            direction = {model_.impostor->views.yawAt(0), model_.impostor->views.pitchAt(0.5)};
            std::erase_if(mesh.faces, [](const Face& face) { return face.part != 0; });
        }
        LodPortrait result{impostor,
                           compiled.triangles,
                           lod == 0 ? 0 : metresAt(compiled.maxPixels),
                           compiled.maxPixels,
                           picture(lod, kLodPixels, direction, 2),
                           wireframeOf(mesh, model_.bounds, kLodPixels, direction),
                           {}};
        if (lod > 0 && compiled.maxPixels < kLodPixels)
            result.actual = picture(lod, compiled.maxPixels, direction, 2);
        return result;
    }

    void measureCurve() {
        std::set<double, std::greater<>> sizes{240, 170, 120, 85, 60, 42, 30, 21, 15, 10, 7, 5};
        for (const targets::Contents::Lod& lod : std::span(lods_).subspan(1))
            sizes.insert({lod.maxPixels * 1.01, lod.maxPixels * 0.99});
        for (const double pixels : sizes) portrait_.curve.push_back({metresAt(pixels), pixels, 0, 0, 0});
        parallelFor(portrait_.curve.size(), [&](std::size_t i) {
            CostAtDistance& point = portrait_.curve[i];
            const judge::Cost cost = asset_.inGame().cost(point.pixels, judge::kFewDirections);
            const judge::Cost full =
                lods_.size() == 1 ? cost : asset_.turntable().cost(point.pixels, judge::kFewDirections);
            point.rsp = cost.rsp / kCyclesPerMillisecond;
            point.rdp = cost.rdp / kCyclesPerMillisecond;
            point.fullMesh = std::max(full.rsp, full.rdp) / kCyclesPerMillisecond;
        });
    }

    void measureMaterials() {
        std::map<std::string, PieceCost> totals;
        constexpr double kWeight = 1 / kCyclesPerMillisecond / judge::kStandardDirections.size();
        for (const Direction& direction : judge::kStandardDirections) {
            const targets::ModelView view{.setup = {orbitCamera(model_.bounds, kQuotedPixels, direction)},
                                          .lod = 0};
            for (const auto& [name, batch] :
                 judge::breakdownOf(*asset_.artifact->modelFrame(view)).materials) {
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
        const Mesh whole = withCopiesExpanded(model_.mesh);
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
            const judge::Cost cost = judge::turntableOf(*asset_.target, alone, model_.bounds)
                                         .cost(kQuotedPixels, judge::kFewDirections);
            parts[i].rsp = cost.rsp / kCyclesPerMillisecond;
            parts[i].rdp = cost.rdp / kCyclesPerMillisecond;
        });
        costliestFirst(parts);
    }

    const pipeline::Asset& asset_;
    const Model& model_;
    const std::vector<targets::Contents::Lod>& lods_;
    const pipeline::Settings& settings_;
    ModelPortrait portrait_;
};

}  // namespace

ModelPortrait portraitOf(const pipeline::Asset& asset, const Mesh& source,
                         const pipeline::Settings& settings) {
    return Portraitist(asset, settings).run(source);
}

}  // namespace n64opt::report
