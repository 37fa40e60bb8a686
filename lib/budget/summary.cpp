#include "lib/budget/summary.h"

#include <cmath>

#include <fmt/core.h>
#include <glm/matrix.hpp>

#include "lib/pipeline/level_build.h"
#include "lib/scene/indexing.h"

namespace n64opt::pipeline {
namespace {

MeshSummary meshSummary(const Asset& asset, std::size_t level, double pixels, const judge::Cost& cost) {
    return {level > asset.scene.lods.size(),
            asset.compiled.levels[level].triangles,
            static_cast<std::size_t>(std::lround(cost.verticesLoaded)),
            pixels,
            cost.rsp / rcp::kCyclesPerMillisecond,
            cost.rdp / rcp::kCyclesPerMillisecond};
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
std::vector<Share> trianglesBy(const Mesh& mesh, const auto& owners, std::uint32_t Face::*owner) {
    std::vector<std::size_t> counts(owners.size());
    for (const Face& face : mesh.faces) counts[face.*owner] += 1 + mesh.parts[face.part].copies.size();
    std::map<std::string, double> amounts;
    for (std::size_t i = 0; i < owners.size(); ++i) amounts[owners[i].name] += static_cast<double>(counts[i]);
    return largestFirst(amounts);
}

std::vector<Share> drawTimesIn(const judge::ViewReport& view) {
    std::map<std::string, double> shares;
    for (const auto& [name, batch] : view.materials)
        shares[name] = batch.rdpCycles / std::max(view.figures.rdp.cycles, 1.0);
    return largestFirst(shares);
}

void summarizeModel(Summary& summary, const Asset& asset, const Budget& budget) {
    const judge::Camera camera =
        judge::orbitCamera(asset.scene.bounds, budget.pixels, judge::kStandardDirections[0]);
    const judge::Drawing drawing = asset.asInGame().drawingFor(camera);
    const bool posed = asset.compiled.posed && drawing.level <= asset.scene.lods.size();
    const bool quoted = drawing.level == 0 && budget.pixels == kQuotedPixels;
    const judge::Cost cost = quoted ? (posed ? asset.posedCost : asset.cost)
                             : posed
                                 ? asset.posedSubject(drawing.level).cost(budget.pixels, posedDirections())
                                 : asset.asInGame().cost(budget.pixels);
    summary.inGame = meshSummary(asset, drawing.level, budget.pixels, cost);
    if (budget.limitsTime())
        summary.drawTimes = drawTimesIn(asset.reportOn({asset.subject().asset, {camera}, drawing.commands}));
    if (asset.compiled.levels.size() == 1) return;
    const judge::Specimen alone(asset.scene.mesh, *asset.compiled.program.microcode, asset.scene.bounds);
    summary.distantBytes = summary.bytes - std::min(alone.bytes(), summary.bytes);
}

void summarizeFrames(Summary& summary, const Asset& asset, const judge::LevelCost& frames) {
    const judge::LevelSubject subject = levelSubject(asset.scene, asset.compiled, asset.binary);
    const judge::ViewReport view = asset.reportOn(subject.frameFor(subject.cameraAt(frames.slowView)));
    summary.frames = {frames.median, frames.slow, frames.worstCpu, view.figures.rdpLimits(),
                      placeOf(frames.slowView, asset.scene)};
    summary.drawTimes = drawTimesIn(view);
    summary.light = asset.scene.level->lightError;
}

MotionSummary motionOf(const Asset& asset, const Animation& animation) {
    MotionSummary motion{.bones = asset.scene.rig->bones.size(),
                         .clips = animation.clips.size(),
                         .meanSkinError = animation.meanSkinError,
                         .mostSkinError = animation.mostSkinError,
                         .posed = meshSummary(asset, 0, kQuotedPixels, asset.posedCost)};
    for (const BuiltClip& clip : animation.clips) {
        motion.clipBytes += clip.bytes.size();
        motion.bytesAsKeys += clip.bytesAsKeys;
        motion.bytesAsFrames += clip.bytesAsFrames;
    }
    return motion;
}

}  // namespace

std::vector<std::shared_ptr<const Texture>> texturesOf(const Mesh& mesh) {
    std::vector<std::shared_ptr<const Texture>> textures;
    Numbering<const Texture*> seen;
    for (const Material& material : mesh.materials) {
        if (material.texture && seen(material.texture.get()) == textures.size())
            textures.push_back(material.texture);
    }
    return textures;
}

std::string placeOf(const Viewpoint& view, const Scene& scene) {
    const glm::dvec3 eye = glm::inverse(scene.sourceToModel) * glm::dvec4(view.eye, 1);
    return fmt::format("({}, {}, {}), facing {} degrees", std::lround(eye.x), std::lround(eye.y),
                       std::lround(eye.z), (std::lround(view.angle) % 360 + 360) % 360);
}

Summary summarize(const Asset& asset, const Budget& budget) {
    const Mesh& mesh = asset.scene.mesh;
    Summary summary;
    summary.meshes = {meshSummary(asset, 0, kQuotedPixels, asset.cost)};
    for (std::size_t i = 0; i < asset.levelCosts.size(); ++i)
        summary.meshes.push_back(
            meshSummary(asset, i + 1, asset.compiled.levels[i + 1].maxPixels, asset.levelCosts[i]));
    summary.bytes = asset.binary.bytes.size();
    summary.textureBytes = asset.compiled.textureBytes;
    summary.antialiasing = mesh.plan.antialiasing;
    for (const auto& texture : texturesOf(mesh)) {
        summary.textures.push_back({texture->name, texture->format, texture->width(), texture->height(),
                                    texture->bytes() + 2 * static_cast<int>(texture->palette.size())});
    }
    std::ranges::stable_sort(summary.textures, std::greater{}, &TextureSummary::bytes);
    summary.parts = trianglesBy(mesh, mesh.parts, &Face::part);
    summary.materials = trianglesBy(mesh, mesh.materials, &Face::material);
    if (asset.animation && asset.scene.rig) summary.motion = motionOf(asset, *asset.animation);
    asset.frames ? summarizeFrames(summary, asset, *asset.frames) : summarizeModel(summary, asset, budget);
    for (const rcp::Problem& problem : asset.cost.problems)
        summary.problems.push_back(rcp::describe(problem));
    summary.diagnostics = asset.diagnostics;
    return summary;
}

}  // namespace n64opt::pipeline
