#include "lib/draw/bone_order.h"

#include <algorithm>
#include <limits>
#include <map>

namespace n64opt::draw {
namespace {

using Index = ScheduleState::Index;
constexpr Index kNone = ScheduleState::kNone;
constexpr unsigned kLeastLoad = ScheduleState::kLeastLoad;

}  // namespace

BoneOrder::BoneOrder(ScheduleState& state, std::span<const Index> bones)
    : state_(state), bones_(bones), verticesOf_(bones, std::ranges::max(bones) + 1) {}

void BoneOrder::beginLoad() {
    if (!state_.runIsDrawn() && !nextOfBone()) changeBone();
}

unsigned BoneOrder::leastLoad() const {
    unsigned wanted = 0;
    for (const Index vertex : verticesOf_[bone_]) {
        wanted += !state_.resident(vertex) && state_.vertex(vertex).open > 0 ? 1 : 0;
        if (wanted == kLeastLoad) break;
    }
    // A pinned vertex may lie anywhere, so a load must be small enough to fit beside it. Loads are of whole
    // pairs.
    const bool pinned = hasGoal() && state_.missing(goal_) < 3;
    return std::clamp(wanted + wanted % 2, 2U, pinned ? kLeastLoad / 2 : kLeastLoad);
}

bool BoneOrder::pins(Index vertex) const {
    return hasGoal() && std::ranges::count(state_.cornersOf(goal_), vertex) != 0;
}

bool BoneOrder::grow(std::vector<Index>& loaded, std::size_t room) {
    if (const std::optional<Index> vertex = nextOfBone()) {
        if (loaded.size() >= room) return false;
        loaded.push_back(*vertex);
        state_.load(*vertex);
        return true;
    }
    changeBone();
    if (state_.missing(goal_) > 0) return loaded.empty();
    // An earlier run left all that it needs.
    state_.draw(goal_);
    return true;
}

/// The one bone that all of a triangle's missing vertices have, if there is one.
Index BoneOrder::boneMissedBy(Index triangle) const {
    Index bone = kNone;
    for (const Index vertex : state_.cornersOf(triangle)) {
        if (state_.resident(vertex)) continue;
        if (bone != kNone && bone != bones_[vertex]) return kNone;
        bone = bones_[vertex];
    }
    return bone;
}

std::optional<Index> BoneOrder::missingOfBone(Index triangle) const {
    for (const Index vertex : state_.cornersOf(triangle)) {
        if (!state_.resident(vertex) && bones_[vertex] == bone_) return vertex;
    }
    return std::nullopt;
}

/// The vertex to load next, unless that needs another matrix.
std::optional<Index> BoneOrder::nextOfBone() {
    // First what the goal lacks. In an ordered run, the goal is always the next triangle.
    const bool ordered = state_.run().ordered;
    if (ordered && !state_.runIsDrawn()) goal_ = state_.firstUndrawn();
    if (const std::optional<Index> vertex = hasGoal() ? missingOfBone(goal_) : std::nullopt) return vertex;
    if (ordered) return std::nullopt;

    // Then a triangle that this bone completes, at the resident that is nearest to being finished.
    using Rank = std::tuple<int, int, Index>;
    Rank best{std::numeric_limits<int>::max(), 0, kNone};
    const auto bestTriangle = [&] { return std::get<2>(best); };
    const auto consider = [&](Index vertex, int neighboursMissing) {
        state_.forSomeOpenTriangles(vertex, [&](Index triangle) {
            if (boneMissedBy(triangle) == bone_)
                best = std::min(best, Rank{neighboursMissing, state_.missing(triangle), triangle});
        });
    };
    for (const Index vertex : state_.residents()) {
        if (state_.vertex(vertex).open > 0) consider(vertex, state_.neighboursMissing(vertex));
    }

    // Then a new piece. Going on from the last keeps a bone of many pieces from taking quadratic time.
    const std::span<const Index> own = verticesOf_[bone_];
    std::optional<Index> neverLoaded;
    for (std::size_t i = 0; i < own.size() && bestTriangle() == kNone; ++i) {
        lastPiece_ = (lastPiece_ + 1) % own.size();
        const Index vertex = own[lastPiece_];
        if (state_.resident(vertex) || state_.vertex(vertex).open == 0) continue;
        consider(vertex, 0);
        if (!state_.vertex(vertex).everLoaded) neverLoaded = vertex;
    }
    // One that only the next bone's triangles use is loaded now, so that this matrix need not come back.
    return bestTriangle() == kNone ? neverLoaded : missingOfBone(bestTriangle());
}

/// One of those that wait for the bone that most are waiting for.
Index BoneOrder::mostWantedTriangle() {
    struct Waiting {
        int count = 0;
        Index triangle = kNone;
    };
    std::map<Index, Waiting> byBone;
    for (const Index vertex : state_.residents()) {
        state_.forSomeOpenTriangles(vertex, [&](Index triangle) {
            const Index bone = boneMissedBy(triangle);
            Waiting& waiting = byBone[bone];
            waiting.triangle = triangle;
            if (bone != kNone) ++waiting.count;
        });
    }
    if (byBone.empty()) return state_.firstUndrawn();
    return std::ranges::max_element(byBone, {}, [](const auto& entry) { return entry.second.count; })
        ->second.triangle;
}

void BoneOrder::changeBone() {
    if (!hasGoal()) goal_ = mostWantedTriangle();
    for (const Index vertex : state_.cornersOf(goal_)) {
        if (!state_.resident(vertex)) bone_ = bones_[vertex];
    }
}

}  // namespace n64opt::draw
