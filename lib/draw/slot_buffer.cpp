#include "lib/draw/slot_buffer.h"

#include <algorithm>
#include <limits>

namespace n64opt::draw {

SlotBuffer::SlotBuffer(unsigned slots, std::vector<Batch>& batches)
    : slots_(slots), batches_(batches), runs_{{0, std::vector(slots, kNoVertex)}} {}

SlotBuffer::Range SlotBuffer::cheapestRange(const Loss& loss, float gainPerSlot, unsigned leastSize) {
    // A range takes the cheapest vertices of the runs at its two ends, and all of those between. So its loss
    // is the difference of two running sums: one for where it starts, and one for where it ends.
    std::vector<float> upToStart(slots_ + 1);
    std::vector<float> upToEnd(slots_ + 1);
    std::vector<unsigned> runStart(slots_ + 1);
    std::vector<unsigned> runEnd(slots_ + 1);
    unsigned start = 0;
    std::vector<std::pair<float, std::uint32_t>> ranked;
    for (Run& run : runs_) {
        ranked.clear();
        for (const std::uint32_t vertex : run.vertices)
            ranked.emplace_back(vertex == kNoVertex ? 0 : loss(vertex), vertex);
        std::ranges::sort(ranked, std::greater{});
        const auto size = static_cast<unsigned>(ranked.size());
        for (unsigned i = 0; i < size; ++i) {
            run.vertices[i] = ranked[i].second;
            upToStart[start + i + 1] = upToStart[start + i] + ranked[i].first;
            upToEnd[start + i + 1] = upToEnd[start + i] + ranked[size - 1 - i].first;
            runStart[start + i] = start;
            runEnd[start + i] = start + size;
        }
        start += size;
    }

    Range best = everything();
    float bestCost = std::numeric_limits<float>::max();
    for (unsigned first = 0; first + leastSize <= slots_; ++first) {
        for (unsigned end = first + leastSize; end <= slots_; end += 2) {
            if (first != runStart[first] && end < runEnd[first]) continue;  // It would cut a run in two.
            const float cost =
                upToEnd[end] - upToStart[first] - gainPerSlot * static_cast<float>(end - first);
            if (cost < bestCost) {
                bestCost = cost;
                best = {first, end - first};
            }
        }
    }
    return best;
}

std::vector<std::uint32_t> SlotBuffer::clear(Range range) {
    std::vector<std::uint32_t> removed;
    unsigned start = 0;
    gap_ = 0;
    for (Run& run : runs_) {
        const auto end = static_cast<unsigned>(start + run.vertices.size());
        gap_ += start < range.first ? 1 : 0;
        for (unsigned slot = std::max(start, range.first); slot < std::min(end, range.first + range.size);
             ++slot) {
            const std::uint32_t vertex = run.vertices.back();
            run.vertices.pop_back();
            if (vertex == kNoVertex) continue;
            Batch& batch = batches_[run.batch];
            batch.vertices[slot - batch.firstSlot] = vertex;
            removed.push_back(vertex);
        }
        start = end;
    }
    std::erase_if(runs_, [](const Run& run) { return run.vertices.empty(); });
    return removed;
}

void SlotBuffer::load(Range range, const std::vector<std::uint32_t>& vertices) {
    batches_.back().firstSlot = range.first;
    batches_.back().vertices.resize(vertices.size());
    const auto insert = [&](std::vector<std::uint32_t> contents) {
        if (!contents.empty())
            runs_.insert(runs_.begin() + static_cast<std::ptrdiff_t>(gap_),
                         {batches_.size() - 1, std::move(contents)});
    };
    insert(std::vector(range.size - vertices.size(), kNoVertex));
    insert({vertices.rbegin(), vertices.rend()});
}

}  // namespace n64opt::draw
