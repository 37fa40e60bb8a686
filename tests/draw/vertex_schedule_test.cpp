#include "lib/draw/vertex_schedule.h"

#include <algorithm>
#include <numeric>

#include "lib/targets/f3dex/rsp/rsp_costs.h"
#include "tests/support/property.h"

namespace n64opt::draw {
namespace {

using test::anyIn;

std::vector<Indices> grid(std::uint32_t side) {
    std::vector<Indices> triangles;
    for (std::uint32_t i = 0; i < side * (side - 1); ++i) {
        if (i % side == side - 1) continue;
        triangles.push_back({i, i + 1, i + side});
        triangles.push_back({i + 1, i + side + 1, i + side});
    }
    return triangles;
}

TEST(VertexSchedule, EveryTriangleIsDrawnOnceInItsStageFromSlotsThatHoldItsVertices) {
    test::checkProperty(300, [] {
        const int vertexCount = anyIn(1, 150);
        std::vector<Indices> triangles(anyIn(1, 300));
        const int reach = anyIn(1, vertexCount);
        for (Indices& triangle : triangles) {
            const int base = anyIn(0, vertexCount - reach);
            for (std::uint32_t& vertex : triangle) vertex = base + anyIn(0, reach - 1);
        }
        std::vector<StateRun> stages;
        for (std::uint32_t end = 0; end < triangles.size();) {
            end = std::min<std::uint32_t>(end + anyIn(1, 150), triangles.size());
            stages.push_back({end, anyIn(0, 2) == 0, anyIn(0, 2) == 0});
        }
        std::vector<std::uint32_t> bones(static_cast<std::size_t>(anyIn(0, 1)) * vertexCount);
        for (std::uint32_t& bone : bones) bone = anyIn(0, reach % 40);
        const ScheduleOptions options{anyIn(0, 1) == 0 ? 32U : 56U, f3dex::roughPrices(), anyIn(0, 3) != 0,
                                      bones};

        std::vector<std::uint32_t> slots(options.slots, ~0U);
        std::vector<std::uint32_t> drawn;
        for (const Batch& batch : scheduleVertices(triangles, vertexCount, stages, options)) {
            RC_ASSERT(batch.firstSlot + batch.vertices.size() <= options.slots);
            for (std::size_t i = 1; i < batch.vertices.size() && !bones.empty(); ++i) {
                const std::uint32_t last = bones[batch.vertices[i - 1]];
                RC_ASSERT((options.keepVertices ? bones[batch.vertices[i]] == last
                                                : bones[batch.vertices[i]] >= last));
            }
            std::ranges::copy(batch.vertices, slots.begin() + batch.firstSlot);
            for (const std::uint32_t triangle : batch.triangles) {
                for (const std::uint32_t vertex : triangles[triangle])
                    RC_ASSERT(std::ranges::count(slots, vertex) > 0);
                drawn.push_back(triangle);
            }
        }
        RC_ASSERT(drawn.size() == triangles.size());
        auto first = drawn.begin();
        for (const StateRun& stage : stages) {
            if (!stage.ordered) std::sort(first, drawn.begin() + stage.end);
            first = drawn.begin() + stage.end;
        }
        std::vector<std::uint32_t> all(triangles.size());
        std::iota(all.begin(), all.end(), 0U);
        RC_ASSERT(drawn == all);
    });
}

TEST(VertexSchedule, AGridNarrowEnoughToSweepLoadsFewVerticesTwiceAndInEvenLoads) {
    const std::vector<Indices> triangles = grid(12);
    const std::vector<Batch> batches = scheduleVertices(
        triangles, 144, std::array{StateRun{static_cast<std::uint32_t>(triangles.size()), false, false}},
        {.prices = f3dex::roughPrices()});
    std::size_t loaded = 0;
    for (const Batch& batch : batches) {
        loaded += batch.vertices.size();
        EXPECT_TRUE(batch.vertices.size() % 2 == 0 || &batch == &batches.back());
    }
    EXPECT_LE(loaded, 160U);  // Separate batches of 32 would need about 200.
}

TEST(VertexSchedule, VerticesOutliveAChangeOfMaterial) {
    const std::vector<Batch> batches =
        scheduleVertices(grid(4), 16, std::array{StateRun{9, false, false}, StateRun{18, false, false}},
                         {.prices = f3dex::roughPrices()});
    ASSERT_EQ(batches.size(), 1U);
    EXPECT_EQ(batches[0].vertices.size(), 16U);
}

}  // namespace
}  // namespace n64opt::draw
