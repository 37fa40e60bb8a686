#pragma once

#include <optional>
#include <span>

#include "lib/targets/f3dex/lists/face_writer.h"
#include "lib/draw/vertex_records.h"
#include "lib/draw/vertex_schedule.h"

namespace n64opt::codegen {

/// The state of one face. Within a stage only the geometry mode and primitive colour differ, and neither
/// needs a sync, so faces of many colours can share the vertices of one load.
struct DrawnFace {
    const PipelineState* pipeline;
    gbi::U32 geometry;
    std::optional<gbi::U32> primitiveColor;
    std::uint32_t material;
    std::uint32_t stage;
};

struct FacesToDraw {
    const RecordedFaces& recorded;
    std::span<const DrawnFace> states;
    std::span<const Stage> stages;
    const DrawPlan& plan;
    unsigned slots;
};

/// Schedules the faces' vertices, and writes the loads and triangles. The vertices go on the end of
/// `vertices`, which will be at `vertexSymbol`.
void writeBatches(const FacesToDraw& faces, ListWriter& list, gbi::VertexArray& vertices,
                  gbi::Address vertexSymbol);

}  // namespace n64opt::codegen
