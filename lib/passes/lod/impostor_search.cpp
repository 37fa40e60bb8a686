#include "lib/passes/lod/impostor_search.h"

#include <algorithm>

#include "lib/passes/lod/capture_impostor.h"

namespace n64opt::passes {
namespace {

using judge::ReferenceImages;

/// From the least memory to the most. More yaws turn more smoothly, and more cells follow the surface's depth
/// and light better. The cells are not whole, so that their lines do not fall on a model's own.
constexpr std::array kCaptures{
    CaptureOptions{.views = {.yaws = 8, .rows = 2}},
    CaptureOptions{.views = {.yaws = 12, .rows = 2}},
    CaptureOptions{.views = {.yaws = 8, .rows = 2}, .cellsAcross = 4.25},
    CaptureOptions{.views = {.yaws = 12, .rows = 2}, .cellsAcross = 4.25},
    CaptureOptions{.views = {.yaws = 12, .rows = 2}, .cellsAcross = 6.5},
    CaptureOptions{.views = {.yaws = 16, .rows = 2}, .cellsAcross = 5},
    CaptureOptions{.views = {.yaws = 16, .rows = 3}, .cellsAcross = 6.5},
};

/// A cut-out's edge is only as fine as its texels, so there are more of them than pixels.
constexpr double kTexelsPerPixel = 2;
/// The widest picture that TMEM holds in four bits, with its border.
constexpr double kMostTexels = 56;

// In multiples of the tolerance.
/// There are few captures to choose from, so less is left for luck than in a search for a mesh.
constexpr double kCaptureMargin = 0.85;
/// An error is measured in full up to here, since it says whether to go on.
constexpr double kMeasuredUpTo = 3;
/// No finer grid makes up for this. A plain polygon may be three times further off.
constexpr double kHopeless = 3.5;

/// In degrees. At the very edge of its rows, rounding would decide whether the impostor is drawn.
constexpr double kInsideRows = 0.1;

}  // namespace

std::optional<Impostor> findImpostor(const Reference& reference, const ImpostorOptions& options) {
    if (!std::ranges::all_of(reference.mesh.materials, &Material::hasFixedLook)) return std::nullopt;

    const judge::PitchRange range{ViewGrid::kLowestPitch + kInsideRows,
                                  ViewGrid::kHighestPitch - kInsideRows};
    ReferenceImages images(reference.turntable, options.pixels, ReferenceImages::Search, range);
    ReferenceImages unseen(reference.turntable, options.pixels, ReferenceImages::Check, range);
    const double tolerance = reference.tolerance;
    std::optional<Impostor> nearest;
    double leastError = HUGE_VAL;
    for (CaptureOptions capture : kCaptures) {
        capture.pixels = options.pixels;
        capture.texelsPerPixel = std::min(kTexelsPerPixel, kMostTexels / options.pixels);
        std::optional<Impostor> impostor = captureImpostor(reference.surface, reference.bounds, capture);
        if (!impostor) continue;
        const judge::Turntable candidate = reference.turntableOf(*impostor);
        // A forced impostor is over its bytes rather than missing.
        if (candidate.bytes() > options.mostBytes && (nearest || !options.forced)) continue;

        const double error = images.errorOf(candidate, options.forced ? 1 : kMeasuredUpTo * tolerance);
        if (error <= tolerance * kCaptureMargin && passesCheck(candidate, unseen, tolerance)) return impostor;
        const double hopeless = (capture.cellsAcross > 0 ? kHopeless : 3 * kHopeless) * tolerance;
        if (error > hopeless && !options.forced) break;
        if (error < leastError) {
            nearest = std::move(impostor);
            leastError = error;
        }
    }
    return options.forced ? nearest : std::nullopt;
}

}  // namespace n64opt::passes
