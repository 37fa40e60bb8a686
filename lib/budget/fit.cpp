#include "lib/budget/fit.h"

#include <cmath>
#include <utility>

#include <fmt/format.h>

#include "lib/image/edit.h"
#include "lib/budget/concessions.h"
#include "lib/budget/summary.h"

namespace n64opt::pipeline {
namespace {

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

/// A built scene, and what has been given up of it.
struct State {
    Scene scene;  ///< With its first textures.
    Replacements textures = {};
    Summary summary = {};
    double excess = 0;  ///< The sum of the logarithms of how many times over each limit it is.
    double shows = 0;

    [[nodiscard]] const Texture& now(const std::shared_ptr<const Texture>& first) const {
        return *(textures.contains(first) ? textures.at(first) : first);
    }
};

class Fitter {
public:
    Fitter(const Asset& asset, const Settings& settings) : asset_(asset), settings_(settings) {}

    /// As near to these limits as it can come.
    State run(const std::vector<Limit>& limits) {
        limits_ = limits;
        State state{asset_.scene};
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
        Asset asset{state.scene, {}, {}, {}, asset_.explanation, asset_.diagnostics};
        asset.animation = asset_.animation;
        replaceTextures(asset.scene, state.textures);
        compileAndPrice(asset, settings_);
        return asset;
    }

private:
    /// How many times over its limit a figure is.
    [[nodiscard]] double overBy(const State& state, std::initializer_list<Figure> figures) const {
        double most = 1;
        for (const Limit& limit : limits_) {
            if (std::ranges::count(figures, limit.figure) != 0)
                most = std::max(most, valueOf(state.summary, limit).value_or(0) / std::max(limit.most, 1e-6));
        }
        return most;
    }

    /// Returns false if it is no use.
    bool measure(State& state, bool onlyIfBetter) {
        const Asset asset = assetOf(state);
        const double before = state.excess;
        state.summary = summarize(asset, {{}, settings_.budget.pixels});
        state.excess = 0;
        for (const FigureInfo& info : kFigures) state.excess += std::log(overBy(state, {info.figure}));
        if (onlyIfBetter && (state.excess > std::max(before - 0.005, 0.0) || !asset.cost.problems.empty()))
            return false;
        state.shows = kAntialiasingShows[static_cast<std::size_t>(state.summary.antialiasing)] +
                      differenceOf(asset, state);
        return state.shows < kRuined;
    }

    double differenceOf(const Asset& asset, const State& state) {
        if (asset.scene.level) {
            return kLevelTexturesShow * (1 - static_cast<double>(state.summary.textureBytes + 1) /
                                                 static_cast<double>(asset_.compiled.textureBytes + 1));
        }
        judge::Difference sum;
        for (std::size_t i = 0; i < judge::kStandardDirections.size(); ++i) {
            const judge::Direction direction = judge::kStandardDirections[i];
            const auto pictureOf = [&](const Asset& one) {
                return i % 2 == 0 ? one.subject().picture(kQuotedPixels, direction, 2)
                                  : one.asInGame().picture(settings_.budget.pixels, direction, 2);
            };
            if (pictures_.size() == i) pictures_.push_back(pictureOf(asset_));
            sum += judge::compare(pictures_[i], pictureOf(asset), judge::kBackground);
        }
        return sum.share() + sum.meanError() / 255;
    }

