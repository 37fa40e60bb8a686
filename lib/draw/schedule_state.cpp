#include "lib/draw/schedule_state.h"

#include <algorithm>

namespace n64opt::draw {

ScheduleState::ScheduleState(std::span<const Indices> triangles, std::size_t vertexCount,
                             std::span<const StateRun> runs)
    : triangles_(triangles),
      runs_(runs),
      around_(triangles, vertexCount),
      vertices_(vertexCount),
      drawn_(triangles.size()) {
    for (const Indices& triangle : triangles) {
        for (const Index vertex : triangle) ++vertices_[vertex].undrawn;
    }
    beginRun();
}

void ScheduleState::nextRun() {
    ++run_;
    beginRun();
}

void ScheduleState::beginRun() {
    if (finished()) return;
    next_ = run_ == 0 ? 0 : runs_[run_ - 1].end;
    undrawnInRun_ = run().end - next_;
    evicted_.clear();
    for (Index triangle = next_; triangle < run().end; ++triangle) {
        for (const Index vertex : triangles_[triangle]) ++vertices_[vertex].open;
    }
}

ScheduleState::Index ScheduleState::firstUndrawn() {
    while (drawn_[next_]) ++next_;
    return next_;
}

void ScheduleState::draw(Index triangle) {
    drawn_[triangle] = true;
    --undrawnInRun_;
    batches.back().triangles.push_back(triangle);
    for (const Index vertex : triangles_[triangle]) {
        --vertices_[vertex].undrawn;
        --vertices_[vertex].open;
    }
}

int ScheduleState::neighboursMissing(Index vertex) {
    std::array<Index, 2 * kMostCompared> seen{};
    auto* end = seen.begin();
    forSomeOpenTriangles(vertex, [&](Index triangle) {
        for (const Index other : triangles_[triangle]) {
            if (other != vertex && !resident(other) && std::find(seen.begin(), end, other) == end)
                *end++ = other;
        }
    });
    return static_cast<int>(end - seen.begin());
}

void ScheduleState::load(Index vertex) {
    vertices_[vertex].loadedAt = loadCount_++;
    vertices_[vertex].everLoaded = true;
    residents_.push_back(vertex);
    if (run().ordered) return;
    forOpenTriangles(vertex, [&](Index triangle) {
        if (missing(triangle) == 0) draw(triangle);
        return true;
    });
}

void ScheduleState::evict(std::span<const Index> vertices) {
    for (const Index vertex : vertices) {
        vertices_[vertex].loadedAt = kNone;
        if (vertices_[vertex].open > 0) evicted_.push_back(vertex);
    }
    std::erase_if(residents_, [&](Index vertex) { return !resident(vertex); });
}

ScheduleState::Index ScheduleState::lastEvicted() {
    while (!evicted_.empty() && vertices_[evicted_.back()].open == 0) evicted_.pop_back();
    return evicted_.empty() ? kNone : evicted_.back();
}

}  // namespace n64opt::draw
