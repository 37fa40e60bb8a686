#pragma once

#include <cstdint>
#include <functional>
#include <vector>

#include "lib/draw/vertex_schedule.h"

namespace n64opt::draw {

/// The vertex buffer while a schedule is being made. It knows which load each vertex came in, but leaves open
/// where in that load it lay until something overwrites it. So the vertices that turn out to be needed
/// longest were, in the end, always loaded furthest from the next load.
class SlotBuffer {
public:
    static constexpr std::uint32_t kNoVertex = ~0U;

    struct Range {
        unsigned first;
        unsigned size;
    };
    /// The cycles lost by overwriting a vertex.
    using Loss = std::function<float(std::uint32_t vertex)>;

    /// It fills in the `vertices` of `batches` as their places are settled.
    SlotBuffer(unsigned slots, std::vector<Batch>& batches);

    /// The range, of even size, that best trades what it overwrites against `gainPerSlot`.
    [[nodiscard]] Range cheapestRange(const Loss& loss, float gainPerSlot, unsigned leastSize);
    [[nodiscard]] Range everything() const { return {0, slots_}; }

    /// Empties a range from `cheapestRange` or `everything`, and returns the vertices that were in it.
    std::vector<std::uint32_t> clear(Range range);
    /// Loads the last batch's vertices at the start of the range just cleared.
    void load(Range range, const std::vector<std::uint32_t>& vertices);

private:
    /// Neighbouring slots that hold vertices of one load, in any order.
    struct Run {
        std::size_t batch;
        std::vector<std::uint32_t> vertices;
    };

    unsigned slots_;
    std::vector<Batch>& batches_;
    std::vector<Run> runs_;
    std::size_t gap_ = 0;  ///< Where in `runs_` the cleared range is.
};

}  // namespace n64opt::draw
