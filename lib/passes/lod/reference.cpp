#include "lib/passes/lod/reference.h"

#include <algorithm>
#include <cmath>

#include "lib/scene/geometry.h"

namespace n64opt::passes {
namespace {

/// The share of the tolerance that a check may use, since yet other directions will differ from its own.
constexpr double kCheckMargin = 0.86;
/// Each step up in size is the square of the one before, so three steps go beyond an octave.
constexpr double kFirstStep = 1.15;
/// About the runtime's hysteresis, so a smaller gain in size would not show.
constexpr double kLeastGain = 1.12;

}  // namespace

Reference::Reference(const targets::Target& compiler, const Model& model, double wrongShare)
    : target(compiler),
      bounds(model.bounds),
      tolerance(wrongShare),
      mesh(withCopiesExpanded(model.mesh)),
      surface(mesh),
      turntable(judge::turntableOf(compiler, model.mesh, model.bounds)) {}

bool passesCheck(const judge::Turntable& candidate, judge::ReferenceImages& unseen, double tolerance) {
    return unseen.errorOf(candidate, tolerance * kCheckMargin) <= tolerance * kCheckMargin;
}

double largestSizeOf(const Mesh& mesh, const Reference& reference, double least, double most) {
    const judge::Turntable candidate = reference.turntableOf(mesh);
    for (double step = kFirstStep; most / least > kLeastGain; step *= step) {
        const double pixels = std::min(least * step, std::sqrt(least * most));
        judge::ReferenceImages unseen(reference.turntable, pixels, judge::ReferenceImages::Stretch);
        // Only one set of directions vouches for this size, so it gets the search's smaller margin.
        if (!passesCheck(candidate, unseen, reference.tolerance * kSearchMargin)) break;
        least = pixels;
    }
    return least;
}

}  // namespace n64opt::passes
