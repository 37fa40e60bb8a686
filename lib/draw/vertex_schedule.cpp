#include "lib/draw/vertex_schedule.h"

#include <algorithm>
#include <limits>
#include <optional>

#include "lib/draw/bone_order.h"
#include "lib/draw/schedule_state.h"
#include "lib/draw/slot_buffer.h"

namespace n64opt::draw {
namespace {

using Index = ScheduleState::Index;
constexpr Index kNone = ScheduleState::kNone;

/// More than overwriting a whole buffer could lose.
constexpr float kPinnedCycles = 1e4F;
/// A vertex that has many triangles to go, or has waited long, will probably be overwritten before it is
/// done.
constexpr float kDoubtPerTriangle = 0.05F;
constexpr float kDoubtPerVertexSince = 0.06F;
/// Vertices with more open triangles than this are all as far from being finished.
constexpr Index kMostOpenCounted = 100;

/// Greedy, like a minimum-degree elimination: it finishes the resident vertex that needs the fewest new
/// neighbours, which keeps the border between drawn and undrawn triangles short enough to stay in the buffer.
class Scheduler {
public:
    Scheduler(std::span<const Indices> triangles, std::size_t vertexCount, std::span<const StateRun> runs,
              const ScheduleOptions& options)
        : options_(options),
          state_(triangles, vertexCount, runs),
          buffer_(options.slots, state_.batches),
          manyBones_(std::ranges::adjacent_find(options.bones, std::not_equal_to{}) != options.bones.end()) {
        if (manyBones_ && options.keepVertices) byBone_.emplace(state_, options.bones);
    }

    std::vector<Batch> run() {
        while (!state_.finished()) makeBatch();
        buffer_.clear(buffer_.everything());
        if (manyBones_ && !byBone_) {
            for (Batch& batch : state_.batches)
                std::ranges::stable_sort(batch.vertices, {},
                                         [&](Index vertex) { return options_.bones[vertex]; });
        }
        return std::move(state_.batches);
    }

private:
    /// The cycles that overwriting a resident vertex can be expected to lose.
    [[nodiscard]] float lossOf(Index index) const {
        const ScheduleState::Vertex& vertex = state_.vertex(index);
        if (vertex.undrawn == 0) return 0;
        if (byBone_ && byBone_->pins(index)) return kPinnedCycles;
        if (vertex.open == 0)
            return options_.prices.freeSlot / 2;  // A later run needs it, perhaps much later.
        return options_.prices.vertex / (1 + kDoubtPerTriangle * static_cast<float>(vertex.open) +
                                         kDoubtPerVertexSince * static_cast<float>(state_.loadsSince(index)));
    }

    [[nodiscard]] SlotBuffer::Range rangeToOverwrite() {
        if (!options_.keepVertices) return buffer_.everything();
        return buffer_.cheapestRange([&](Index vertex) { return lossOf(vertex); }, options_.prices.freeSlot,
                                     byBone_ ? byBone_->leastLoad() : ScheduleState::kLeastLoad);
    }

    void makeBatch() {
        if (byBone_) byBone_->beginLoad();
        const SlotBuffer::Range range = rangeToOverwrite();
        state_.evict(buffer_.clear(range));
        state_.batches.emplace_back();
        std::vector<Index> loaded;
        fill(loaded, range.size);
        buffer_.load(range, loaded);
    }

    /// A load goes on into the next run, unless that needs its own.
    void fill(std::vector<Index>& loaded, std::size_t room) {
        bool goesOn = true;
        while (goesOn && !state_.finished()) {
            if (state_.runIsDrawn()) {
                state_.nextRun();
                goesOn = state_.finished() || !state_.run().newLoad;
            } else {
                goesOn = byBone_ ? byBone_->grow(loaded, room) : grow(loaded, room);
            }
        }
    }

    /// Loads what one more triangle needs. Returns whether there was room.
    bool grow(std::vector<Index>& loaded, std::size_t room) {
        const Index triangle = state_.run().ordered ? state_.firstUndrawn() : chooseTriangle();
        // A vertex that completes nothing yet is still worth a spare slot, provided that it will be kept.
        if (!options_.keepVertices && loaded.size() + state_.missing(triangle) > room) return false;
        for (const Index vertex : state_.cornersOf(triangle)) {
            if (state_.resident(vertex)) continue;
            if (loaded.size() == room) return false;
            loaded.push_back(vertex);
            state_.load(vertex);
        }
        if (!state_.drawn(triangle)) state_.draw(triangle);
        return true;
    }

    /// The one to finish next.
    Index chooseVertex() {
        Index best = kNone;
        int fewest = std::numeric_limits<int>::max();
        for (const Index vertex : state_.residents()) {
            if (state_.vertex(vertex).open == 0) continue;
            if (const int count = state_.neighboursMissing(vertex); count < fewest) {
                fewest = count;
                best = vertex;
            }
            if (fewest <= 1) break;
        }
        if (best != kNone) return best;
        // The border has closed. Take up what was dropped from it, before another piece.
        const Index evicted = state_.lastEvicted();
        return evicted != kNone ? evicted : state_.cornersOf(state_.firstUndrawn())[0];
    }

    /// Of that vertex's, the one that lacks the fewest vertices, and then whose vertices are nearest to
    /// finished.
    Index chooseTriangle() {
        Index best = kNone;
        std::pair<int, Index> bestRank{std::numeric_limits<int>::max(), 0};
        state_.forSomeOpenTriangles(chooseVertex(), [&](Index triangle) {
            std::pair<int, Index> rank{state_.missing(triangle), 0};
            for (const Index vertex : state_.cornersOf(triangle))
                rank.second += std::min(state_.vertex(vertex).open, kMostOpenCounted);
            if (rank < bestRank) {
                bestRank = rank;
                best = triangle;
            }
        });
        return best;
    }

    ScheduleOptions options_;
    ScheduleState state_;
    SlotBuffer buffer_;
    bool manyBones_;
    std::optional<BoneOrder> byBone_;
};

}  // namespace

std::vector<Batch> scheduleVertices(std::span<const Indices> triangles, std::size_t vertexCount,
                                    std::span<const StateRun> runs, const ScheduleOptions& options) {
    return Scheduler(triangles, vertexCount, runs, options).run();
}

}  // namespace n64opt::draw
