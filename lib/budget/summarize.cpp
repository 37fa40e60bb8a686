#include "lib/budget/summarize.h"

#include <cmath>

#include <fmt/core.h>
#include <glm/matrix.hpp>

#include "lib/judge/breakdown.h"
#include "lib/scene/geometry.h"

namespace n64opt::budget {
namespace {

using judge::kQuotedPixels;
using pipeline::Asset;

MeshSummary meshSummary(const Asset& asset, std::size_t lod, double pixels, const judge::Cost& cost) {
    const targets::Contents::Lod& mesh = asset.artifact->contents().lods[lod];
    return {.impostor = mesh.impostor,
            .triangles = mesh.triangles,
            .vertices = static_cast<std::size_t>(std::lround(cost.verticesLoaded)),
            .pixels = pixels,
            .rsp = cost.rsp / kCyclesPerMillisecond,
            .rdp = cost.rdp / kCyclesPerMillisecond};
}

std::vector<Share> largestFirst(const std::map<std::string, double>& amounts) {
    std::vector<Share> shares;
    for (const auto& [name, amount] : amounts) {
        if (amount > 0) shares.push_back({name, amount});
    }
    std::ranges::stable_sort(shares, std::greater{}, &Share::amount);
    return shares;
}

/// `owners` are the mesh's parts or its materials.
std::vector<Share> trianglesBy(const Mesh& mesh, const auto& owners, std::uint32_t Face::* owner) {
    std::vector<std::size_t> counts(owners.size());
    for (const Face& face : mesh.faces) counts[face.*owner] += 1 + mesh.parts[face.part].copies.size();
    std::map<std::string, double> amounts;
    for (std::size_t i = 0; i < owners.size(); ++i) amounts[owners[i].name] += static_cast<double>(counts[i]);
    return largestFirst(amounts);
}

std::vector<Share> drawTimesIn(const judge::Breakdown& view) {
    std::map<std::string, double> shares;
    for (const auto& [name, batch] : view.materials)
        shares[name] = batch.rdpCycles / std::max(view.figures.rdp.cycles, 1.0);
    return largestFirst(shares);
}

/// Of the LOD that the runtime picks for a size.
judge::Cost costInGame(const Asset& asset, const Model& model, std::size_t lod, double pixels) {
    const bool posed = model.motion && !model.isImpostor(lod);
    if (lod == 0 && pixels == kQuotedPixels) return posed ? asset.posedCost : asset.cost;
    return posed ? asset.posed(lod).cost(pixels, judge::posedDirections()) : asset.inGame().cost(pixels);
}

MotionSummary motionOf(const Asset& asset, const Motion& motion) {
    MotionSummary summary{.bones = motion.rig.bones.size(),
                          .clips = motion.clips.size(),
                          .meanSkinError = motion.meanSkinError,
                          .mostSkinError = motion.mostSkinError,
                          .posed = meshSummary(asset, 0, kQuotedPixels, asset.posedCost)};
    for (const PackedClip& clip : motion.clips) {
        summary.bytesAsKeys += clip.bytesAsKeys;
        summary.bytesAsFrames += clip.bytesAsFrames;
    }
    return summary;
}

void addOwn(Summary& summary, const Asset& asset, const Model& model, const Budget& budget) {
    if (model.motion) summary.motion = motionOf(asset, *model.motion);
    const Camera camera = orbitCamera(model.bounds, budget.pixels, judge::kStandardDirections[0]);
    const std::unique_ptr<targets::Frame> frame = asset.artifact->modelFrame({.setup = {camera}});
    summary.inGame =
        meshSummary(asset, frame->lod, budget.pixels, costInGame(asset, model, frame->lod, budget.pixels));
    if (budget.limitsTime()) summary.drawTimes = drawTimesIn(judge::breakdownOf(*frame));
    if (summary.meshes.size() == 1) return;
    Model alone = model;
    alone.lods.clear();
    alone.impostor.reset();
    alone.camera.reset();
    summary.lodBytes = summary.bytes - asset.target->compile(alone)->size().binary;
}

void addOwn(Summary& summary, const Asset& asset, const Level& level, const Budget& /*budget*/) {
    const judge::LevelCost& frames = *asset.frames;
    const judge::Breakdown view = judge::breakdownOf(*judge::frameFrom(*asset.artifact, frames.slowView));
    summary.frames = {frames.median, frames.slow, frames.worstCpu, view.figures.rdpLimits(),
                      placeOf(frames.slowView, level)};
    summary.drawTimes = drawTimesIn(view);
    summary.light = level.lightError;
}

}  // namespace

std::string placeOf(const Viewpoint& view, const Scene& scene) {
    const glm::dvec3 eye = glm::inverse(scene.sourceToModel) * glm::dvec4(view.eye, 1);
    return fmt::format("({}, {}, {}), facing {} degrees", std::lround(eye.x), std::lround(eye.y),
                       std::lround(eye.z), (std::lround(view.angle) % 360 + 360) % 360);
}

Summary summarize(const Asset& asset, const Budget& budget) {
    const Mesh& mesh = asset.scene().mesh;
    Summary summary;
    summary.meshes = {meshSummary(asset, 0, kQuotedPixels, asset.cost)};
    for (std::size_t i = 0; i < asset.lodCosts.size(); ++i)
        summary.meshes.push_back(
            meshSummary(asset, i + 1, asset.artifact->contents().lods[i + 1].maxPixels, asset.lodCosts[i]));
    summary.bytes = asset.artifact->size().binary;
    summary.textureBytes = asset.artifact->size().textures;
    summary.antialiasing = mesh.plan.antialiasing;
    for (const auto& texture : texturesOf(mesh)) {
        summary.textures.push_back({texture->name, texture->format, texture->width(), texture->height(),
                                    texture->bytesWithPalette()});
    }
    std::ranges::stable_sort(summary.textures, std::greater{}, &TextureSummary::bytes);
    summary.parts = trianglesBy(mesh, mesh.parts, &Face::part);
    summary.materials = trianglesBy(mesh, mesh.materials, &Face::material);
    std::visit([&](const auto& content) { addOwn(summary, asset, content, budget); }, asset.content);
    for (const rdp::Problem& problem : asset.cost.problems)
        summary.problems.push_back(rdp::describe(problem));
    summary.diagnostics = asset.diagnostics;
    return summary;
}

}  // namespace n64opt::budget
