// What is known while a model's chain of LODs is being made.
#pragma once

#include <optional>
#include <vector>

#include "lib/passes/lod/lod_options.h"
#include "lib/passes/lod/lod_search.h"

namespace n64opt::passes {

/// LODs are sought an octave apart, from most of the screen's height down to a few pixels.
inline constexpr std::array kLodSizes{204.0, 102.0, 51.0, 25.5, 12.75, 6.375};

class LodDraft {
public:
    /// The model has its full mesh. It and the target must outlive the draft.
    LodDraft(Model& subject, const targets::Target& target, const LodOptions& options, LodPolisher polish);

    Model& model;
    const Reference reference;
    const bool artistsOwn;  ///< The file has LODs, so none is generated.
    const double largestPixels;
    std::vector<double> sizes;  ///< Those of `kLodSizes` that it can be seen at.
    std::size_t allowance = 0;  ///< In bytes: what is left for LODs and impostors.

    // What has been found and not yet chosen, with the largest LOD and the smallest impostor first.
    std::vector<Lod> lods;
    std::vector<Impostor> impostors;

    /// What the model would grow by with one more LOD, or with an impostor, as its target lays it out.
    [[nodiscard]] std::size_t bytesAddedBy(const Lod& lod) const;
    [[nodiscard]] std::size_t bytesAddedBy(const Impostor& impostor) const;

    /// The one search that all sizes share.
    [[nodiscard]] LodSearch& search();
    /// What an impostor may take of the allowance. The rest is for the mesh that serves at other pitches.
    [[nodiscard]] std::size_t impostorAllowance() const { return allowance * 3 / 4; }

private:
    [[nodiscard]] std::size_t bytesOf(const Model& version) const;

    LodPolisher polish_;
    std::optional<LodSearch> search_;
};

/// The model with all that has been found, until some of it is chosen.
[[nodiscard]] Model drawableNow(const LodDraft& draft);

}  // namespace n64opt::passes
