// What each command costs on the RSP, in cycles, with its 12 cycles of dispatch.
//
// The figures come from the real microcodes on a cycle-counting interpreter (docs/simulator.md). Each is the
// cost with free DMA; a `wait` is the further, estimated time spent waiting for a transfer.
#pragma once

#include <array>

#include "lib/draw/target_traits.h"
#include "lib/targets/f3dex/gbi/microcode.h"

namespace n64opt::f3dex {

/// A command that reads `bytes` from RDRAM.
struct Transfer {
    int cycles;
    int bytes;
    int wait;
};

/// Vertices go through the RSP in pairs.
struct PairCost {
    int fixed;
    int perPair;
};

struct VertexCosts {
    PairCost unlit;
    std::array<PairCost, 10> lit;  ///< By the number of lights.
    PairCost fog;                  ///< This and the next three add to the others.
    PairCost textureGen;
    PairCost linearTextureGen;
    PairCost packedNormals;
    int matrixProduct;                    ///< On the first load after a matrix changes.
    std::array<int, 10> lightDirections;  ///< On the first lit one, by the number of lights.
    int freeOfWait;                       ///< So many vertices arrive while the load is being set up.
};

/// These leave dispatch out, since two triangles can share it.
struct TriangleCosts {
    int secondOfPair;
    int offScreen;
    int backFacing;
    int zeroArea;
    int occluded;
    int drawn;
    int texture;  ///< This and the next two add to `drawn`.
    int depth;
    int flat;
};

struct ClipCosts {
    int fixed;
    int perPlane;
    int perVertexKept;
    int perVertexDropped;
    int perCut;
    int perVertexKeptByCut;
    int emptied;
    int perPiece;
};

struct StateCosts {
    int geometryMode;
    int texture;
    int highModes;
    int lowModes;
    int otherModes;
    int moveWord;
    Transfer moveMemory;
    int modifyVertex;
    int sync;
    int rdpCommand;
    int load;
    int image;
    int scissor;
    int half1;
    int rectangle;
    int half2;
};

struct MatrixCosts {
    Transfer load;
    int multiply;  ///< This and the next add to `load`.
    int push;
    Transfer pop;
    int popEmpty;
};

struct FlowCosts {
    int call;
    int branch;
    int end;
    int depthBranchTaken;
    int depthBranchNotTaken;
    int refill;
    int fetchWait;
    Transfer lastEnd;
    int lastEndWithoutFlush;
};

struct OutputCosts {
    int flushAtBytes;
    int afterTriangle;
    int afterCommand;
    int first;
};

struct RspCosts {
    VertexCosts vertex;
    TriangleCosts triangle;
    ClipCosts clip;
    StateCosts state;
    MatrixCosts matrix;
    FlowCosts flow;
    OutputCosts output;
    Transfer clippingOverlay;
    Transfer lightingOverlay;
};

inline constexpr int kDispatchCycles = 12;
inline constexpr int kCommandsPerFetch = 21;

[[nodiscard]] RspCosts costsOf(const gbi::Microcode& microcode);

/// The costs in round figures. They serve all the microcodes, whose differences are smaller than the rounding
/// of any guess at what a camera sees.
[[nodiscard]] draw::RspPrices roughPrices();

}  // namespace n64opt::f3dex
