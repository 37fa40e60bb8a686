// The order to load vertices in when they have different matrices.
//
// A change of matrix costs as much as a dozen vertices, so each load has one bone's, and a bone is left only
// when nothing more can be drawn with it. Triangles across a joint wait for the later bone.
#pragma once

#include <optional>

#include "lib/draw/schedule_state.h"

namespace n64opt::draw {

class BoneOrder {
public:
    using Index = ScheduleState::Index;

    /// `bones` has each vertex's matrix. It and the state must outlive this.
    BoneOrder(ScheduleState& state, std::span<const Index> bones);

    /// Moves on to another bone if this one has nothing left to load.
    void beginLoad();
    /// The fewest slots that the load should clear. A small bone must not push out what its neighbours wait
    /// for.
    [[nodiscard]] unsigned leastLoad() const;
    /// Whether a vertex must stay, as one of the triangle that the bone was changed for.
    [[nodiscard]] bool pins(Index vertex) const;
    /// Adds a vertex to a load that has `room` for so many, or draws a triangle. Returns whether the load can
    /// go on.
    bool grow(std::vector<Index>& loaded, std::size_t room);

private:
    [[nodiscard]] bool hasGoal() const { return goal_ != ScheduleState::kNone && !state_.drawn(goal_); }
    [[nodiscard]] Index boneMissedBy(Index triangle) const;
    [[nodiscard]] std::optional<Index> missingOfBone(Index triangle) const;
    [[nodiscard]] std::optional<Index> nextOfBone();
    [[nodiscard]] Index mostWantedTriangle();
    void changeBone();

    ScheduleState& state_;
    std::span<const Index> bones_;
    Groups verticesOf_;
    Index bone_ = 0;
    Index goal_ = ScheduleState::kNone;  ///< The triangle that the bone was changed for.
    std::size_t lastPiece_ = 0;          ///< Among the bone's vertices, where the last new piece was begun.
};

}  // namespace n64opt::draw
