#include "lib/passes/lod/lod_draft.h"

#include <algorithm>
#include <cmath>

namespace n64opt::passes {
namespace {

/// Half as much again as the model takes, or for a small one, enough for an impostor.
std::size_t usualAllowance(std::size_t fullBytes) {
    constexpr std::size_t kLeastBytes = 24'000;
    return std::max(fullBytes * 3 / 2, kLeastBytes);
}

/// The model with one face of each material. It has the same textures and tables, and compiles at once.
Model standInFor(const Model& model) {
    Model standIn = model;
    std::vector<bool> seen(model.mesh.materials.size());
    std::erase_if(standIn.mesh.faces, [&](const Face& face) {
        const bool repeated = seen[face.material];
        seen[face.material] = true;
        return repeated;
    });
    return standIn;
}

}  // namespace

LodDraft::LodDraft(Model& subject, const targets::Target& target, const LodOptions& options,
                   LodPolisher polish)
    : model(subject),
      reference(target, subject, options.tolerance),
      artistsOwn(!subject.artistLods.empty()),
      largestPixels(options.largestPixels.value_or(HUGE_VAL)),

      polish_(std::move(polish)) {
    // A model that moves has lists for its rest pose, and a rig, besides the posed lists of the reference.
    allowance = options.mostBytes.value_or(
        usualAllowance(model.motion ? bytesOf(model) : reference.turntable.bytes()));
    // The means to choose among LODs come out of the allowance too.
    const std::size_t withoutChoice = bytesOf(standInFor(model));
    model.camera = options.camera;
    allowance -= std::min(allowance, bytesOf(standInFor(model)) - withoutChoice);
    std::ranges::copy_if(kLodSizes, std::back_inserter(sizes),
                         [&](double pixels) { return pixels < largestPixels; });
}

std::size_t LodDraft::bytesOf(const Model& version) const {
    return reference.target.compile(version)->size().binary;
}

std::size_t LodDraft::bytesAddedBy(const Lod& lod) const {
    Model standIn = standInFor(model);
    const std::size_t before = bytesOf(standIn);
    standIn.lods.push_back(lod);
    return bytesOf(standIn) - before;
}

std::size_t LodDraft::bytesAddedBy(const Impostor& impostor) const {
    Model standIn = standInFor(model);
    standIn.impostor.reset();
    const std::size_t before = bytesOf(standIn);
    standIn.impostor = impostor;
    return bytesOf(standIn) - before;
}

LodSearch& LodDraft::search() {
    if (!search_) search_.emplace(reference, polish_);
    return *search_;
}

Model drawableNow(const LodDraft& draft) {
    Model model = draft.model;
    model.lods.insert(model.lods.end(), draft.lods.begin(), draft.lods.end());
    if (!draft.impostors.empty()) model.impostor = draft.impostors.back();
    return model;
}

}  // namespace n64opt::passes
