// Hand-written lists, run in a frame of ours.
#pragma once

#include "lib/targets/f3dex/gbi/program.h"
#include "lib/targets/f3dex/rsp/simulator.h"
#include "lib/targets/f3dex/simulate/frame.h"

namespace n64opt::test {

/// The camera is 1000 units along +Z, and a unit at the origin is about a quarter of a pixel.
class ListRig {
public:
    explicit ListRig(const char* microcode = "f3dex2") {
        program.microcode = gbi::findMicrocode(microcode);
        const auto at = [](int x, int y) {
            return gbi::Vertex{{static_cast<std::int16_t>(x), static_cast<std::int16_t>(y), 0},
                               0,
                               {static_cast<std::int16_t>(x + 200), static_cast<std::int16_t>(y + 200)},
                               {255, 0, 0, 255}};
        };
        vertices = program.add({"vertices", gbi::VertexArray{at(-200, -200), at(200, -200), at(0, 200),
                                                             at(30000, 0), at(30000, 100), at(31000, 0)}});
        texels = program.add({"texels", Bytes(8192, 0xFF)});
        identity = program.add({"identity", gbi::Matrix::from(glm::dmat4(1))});
    }

    gbi::Program program;
    rdp::Options options;
    gbi::Address vertices;  ///< A red triangle on screen, then one far to the right.
    gbi::Address texels;    ///< White.
    gbi::Address identity;

    /// Lighting is turned off and the six vertices are loaded first.
    [[nodiscard]] rdp::Result run(const gbi::CommandList& commands) const {
        gbi::CommandList list{gbi::SetGeometryMode{gbi::geometry::kLighting, 0}, gbi::SetTexture{},
                              gbi::LoadVertices{vertices, 6, 0}};
        list.insert(list.end(), commands.begin(), commands.end());
        list.emplace_back(gbi::EndList{});
        gbi::Program whole = program;
        const gbi::Address entry = whole.add({"list", list});
        const gbi::Binary binary = gbi::link(whole);
        const f3dex::Frame frame({binary.bytes, program.microcode}, {{{0, 0, 1000}, {}, 50, 100, 5000}},
                                 binary.offsetOf(entry));
        return f3dex::simulate(frame.task(), options);
    }
};

inline constexpr gbi::Triangle kTriangle{{0, 1, 2}};

[[nodiscard]] inline gbi::CommandList operator+(gbi::CommandList a, const gbi::CommandList& b) {
    a.insert(a.end(), b.begin(), b.end());
    return a;
}

}  // namespace n64opt::test
