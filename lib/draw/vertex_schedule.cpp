#include "lib/draw/vertex_schedule.h"

#include <algorithm>
#include <limits>
#include <map>
#include <optional>

#include "lib/draw/slot_buffer.h"

namespace n64opt::codegen {
namespace {

using Index = std::uint32_t;
constexpr Index kNone = ~0U;

/// Loading a vertex again, in cycles.
constexpr float kReloadCycles = 36;
/// What a free slot is worth: a load's fixed 110 cycles, shared among the vertices of a full one.
constexpr float kSlotCycles = 4;
constexpr float kNeverCycles = 1e4F;
/// Smaller loads save a few more vertices, and lose more than that to their fixed cycles.
constexpr unsigned kLeastLoad = 16;
/// A vertex that has many triangles to go, or has waited long, will probably be overwritten before it is
/// done.
constexpr float kDoubtPerTriangle = 0.05F;
constexpr float kDoubtPerVertexSince = 0.06F;
/// Only so many of a vertex's triangles are compared, which keeps a huge fan from taking quadratic time.
constexpr int kMostCompared = 12;

/// Greedy, like a minimum-degree elimination: it finishes the resident vertex that needs the fewest new
/// neighbours, which keeps the border between drawn and undrawn triangles short enough to stay in the buffer.
class Scheduler {
public:
    Scheduler(std::span<const Indices> triangles, std::size_t vertexCount, std::span<const Stage> stages,
              const ScheduleOptions& options)
        : triangles_(triangles),
          stages_(stages),
          options_(options),
          around_(triangles, vertexCount),
          vertices_(vertexCount),
          drawn_(triangles.size()),
          buffer_(options.slots, batches_) {
        for (const Indices& triangle : triangles) {
            for (const Index vertex : triangle) ++vertices_[vertex].undrawn;
        }
        if (std::ranges::adjacent_find(options.bones, std::not_equal_to{}) == options.bones.end()) return;
        ofBone_ = Groups(options.bones, std::ranges::max(options.bones) + 1);
        byBone_ = options.keepVertices;
    }

    std::vector<Batch> run() {
        beginStage();
        while (!finished()) makeBatch();
        buffer_.clear(buffer_.everything());
        for (Batch& batch : batches_) {
            if (!options_.keepVertices && ofBone_.size() > 0)
                std::ranges::stable_sort(batch.vertices, {},
                                         [&](Index vertex) { return options_.bones[vertex]; });
        }
        return std::move(batches_);
    }

private:
    struct Vertex {
        Index undrawn = 0;       ///< Triangles, in all stages.
        Index open = 0;          ///< Those of this stage.
        Index firstUndrawn = 0;  ///< All before this one, among those around it, are drawn.
        Index loadedAt = kNone;  ///< How many were loaded before it, while it is resident.
        bool everLoaded = false;
    };

    [[nodiscard]] bool finished() const { return stage_ == stages_.size(); }
    [[nodiscard]] bool resident(Index vertex) const { return vertices_[vertex].loadedAt != kNone; }
    [[nodiscard]] int missing(Index triangle) const {
        const auto& [a, b, c] = triangles_[triangle];
        return int{!resident(a)} + int{!resident(b) && b != a} + int{!resident(c) && c != a && c != b};
    }

    void makeBatch() {
        if (byBone_ && undrawnInStage_ > 0 && !nextOfBone()) changeBone();
        const auto loss = [&](Index index) {
            const Vertex& vertex = vertices_[index];
            if (vertex.undrawn == 0) return 0.0F;
            if (hasTarget() && std::ranges::count(triangles_[target_], index) != 0) return kNeverCycles;
            if (vertex.open == 0) return kSlotCycles / 2;  // A later stage needs it, perhaps much later.
            return kReloadCycles / (1 + kDoubtPerTriangle * static_cast<float>(vertex.open) +
                                    kDoubtPerVertexSince * static_cast<float>(loadCount_ - vertex.loadedAt));
        };
        const SlotBuffer::Range range = options_.keepVertices
                                            ? buffer_.cheapestRange(loss, kSlotCycles, leastLoad())
                                            : buffer_.everything();
        for (const Index vertex : buffer_.clear(range)) {
            vertices_[vertex].loadedAt = kNone;
            if (vertices_[vertex].open > 0) dropped_.push_back(vertex);
        }
        std::erase_if(residents_, [&](Index vertex) { return !resident(vertex); });

        batches_.emplace_back();
        std::vector<Index> loaded;
        grow(loaded, range.size);
        buffer_.load(range, loaded);
    }

