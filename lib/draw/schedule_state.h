// What is loaded and what is drawn while a schedule is being made.
#pragma once

#include <span>
#include <vector>

#include "lib/draw/vertex_schedule.h"

namespace n64opt::draw {

class ScheduleState {
public:
    using Index = std::uint32_t;
    static constexpr Index kNone = ~0U;
    /// Smaller loads save a few more vertices, and lose more than that to their fixed cycles.
    static constexpr unsigned kLeastLoad = 16;
    /// Only so many of a vertex's triangles are compared, which keeps a huge fan from taking quadratic time.
    static constexpr int kMostCompared = 12;

    struct Vertex {
        Index undrawn = 0;       ///< Triangles, in all runs.
        Index open = 0;          ///< Those of this run.
        Index firstUndrawn = 0;  ///< All before this one, among those around it, are drawn.
        Index loadedAt = kNone;  ///< How many were loaded before it, while it is resident.
        bool everLoaded = false;
    };

    ScheduleState(std::span<const Indices> triangles, std::size_t vertexCount,
                  std::span<const StateRun> runs);

    std::vector<Batch> batches;

    [[nodiscard]] bool finished() const { return run_ == runs_.size(); }
    [[nodiscard]] const StateRun& run() const { return runs_[run_]; }
    [[nodiscard]] bool runIsDrawn() const { return undrawnInRun_ == 0; }
    void nextRun();

    [[nodiscard]] const Indices& cornersOf(Index triangle) const { return triangles_[triangle]; }
    [[nodiscard]] bool drawn(Index triangle) const { return drawn_[triangle]; }
    [[nodiscard]] Index firstUndrawn();
    /// How many of its vertices are not resident.
    [[nodiscard]] int missing(Index triangle) const {
        const auto& [a, b, c] = triangles_[triangle];
        return int{!resident(a)} + int{!resident(b) && b != a} + int{!resident(c) && c != a && c != b};
    }
    /// Adds it to the last batch.
    void draw(Index triangle);

    [[nodiscard]] const Vertex& vertex(Index index) const { return vertices_[index]; }
    [[nodiscard]] bool resident(Index vertex) const { return vertices_[vertex].loadedAt != kNone; }
    /// The oldest first.
    [[nodiscard]] std::span<const Index> residents() const { return residents_; }
    [[nodiscard]] Index loadsSince(Index vertex) const { return loadCount_ - vertices_[vertex].loadedAt; }
    /// How many vertices must be loaded to finish this one.
    [[nodiscard]] int neighboursMissing(Index vertex);
    /// Makes it resident and, unless the run is ordered, draws what it completes.
    void load(Index vertex);
    void evict(std::span<const Index> vertices);
    /// The latest that was evicted while this run still needed it, if any.
    [[nodiscard]] Index lastEvicted();

    /// Calls `visit` with the first few of the vertex's undrawn triangles of this run.
    void forSomeOpenTriangles(Index vertex, auto visit) {
        int compared = 0;
        forOpenTriangles(vertex, [&](Index triangle) {
            visit(triangle);
            return ++compared < kMostCompared;
        });
    }

private:
    void beginRun();

    /// The same with all of them, until `visit` returns false.
    void forOpenTriangles(Index vertex, auto visit) {
        const std::span<const Index> all = around_[vertex];
        Index& first = vertices_[vertex].firstUndrawn;
        while (first < all.size() && drawn_[all[first]]) ++first;
        for (const Index triangle : all.subspan(first)) {
            if (triangle >= run().end || (!drawn_[triangle] && !visit(triangle))) return;
        }
    }

    std::span<const Indices> triangles_;
    std::span<const StateRun> runs_;
    Groups around_;
    std::vector<Vertex> vertices_;
    std::vector<bool> drawn_;
    std::vector<Index> residents_;
    std::vector<Index> evicted_;
    std::size_t run_ = 0;
    Index next_ = 0;  ///< All of this run's triangles before it are drawn.
    Index undrawnInRun_ = 0;
    Index loadCount_ = 0;
};

}  // namespace n64opt::draw
