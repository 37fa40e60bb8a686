#include "lib/pipeline/lod_passes.h"

#include "lib/passes/lod/choose_chain.h"
#include "lib/passes/lod/drop_finer_lods.h"
#include "lib/passes/lod/find_impostors.h"
#include "lib/passes/lod/find_lods.h"
#include "lib/passes/lod/force_impostor.h"
#include "lib/passes/lod/stretch_lods.h"
#include "lib/passes/lod/use_artist_lods.h"
#include "lib/scene/validate.h"

namespace n64opt::pipeline {
namespace {

using namespace passes;
using Row = Pass<LodWork>;
using Context = const PassContext&;

template <bool (*Run)(LodDraft&)>
bool plainly(LodWork& work, Context /*context*/) {
    return Run(work.draft);
}

bool hasOwn(const LodWork& work, const Settings& /*settings*/) {
    return work.draft.artistsOwn;
}

bool hasNoOwn(const LodWork& work, const Settings& /*settings*/) {
    return !work.draft.artistsOwn;
}

bool isSeenSmall(const LodWork& /*work*/, const Settings& settings) {
    return settings.lod.largestPixels.has_value();
}

bool forcesImpostor(const LodWork& /*work*/, const Settings& settings) {
    return settings.lod.impostorPixels > 0;
}

/// A picture cannot show a pose.
bool mayHaveImpostor(const LodWork& work, const Settings& settings) {
    return !settings.lod.impostorPixels && !work.draft.model.motion;
}

bool useOwn(LodWork& work, Context context) {
    useArtistLods(work.draft, context.diagnostics);
    return true;
}

bool force(LodWork& work, Context context) {
    return forceImpostor(work.draft, context.settings.lod.impostorPixels.value_or(0), context.diagnostics);
}

constexpr std::array kLodPasses{
    Row{.name = "use-artist-lods", .required = true, .appliesTo = hasOwn, .run = useOwn},
    Row{.name = "force-impostor", .required = true, .appliesTo = forcesImpostor, .run = force},
    Row{.name = "drop-finer-lods", .required = true, .appliesTo = isSeenSmall, .run = plainly<dropFinerLods>},
    Row{.name = "find-lods", .appliesTo = hasNoOwn, .run = plainly<findLods>},
    Row{.name = "find-impostors", .appliesTo = mayHaveImpostor, .run = plainly<findImpostors>},
    Row{.name = "choose-lods", .required = true, .run = plainly<chooseChain>},
    Row{.name = "stretch-lods", .appliesTo = hasNoOwn, .run = plainly<stretchLods>},
};

/// Means over the standard sizes, of what the runtime draws at each.
Measurement measure(const LodDraft& draft) {
    const judge::Turntable inGame{.artifact = draft.reference.target.compile(drawableNow(draft)),
                                  .bounds = draft.model.bounds,
                                  .lod = std::nullopt};
    constexpr std::size_t kSizes = judge::kStandardSizes.size();
    Measurement measured{.cost = {}, .bytes = inGame.bytes()};
    for (const double pixels : judge::kStandardSizes) {
        const judge::Cost cost = inGame.cost(pixels);
        measured.cost.rsp += cost.rsp / kSizes;
        measured.cost.rdp += cost.rdp / kSizes;
        measured.triangles += inGame.artifact->contents()
                                  .lods[inGame.frame(pixels, judge::kStandardDirections[0])->lod]
                                  .triangles;
    }
    measured.triangles /= kSizes;
    return measured;
}

}  // namespace

std::span<const Row> lodPasses() {
    return kLodPasses;
}

void tryPass(const Row& pass, LodWork& work, const PassContext& context, PassReport& report) {
    runInPlace(pass, work, context, report, work.measured, [&] { return measure(work.draft); });
}

std::optional<std::string> faultIn(const LodWork& work) {
    return faultIn(drawableNow(work.draft));
}

}  // namespace n64opt::pipeline
