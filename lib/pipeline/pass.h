// The one way to be a pass, and the one loop that runs them.
//
// A pass is a row of a table. Its `Work` is what it changes: a mesh, a model's chain of LODs, or a level.
// Each kind of work has a `tryPass`, which runs and measures a pass, and a `faultIn`, which is the validator.
#pragma once

#include <span>
#include <string_view>

#include "lib/base/diagnostics.h"
#include "lib/pipeline/explanation.h"
#include "lib/pipeline/progress.h"
#include "lib/pipeline/settings.h"

namespace n64opt::pipeline {

struct PassContext {
    const Settings& settings;
    const targets::Target& target;
    Diagnostics& diagnostics;
    Explanation& explanation;
    const Progress& progress;
    int variant = 0;  ///< Which of the pass's ways of working to try.
};

/// When a pass's result is kept.
enum class Keep : std::uint8_t {
    AsItRuns,  ///< It is not tried on a copy first. It may do its own measuring.
    Always,    ///< The user asked for it, or the picture needs it, so what it costs is held against no other.
    IfFaster,  ///< The simulator finds it cheaper, or as cheap and smaller.
    UnlessSlower,
    IfCullingPays,  ///< It is cheaper over a mix of views that have all, part and none of the mesh in them.
};

template <class Work>
struct Pass {
    std::string_view name;
    Preset preset = Preset::Plain;  ///< The least that runs it.
    bool required = false;          ///< Otherwise `--disable` can turn it off.
    Keep keep = Keep::AsItRuns;
    int variants = 1;
    std::optional<double> startsAt = {};  ///< How much of the asset is done when it begins, if that is known.
    /// If it is not for every asset.
    bool (*appliesTo)(const Work& work, const Settings& settings) = nullptr;
    /// Gives the pass its own options, and returns whether it changed anything.
    bool (*run)(Work& work, const PassContext& context) = nullptr;
};

template <class Work>
[[nodiscard]] bool isDisabled(const Pass<Work>& pass, const Settings& settings) {
    return !pass.required && settings.disabledPasses.contains(pass.name);
}

/// Whether the environment has `N64OPT_VALIDATE`, as it has in the tests.
[[nodiscard]] bool validatesBetweenPasses();
[[noreturn]] void blamePass(std::string_view name, const std::string& fault);

template <class Work>
void runPasses(std::span<const Pass<Work>> table, Work& work, const PassContext& context) {
    const Settings& settings = context.settings;
    for (const Pass<Work>& pass : table) {
        if (pass.preset > settings.preset || (pass.appliesTo != nullptr && !pass.appliesTo(work, settings)))
            continue;
        PassReport report{std::string(pass.name), Work::kScope, PassReport::Outcome::Disabled};
        if (!isDisabled(pass, settings)) {
            context.progress({pass.name, pass.startsAt});
            tryPass(pass, work, context, report);
            if (validatesBetweenPasses()) {
                if (const std::optional<std::string> fault = faultIn(work)) blamePass(pass.name, *fault);
            }
        }
        context.explanation.push_back(std::move(report));
    }
}

/// A `tryPass` for work that is changed in place. `measure` gives nothing while the work cannot be drawn. It
/// is slow, so it is called only to explain, and `last` keeps what it gave.
template <class Work>
void runInPlace(const Pass<Work>& pass, Work& work, const PassContext& context, PassReport& report,
                std::optional<Measurement>& last, const auto& measure) {
    const bool explains = context.settings.explain;
    if (explains && !last) last = measure();
    if (!pass.run(work, context)) {
        report.outcome = PassReport::Outcome::NothingToDo;
        return;
    }
    report.outcome = PassReport::Outcome::Done;
    if (!last) return;
    report.outcome = PassReport::Outcome::Kept;
    report.before = *last;
    last = measure();
    report.after = *last;
}

}  // namespace n64opt::pipeline
