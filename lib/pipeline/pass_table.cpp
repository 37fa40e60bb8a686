#include "lib/pipeline/pass_table.h"

#include <array>

namespace n64opt::pipeline {
namespace {

constexpr std::array kPasses{
    Pass{"schedule-vertices", "order faces so that shared vertices stay in the buffer", Preset::Exact,
         Keep::IfFaster, [](Mesh& mesh, const PassContext&) { return mesh.plan.scheduleVertices = true; }},
};

}  // namespace

std::span<const Pass> passTable() {
    return kPasses;
}

}  // namespace n64opt::pipeline