    std::optional<State> bestStep(const State& state) {
        std::optional<State> best;
        double bestWorth = 0;
        const auto consider = [&](const auto& change) {
            State changed = state;
            if (!change(changed) || !measure(changed, true)) return;
            const double worth = (state.excess - changed.excess) /
                                 (std::max(changed.shows - state.shows, 0.0) + kAnythingShows);
            if (worth > bestWorth) std::tie(best, bestWorth) = std::pair(std::move(changed), worth);
        };
        // Where only fewer triangles can help, that comes first, since it also saves all else.
        if (const double over = overBy(state, {Figure::Triangles, Figure::Vertices}); over > 1) {
            consider([&](State& s) {
                return coarsen(s, 0, overBy(s, {Figure::Triangles}) == over ? over : over * 1.03);
            });
            if (best) return best;
        }
        const double bytesOver = overBy(state, {Figure::Bytes, Figure::TextureBytes});
        if (bytesOver > 1) {
            consider([](State& s) { return std::exchange(s.scene.impostor, std::nullopt).has_value(); });
            for (std::ptrdiff_t i = 0; i < std::ssize(state.scene.lods); ++i)
                consider([&](State& s) { return s.scene.lods.erase(s.scene.lods.begin() + i), true; });
            if (best) return best;
        }
        const double timeOver = overBy(state, {Figure::Rsp, Figure::Rdp, Figure::Frame});
        const auto stepFor = [](double over) {
            return std::clamp(std::sqrt(over), std::min(over * 1.05, 1.15), 4.0);
        };
        if (const double over = overBy(state, {Figure::Bytes}); over > 1)
            consider([&](State& s) { return coarsen(s, 0, stepFor(over)); });
        if (timeOver > 1)
            consider([&](State& s) {
                return coarsen(s, levelAt(s.scene, settings_.budget.pixels), stepFor(timeOver));
            });
        for (const Antialiasing mode : {Antialiasing::Reduced, Antialiasing::Off}) {
            if (timeOver > 1 && mode > state.summary.antialiasing)
                consider([&](State& s) { return setAntialiasing(s.scene, mode), true; });
        }
        std::vector<std::shared_ptr<const Texture>> textures = texturesOf(state.scene.mesh);
        std::erase_if(textures, [&](const auto& one) {
            return one->swapped || std::max(state.now(one).width(), state.now(one).height()) <= kSmallestSide;
        });
        std::ranges::stable_sort(textures, std::greater{},
                                 [&](const auto& one) { return state.now(one).bytes(); });
        for (std::size_t i = 0; i < std::min(textures.size(), kTexturesTriedAlone); ++i)
            consider([&](State& s) { return halve(s, std::span(textures).subspan(i, 1)); });
        if (textures.size() > kTexturesTriedAlone)
            consider([&](State& s) { return halve(s, std::span(textures).first(textures.size() / 2)); });
        // A small step may come out no cheaper, with more seams.
        for (const double factor : {1.5, 2.5}) {
            if (!best && overBy(state, {Figure::Vertices, Figure::Bytes}) * timeOver > 1)
                consider([&](State& s) { return coarsen(s, 0, factor); });
        }
        return best;
    }

    bool coarsen(State& state, std::size_t level, double factor) {
        if (state.scene.level) return false;
        if (!coarsener_) coarsener_.emplace(asset_);
        const auto triangles = static_cast<double>(state.summary.meshes[level].triangles);
        return coarsener_->coarsen(state.scene, level, static_cast<std::size_t>(triangles / factor + 1e-6));
    }

    static bool halve(State& state, std::span<const std::shared_ptr<const Texture>> textures) {
        for (const auto& texture : textures) {
            const Texture& now = state.now(texture);
            glm::ivec2 size(now.width(), now.height());
            size[size.x > size.y ? 0 : 1] /= 2;
            state.textures[texture] = remade(state.scene.mesh, texture, size, std::array{now.format});
        }
        return true;
    }

    /// Limits on size and format leave no choice.
    void conformTextures(State& state) const {
        for (const auto& texture : texturesOf(state.scene.mesh)) {
            const glm::ivec2 first(texture->width(), texture->height());
            glm::ivec2 size = first;
            std::vector formats{texture->format};
            for (const Limit& limit : limits_) {
                if (limit.figure == Figure::TextureSize)
                    size = passes::halvedToFit(size, static_cast<int>(std::min(limit.most, 1e6)));
                if (limit.figure == Figure::TextureFormats && !limit.allows(texture->format))
                    formats = limit.formats;
            }
            if (!texture->swapped && (size != first || formats.front() != texture->format))
                state.textures[texture] = remade(state.scene.mesh, texture, size, formats);
        }
    }

    const Asset& asset_;
    const Settings& settings_;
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
        things.push_back(fmt::format("{} of its {} levels of detail",
                                     before.meshes.size() - after.meshes.size(), before.meshes.size() - 1));
    for (const auto& texture : texturesOf(state.scene.mesh)) {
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

void fitToBudget(Asset& asset, const Settings& settings) {
    const Summary before = summarize(asset, settings.budget);
    Budget reachable{settings.budget.firmest()};
    const auto giveUpOn = [&](Figure figure) {
        std::erase_if(reachable.limits, [&](const Limit& limit) { return limit.figure == figure; });
    };
    giveUpOn(Figure::Bones);
    giveUpOn(Figure::Materials);
    Fitter fitter(asset, settings);
    while (!breachesOf(before, reachable).empty()) {
        const State state = fitter.run(reachable.limits);
        if (const std::vector<Breach> left = breachesOf(state.summary, reachable); !left.empty()) {
            giveUpOn(std::ranges::max(left, {}, [](const Breach& one) {
                         return one.value / (one.limit.most + 1e-6);
                     }).limit.figure);
            continue;
        }
        asset = fitter.assetOf(state);
        for (const std::string& thing : givenUp(before, state))
            asset.diagnostics.note("to fit its budget, it gave up " + thing);
        return;
    }
}

}  // namespace n64opt::pipeline