    void grow(std::vector<Index>& loaded, std::size_t room) {
        while (!finished()) {
            if (undrawnInStage_ == 0) {
                ++stage_;
                beginStage();
                if (!finished() && stages_[stage_].newLoad) return;
                continue;
            }
            if (byBone_) {
                if (!growByBone(loaded, room)) return;
                continue;
            }
            const Index triangle = stages_[stage_].ordered ? firstUndrawn() : chooseTriangle();
            // A vertex that completes nothing yet is still worth a spare slot, provided that it will be kept.
            if (!options_.keepVertices && loaded.size() + missing(triangle) > room) return;
            for (const Index vertex : triangles_[triangle]) {
                if (resident(vertex)) continue;
                if (loaded.size() == room) return;
                loaded.push_back(vertex);
                add(vertex);
            }
            if (!drawn_[triangle]) draw(triangle);
        }
    }

    void beginStage() {
        if (finished()) return;
        next_ = stage_ == 0 ? 0 : stages_[stage_ - 1].end;
        undrawnInStage_ = stages_[stage_].end - next_;
        dropped_.clear();
        for (Index triangle = next_; triangle < stages_[stage_].end; ++triangle) {
            for (const Index vertex : triangles_[triangle]) ++vertices_[vertex].open;
        }
    }

    /// Calls `visit` with the vertex's undrawn triangles of this stage, until it returns false.
    void forOpenTriangles(Index vertex, auto visit) {
        const std::span<const Index> all = around_[vertex];
        Index& first = vertices_[vertex].firstUndrawn;
        while (first < all.size() && drawn_[all[first]]) ++first;
        for (const Index triangle : all.subspan(first)) {
            if (triangle >= stages_[stage_].end || (!drawn_[triangle] && !visit(triangle))) return;
        }
    }

    void add(Index vertex) {
        vertices_[vertex].loadedAt = loadCount_++;
        vertices_[vertex].everLoaded = true;
        residents_.push_back(vertex);
        if (stages_[stage_].ordered) return;
        forOpenTriangles(vertex, [&](Index triangle) {
            if (missing(triangle) == 0) draw(triangle);
            return true;
        });
    }

    void draw(Index triangle) {
        drawn_[triangle] = true;
        --undrawnInStage_;
        batches_.back().triangles.push_back(triangle);
        for (const Index vertex : triangles_[triangle]) {
            --vertices_[vertex].undrawn;
            --vertices_[vertex].open;
        }
    }

    Index firstUndrawn() {
        while (drawn_[next_]) ++next_;
        return next_;
    }

    /// How many vertices must be loaded to finish this one.
    int neighboursMissing(Index vertex) {
        std::array<Index, 2 * kMostCompared> seen{};
        auto* end = seen.begin();
        int compared = 0;
        forOpenTriangles(vertex, [&](Index triangle) {
            for (const Index other : triangles_[triangle]) {
                if (other != vertex && !resident(other) && std::find(seen.begin(), end, other) == end)
                    *end++ = other;
            }
            return ++compared < kMostCompared;
        });
        return static_cast<int>(end - seen.begin());
    }

    Index chooseVertex() {
        Index best = kNone;
        int fewest = std::numeric_limits<int>::max();
        for (const Index index : residents_) {
            if (vertices_[index].open == 0) continue;
            if (const int count = neighboursMissing(index); count < fewest) {
                fewest = count;
                best = index;
            }
            if (fewest <= 1) break;
        }
        if (best != kNone) return best;
        // The border has closed. Take up what was dropped from it, before another piece.
        while (!dropped_.empty() && vertices_[dropped_.back()].open == 0) dropped_.pop_back();
        return dropped_.empty() ? triangles_[firstUndrawn()][0] : dropped_.back();
    }

    Index chooseTriangle() {
        Index best = kNone;
        Index bestScore = kNone;
        int compared = 0;
        forOpenTriangles(chooseVertex(), [&](Index triangle) {
            Index score = 1000 * static_cast<Index>(missing(triangle));
            for (const Index vertex : triangles_[triangle]) score += std::min(vertices_[vertex].open, 100U);
            if (score < bestScore) {
                bestScore = score;
                best = triangle;
            }
            return ++compared < kMostCompared;
        });
        return best;
    }

    // ---- With bones. A change of matrix costs as much as a dozen vertices, so each load has one bone's, and
    // a bone is left only when nothing more can be drawn with it. Triangles across a joint wait for the later
    // bone.

    [[nodiscard]] bool hasTarget() const { return target_ != kNone && !drawn_[target_]; }

    /// The one bone that all of a triangle's missing vertices have, if there is one.
    [[nodiscard]] Index boneMissedBy(Index triangle) const {
        Index bone = kNone;
        for (const Index vertex : triangles_[triangle]) {
            if (resident(vertex)) continue;
            if (bone != kNone && bone != options_.bones[vertex]) return kNone;
            bone = options_.bones[vertex];
        }
        return bone;
    }

