#include "lib/budget/fit.h"

#include <cmath>
#include <utility>

#include <fmt/format.h>

#include "lib/budget/reductions.h"
#include "lib/budget/summarize.h"
#include "lib/budget/summary.h"
#include "lib/image/edit.h"
#include "lib/judge/likeness.h"
#include "lib/scene/geometry.h"

namespace n64opt::budget {
namespace {

using pipeline::Asset;
using pipeline::Settings;
using TexturePointer = std::shared_ptr<const Texture>;

// How much a change shows is the share of pixels that it gets wrong, plus their mean error. These are for
// what the simulator's pictures cannot tell: smoothing is done by the video interface, and a level has no
// outside.
constexpr std::array kAntialiasingShows{0.0, 0.004, 0.04};
constexpr double kLevelTexturesShow = 0.1;
constexpr double kAnythingShows = 0.0005;
/// Past this, it is no longer the same asset.
constexpr double kRuined = 0.4;

constexpr int kSmallestSide = 4;
constexpr std::size_t kTexturesTriedAlone = 3;
constexpr int kMostSteps = 60;
/// A step must take half a percent off what is over.
constexpr double kLeastProgress = 0.005;
/// Vertices do not fall quite in step with triangles, so a step for them goes this much further.
constexpr double kFurtherForVertices = 1.03;
/// A small step may come out no cheaper, with more seams. Then the triangles are divided by these.
constexpr std::array kLongSteps{1.5, 2.5};

/// What to divide the triangles by, for a cost that is so many times over and that they are only a part of.
/// It goes halfway, so that other changes get their turn, but a little past the limit once that is near.
double stepFor(double over) {
    constexpr double kPastTheLimit = 1.05;
    constexpr double kShortest = 1.15;
    constexpr double kLongest = 4;
    return std::clamp(std::sqrt(over), std::min(over * kPastTheLimit, kShortest), kLongest);
}

/// A built asset, and what has been given up of it.
struct State {
    Content content;  ///< With its first textures.
    Replacements textures = {};
    Summary summary = {};
    double excess = 0;  ///< The sum of the logarithms of how many times over each limit it is.
    double shows = 0;

    [[nodiscard]] const Mesh& mesh() const {
        return std::visit([](const Scene& scene) -> const Mesh& { return scene.mesh; }, content);
    }
    [[nodiscard]] Model* model() { return std::get_if<Model>(&content); }
    [[nodiscard]] const Texture& now(const std::shared_ptr<const Texture>& first) const {
        return *(textures.contains(first) ? textures.at(first) : first);
    }
};

class Fitter {
public:
    Fitter(const Asset& asset, const Settings& settings, double pixels)
        : asset_(asset), settings_(settings), pixels_(pixels) {}

    /// As near to these limits as it can come.
    State run(const std::vector<Limit>& limits) {
        limits_ = limits;
        State state{asset_.content};
        conformTextures(state);
        measure(state, false);
        for (int step = 0; step < kMostSteps && state.excess > 0; ++step) {
            std::optional<State> next = bestStep(state);
            if (!next) break;
            state = std::move(*next);
        }
        return state;
    }

    [[nodiscard]] Asset assetOf(const State& state) const {
        Asset asset;
        asset.content = state.content;
        asset.target = asset_.target;
        asset.explanation = asset_.explanation;
        asset.diagnostics = asset_.diagnostics;
        replaceTextures(asset.content, state.textures);
        compileAndPrice(asset);
        return asset;
    }

private:
    /// How many times over its limit a metric is.
    [[nodiscard]] double overBy(const State& state, std::initializer_list<Metric> figures) const {
        double most = 1;
        for (const Limit& limit : limits_) {
            if (std::ranges::count(figures, limit.metric) != 0)
                most = std::max(most, valueOf(state.summary, limit).value_or(0) / std::max(limit.most, 1e-6));
        }
        return most;
    }

    /// Returns false if it is no use.
    bool measure(State& state, bool onlyIfBetter) {
        const Asset asset = assetOf(state);
        const double before = state.excess;
        state.summary = summarize(asset, {{}, pixels_});
        state.excess = 0;
        for (const MetricInfo& info : kMetrics) state.excess += std::log(overBy(state, {info.metric}));
        if (onlyIfBetter &&
            (state.excess > std::max(before - kLeastProgress, 0.0) || !asset.cost.problems.empty()))
            return false;
        state.shows = kAntialiasingShows[static_cast<std::size_t>(state.summary.antialiasing)] +
                      differenceOf(asset, state);
        return state.shows < kRuined;
    }

