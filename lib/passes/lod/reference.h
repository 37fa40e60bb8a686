// What LODs and impostors are made from, and held against.
#pragma once

#include "lib/judge/reference_images.h"
#include "lib/rays/tracer.h"

namespace n64opt::passes {

/// The full mesh of a model.
struct Reference {
    /// The target must outlive it.
    Reference(const targets::Target& compiler, const Model& model, double wrongShare);
    Reference(const Reference&) = delete;
    Reference& operator=(const Reference&) = delete;
    ~Reference() = default;

    const targets::Target& target;
    Box bounds;
    double tolerance;
    Mesh mesh;  ///< With no copies.
    rays::Tracer surface;
    judge::Turntable turntable;

    /// Of a mesh or an impostor that would stand for it.
    [[nodiscard]] judge::Turntable turntableOf(const auto& version) const {
        return judge::turntableOf(target, version, bounds);
    }
};

/// The share of the tolerance that a search may use. It finds meshes that are lucky in its own directions.
inline constexpr double kSearchMargin = 0.8;

/// Whether a candidate looks like the reference from directions that no search uses, with room to spare for
/// yet others.
[[nodiscard]] bool passesCheck(const judge::Turntable& candidate, judge::ReferenceImages& unseen,
                               double tolerance);

/// The largest size from `least` to `most`, in growing steps, at which a mesh that passes at `least` still
/// does.
[[nodiscard]] double largestSizeOf(const Mesh& mesh, const Reference& reference, double least, double most);

}  // namespace n64opt::passes