    [[nodiscard]] std::optional<Index> missingOfBone(Index triangle) const {
        for (const Index vertex : triangles_[triangle]) {
            if (!resident(vertex) && options_.bones[vertex] == bone_) return vertex;
        }
        return std::nullopt;
    }

    /// A small bone must not push out what its neighbours wait for.
    [[nodiscard]] unsigned leastLoad() const {
        if (!byBone_) return kLeastLoad;
        unsigned wanted = 0;
        for (const Index vertex : ofBone_[bone_]) {
            wanted += !resident(vertex) && vertices_[vertex].open > 0 ? 1 : 0;
            if (wanted == kLeastLoad) break;
        }
        const bool pinned = hasTarget() && missing(target_) < 3;
        return std::clamp(wanted + wanted % 2, 2U, pinned ? kLeastLoad / 2 : kLeastLoad);
    }

    /// The vertex to load next, unless that needs another matrix.
    std::optional<Index> nextOfBone() {
        if (stages_[stage_].ordered && undrawnInStage_ > 0) target_ = firstUndrawn();
        if (const std::optional<Index> vertex = hasTarget() ? missingOfBone(target_) : std::nullopt)
            return vertex;
        if (stages_[stage_].ordered) return std::nullopt;
        std::pair<int, Index> best{std::numeric_limits<int>::max(), kNone};
        const auto consider = [&](Index vertex, int distance) {
            int compared = 0;
            forOpenTriangles(vertex, [&](Index triangle) {
                if (boneMissedBy(triangle) == bone_)
                    best = std::min(best, {4 * distance + missing(triangle), triangle});
                return ++compared < kMostCompared;
            });
        };
        for (const Index vertex : residents_) {
            if (vertices_[vertex].open > 0) consider(vertex, neighboursMissing(vertex));
        }
        std::optional<Index> unseen;
        for (std::size_t i = 0; i < ofBone_[bone_].size() && best.second == kNone; ++i) {
            // Going on from the last new piece keeps a bone of many pieces from taking quadratic time.
            const Index vertex = ofBone_[bone_][piece_ = (piece_ + 1) % ofBone_[bone_].size()];
            if (resident(vertex) || vertices_[vertex].open == 0) continue;
            consider(vertex, 0);
            if (!vertices_[vertex].everLoaded) unseen = vertex;
        }
        // One that only the next bone's triangles use is loaded now, so that this matrix need not come back.
        return best.second == kNone ? unseen : missingOfBone(best.second);
    }

    /// To the bone that most of the waiting triangles need.
    void changeBone() {
        if (!hasTarget()) {
            std::map<Index, std::pair<int, Index>> wishes;
            for (const Index vertex : residents_) {
                int compared = 0;
                forOpenTriangles(vertex, [&](Index triangle) {
                    const Index bone = boneMissedBy(triangle);
                    std::pair<int, Index>& wish = wishes[bone];
                    wish = {wish.first + (bone == kNone ? 0 : 1), triangle};
                    return ++compared < kMostCompared;
                });
            }
            const auto most =
                std::ranges::max_element(wishes, {}, [](const auto& wish) { return wish.second.first; });
            target_ = most == wishes.end() ? firstUndrawn() : most->second.second;
        }
        for (const Index vertex : triangles_[target_]) {
            if (!resident(vertex)) bone_ = options_.bones[vertex];
        }
    }

    /// Returns whether the load can go on.
    bool growByBone(std::vector<Index>& loaded, std::size_t room) {
        const std::optional<Index> vertex = nextOfBone();
        if (vertex && loaded.size() < room) {
            add(loaded.emplace_back(*vertex));
            return true;
        }
        if (vertex) return false;
        changeBone();
        // An earlier stage may have left all that it needs.
        if (missing(target_) > 0) return loaded.empty();
        draw(target_);
        return true;
    }

    std::span<const Indices> triangles_;
    std::span<const Stage> stages_;
    ScheduleOptions options_;
    Groups around_;
    std::vector<Vertex> vertices_;
    std::vector<bool> drawn_;
    std::vector<Batch> batches_;
    SlotBuffer buffer_;
    std::vector<Index> residents_;
    std::vector<Index> dropped_;  ///< Overwritten while this stage still needed them.
    std::size_t stage_ = 0;
    Index next_ = 0;
    Index undrawnInStage_ = 0;
    Index loadCount_ = 0;
    bool byBone_ = false;
    Groups ofBone_;
    Index bone_ = 0;
    Index target_ =
        kNone;  ///< The triangle that the bone was changed for. Its vertices stay until it is drawn.
    std::size_t piece_ = 0;
};

}  // namespace

std::vector<Batch> scheduleVertices(std::span<const Indices> triangles, std::size_t vertexCount,
                                    std::span<const Stage> stages, const ScheduleOptions& options) {
    return Scheduler(triangles, vertexCount, stages, options).run();
}

}  // namespace n64opt::codegen