    double differenceOf(const Asset& asset, const State& state) {
        if (asset.level() != nullptr) {
            return kLevelTexturesShow * (1 - static_cast<double>(state.summary.textureBytes + 1) /
                                                 static_cast<double>(asset_.artifact->size().textures + 1));
        }
        judge::Difference sum;
        for (std::size_t i = 0; i < judge::kStandardDirections.size(); ++i) {
            const Direction direction = judge::kStandardDirections[i];
            const auto pictureOf = [&](const Asset& one) {
                return i % 2 == 0 ? one.turntable().picture(judge::kQuotedPixels, direction, 2)
                                  : one.inGame().picture(pixels_, direction, 2);
            };
            if (pictures_.size() == i) pictures_.push_back(pictureOf(asset_));
            sum += judge::compare(pictures_[i], pictureOf(asset), judge::kBackground);
        }
        return sum.share() + sum.meanError() / 255;
    }

    /// Of the changes to one state that have been tried, the one that saves most for how much it shows.
    struct BestStep {
        const State& from;
        std::optional<State> state = {};
        double worth = 0;
    };

    void consider(BestStep& best, State changed) {
        if (!measure(changed, true)) return;
        const double worth = (best.from.excess - changed.excess) /
                             (std::max(changed.shows - best.from.shows, 0.0) + kAnythingShows);
        if (worth <= best.worth) return;
        best.state = std::move(changed);
        best.worth = worth;
    }

    std::optional<State> bestStep(const State& state) {
        BestStep best{state};
        // Where only fewer triangles can help, that comes first, since it also saves all else.
        if (const double over = overBy(state, {Metric::Triangles, Metric::Vertices}); over > 1)
            tryCoarser(best, 0,
                       overBy(state, {Metric::Triangles}) == over ? over : over * kFurtherForVertices);
        // Then memory that costs only speed.
        if (!best.state && overBy(state, {Metric::Bytes, Metric::TextureBytes}) > 1) tryFewerLods(best);
        if (best.state) return std::move(best.state);

        // The rest compete.
        if (const double over = overBy(state, {Metric::Bytes}); over > 1) tryCoarser(best, 0, stepFor(over));
        const double timeOver = overBy(state, {Metric::Rsp, Metric::Rdp, Metric::Frame});
        if (timeOver > 1) {
            if (const Model* model = std::get_if<Model>(&state.content))
                tryCoarser(best, model->lodAt(pixels_), stepFor(timeOver));
            tryLessAntialiasing(best);
        }
        trySmallerTextures(best);
        for (const double factor : kLongSteps) {
            if (!best.state && overBy(state, {Metric::Vertices, Metric::Bytes}) * timeOver > 1)
                tryCoarser(best, 0, factor);
        }
        return std::move(best.state);
    }

    /// Divides the triangles of one LOD by a factor. A level keeps its own.
    void tryCoarser(BestStep& best, std::size_t lod, double factor) {
        if (asset_.model() == nullptr) return;
        if (!coarsener_) coarsener_.emplace(asset_, settings_);
        State changed = best.from;
        // The factor may be the very ratio of two counts, which rounding must not turn into one fewer.
        const double triangles = static_cast<double>(changed.summary.meshes[lod].triangles) / factor + 1e-6;
        if (coarsener_->coarsen(*changed.model(), lod, static_cast<std::size_t>(triangles)))
            consider(best, std::move(changed));
    }

    void tryFewerLods(BestStep& best) {
        const Model* model = std::get_if<Model>(&best.from.content);
        if (model == nullptr) return;
        if (model->impostor) {
            State changed = best.from;
            changed.model()->impostor.reset();
            consider(best, std::move(changed));
        }
        for (std::ptrdiff_t i = 0; i < std::ssize(model->lods); ++i) {
            State changed = best.from;
            std::vector<Lod>& lods = changed.model()->lods;
            lods.erase(lods.begin() + i);
            consider(best, std::move(changed));
        }
    }

    void tryLessAntialiasing(BestStep& best) {
        for (const Antialiasing mode : {Antialiasing::Reduced, Antialiasing::Off}) {
            if (mode <= best.from.summary.antialiasing) continue;
            State changed = best.from;
            setAntialiasing(changed.content, mode);
            consider(best, std::move(changed));
        }
    }

