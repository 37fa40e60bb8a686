#include "lib/passes/lod/impostor_search.h"

#include <algorithm>

#include "lib/passes/lod/capture_impostor.h"

namespace n64opt::passes {
namespace {

/// From the least memory to the most.
constexpr std::array kCaptures{CaptureOptions{{8, 2}, 0, 2, 0},    CaptureOptions{{12, 2}, 0, 2, 0},
                               CaptureOptions{{8, 2}, 0, 2, 4.25}, CaptureOptions{{12, 2}, 0, 2, 4.25},
                               CaptureOptions{{12, 2}, 0, 2, 6.5}, CaptureOptions{{16, 2}, 0, 2, 5},
                               CaptureOptions{{16, 3}, 0, 2, 6.5}};

/// No finer grid makes up for this many times the tolerance. A plain polygon may be three times further off.
constexpr double kHopeless = 3.5;
/// The widest picture that TMEM holds in four bits, with its border.
constexpr double kMostTexels = 56;

}  // namespace

std::optional<Impostor> findImpostor(const Original& original, const ImpostorOptions& options) {
    if (!std::ranges::all_of(original.surface.mesh().materials, &Material::hasFixedLook)) return std::nullopt;

    const judge::PitchRange range{ViewGrid::kLowestPitch + 0.1, ViewGrid::kHighestPitch - 0.1};
    judge::Lookalike judge(original.subject, options.pixels, 0, range);
    judge::Lookalike unseen(original.subject, options.pixels, 1, range);
    std::optional<Impostor> nearest;
    double leastError = 2;
    for (CaptureOptions capture : kCaptures) {
        capture.pixels = options.pixels;
        capture.texelsPerPixel = std::min(capture.texelsPerPixel, kMostTexels / options.pixels);
        std::optional<Impostor> impostor =
            captureImpostor(original.surface, original.subject.bounds, capture);
        if (!impostor) continue;
        const judge::Specimen specimen(*impostor, *original.subject.asset.microcode, original.subject.bounds);
        if (specimen.bytes() > options.mostBytes && (nearest || !options.forced)) continue;
        const double error = judge.errorOf(specimen.subject(), options.forced ? 1 : 3 * original.tolerance);
        if (error <= original.tolerance * 0.85 && holdsUp(specimen.subject(), unseen, original.tolerance))
            return impostor;
        if (error > (capture.cellsAcross > 0 ? kHopeless : 3 * kHopeless) * original.tolerance &&
            !options.forced)
            break;
        if (error < leastError) std::tie(nearest, leastError) = std::pair(std::move(impostor), error);
    }
    return options.forced ? nearest : std::nullopt;
}

}  // namespace n64opt::passes
