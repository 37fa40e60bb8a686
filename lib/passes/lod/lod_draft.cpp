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

}  // namespace

LodDraft::LodDraft(Model& subject, const targets::Target& target, const LodOptions& options,
                   LodPolisher polish)
    : model(subject),
      reference(target, subject, options.tolerance),
      artistsOwn(!subject.artistLods.empty()),
      largestPixels(options.largestPixels.value_or(HUGE_VAL)),
      allowance(options.mostBytes.value_or(usualAllowance(reference.turntable.bytes()))),
      polish_(std::move(polish)) {
    model.camera = options.camera;
    std::ranges::copy_if(kLodSizes, std::back_inserter(sizes),
                         [&](double pixels) { return pixels < largestPixels; });
}

LodSearch& LodDraft::search() {
    if (!search_) search_.emplace(reference, polish_);
    return *search_;
}

}  // namespace n64opt::passes