    /// Each of the largest few alone, and the larger half of them together.
    void trySmallerTextures(BestStep& best) {
        const State& state = best.from;
        std::vector<TexturePointer> textures = texturesOf(state.mesh());
        std::erase_if(textures, [&](const TexturePointer& one) {
            return one->swapped || std::max(state.now(one).width(), state.now(one).height()) <= kSmallestSide;
        });
        std::ranges::stable_sort(textures, std::greater{},
                                 [&](const TexturePointer& one) { return state.now(one).bytes(); });
        for (std::size_t i = 0; i < std::min(textures.size(), kTexturesTriedAlone); ++i)
            consider(best, halved(state, std::span(textures).subspan(i, 1)));
        if (textures.size() > kTexturesTriedAlone)
            consider(best, halved(state, std::span(textures).first(textures.size() / 2)));
    }

    /// Along the longer side of each.
    static State halved(State state, std::span<const TexturePointer> textures) {
        for (const TexturePointer& texture : textures) {
            const Texture& now = state.now(texture);
            glm::ivec2 size(now.width(), now.height());
            size[size.x > size.y ? 0 : 1] /= 2;
            state.textures[texture] = remade(state.mesh(), texture, size, std::array{now.format});
        }
        return state;
    }

    /// Limits on size and format leave no choice.
    void conformTextures(State& state) const {
        for (const auto& texture : texturesOf(state.mesh())) {
            const glm::ivec2 first(texture->width(), texture->height());
            glm::ivec2 size = first;
            std::vector formats{texture->format};
            for (const Limit& limit : limits_) {
                if (limit.metric == Metric::TextureSize)
                    size = halvedToFit(size, static_cast<int>(std::min(limit.most, 1e6)));
                if (limit.metric == Metric::TextureFormats && !limit.allows(texture->format))
                    formats = limit.formats;
            }
            if (!texture->swapped && (size != first || formats.front() != texture->format))
                state.textures[texture] = remade(state.mesh(), texture, size, formats);
        }
    }

    const Asset& asset_;
    const Settings& settings_;
    double pixels_;
    std::vector<Limit> limits_;
    std::optional<Coarsener> coarsener_;
    std::vector<Image> pictures_;
};

std::vector<std::string> givenUp(const Summary& before, const State& state) {
    const Summary& after = state.summary;
    std::vector<std::string> things;
    if (after.meshes[0].triangles != before.meshes[0].triangles)
        things.push_back(fmt::format("detail, from {} triangles to {}", before.meshes[0].triangles,
                                     after.meshes[0].triangles));
    else if (after.inGame.triangles < before.inGame.triangles)
        things.push_back(fmt::format("detail at {:.0f} pixels, from {} triangles to {}", after.inGame.pixels,
                                     before.inGame.triangles, after.inGame.triangles));
    if (after.meshes.size() < before.meshes.size())
        things.push_back(fmt::format("{} of its {} LODs", before.meshes.size() - after.meshes.size(),
                                     before.meshes.size() - 1));
    for (const auto& texture : texturesOf(state.mesh())) {
        const auto describe = [](const Texture& one) {
            return fmt::format("{}x{} {}", one.width(), one.height(), kTextureFormatNames[one.format]);
        };
        if (state.textures.contains(texture))
            things.push_back(fmt::format("texture \"{}\", from {} to {}", texture->name, describe(*texture),
                                         describe(state.now(texture))));
    }
    if (after.antialiasing != before.antialiasing)
        things.push_back(fmt::format("anti-aliasing, from {} to {}", kAntialiasingNames[before.antialiasing],
                                     kAntialiasingNames[after.antialiasing]));
    return things;
}

}  // namespace

void fitToBudget(Asset& asset, const Settings& settings, const Budget& budget) {
    const Summary before = summarize(asset, budget);
    Budget reachable{budget.firmest()};
    const auto giveUpOn = [&](Metric metric) {
        std::erase_if(reachable.limits, [&](const Limit& limit) { return limit.metric == metric; });
    };
    giveUpOn(Metric::Bones);
    giveUpOn(Metric::Materials);
    Fitter fitter(asset, settings, budget.pixels);
    while (!breachesOf(before, reachable).empty()) {
        const State state = fitter.run(reachable.limits);
        if (const std::vector<Breach> left = breachesOf(state.summary, reachable); !left.empty()) {
            giveUpOn(std::ranges::max(left, {}, [](const Breach& one) {
                         return one.value / (one.limit.most + 1e-6);
                     }).limit.metric);
            continue;
        }
        asset = fitter.assetOf(state);
        for (const std::string& thing : givenUp(before, state))
            asset.diagnostics.note("to fit its budget, it gave up " + thing);
        return;
    }
}

}  // namespace n64opt::budget
