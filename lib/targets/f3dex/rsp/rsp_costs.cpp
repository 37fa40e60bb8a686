#include "lib/targets/f3dex/rsp/rsp_costs.h"

#include <cmath>

namespace n64opt::f3dex {
namespace {

// F3DEX2 2.08, fifo. It has seven lights at most; the last two columns only keep bad lists in range.
constexpr RspCosts kF3dex2{
    .vertex = {.unlit = {108, 57},
               .lit = {{{116, 76},
                        {116, 76},
                        {116, 78},
                        {116, 91},
                        {116, 93},
                        {116, 106},
                        {116, 108},
                        {116, 121},
                        {116, 121},
                        {116, 121}}},
               .fog = {3, 0},
               .textureGen = {0, 10},
               .linearTextureGen = {0, 21},
               .packedNormals = {0, 0},
               .matrixProduct = 132,
               .lightDirections = {143, 143, 182, 221, 260, 299, 338, 377, 377, 377},
               .freeOfWait = 4},
    .triangle = {.secondOfPair = 0,
                 .offScreen = 27,
                 .backFacing = 39,
                 .zeroArea = 43,
                 .occluded = 0,
                 .drawn = 146,
                 .texture = 19,
                 .depth = 7,
                 .flat = -2},
    .clip = {.fixed = 44,
             .perPlane = 21,
             .perVertexKept = 17,
             .perVertexDropped = 14,
             .perCut = 349,
             .perVertexKeptByCut = 17,
             .emptied = -2,
             .perPiece = 4},
    .state = {.geometryMode = 20,
              .texture = 17,
              .highModes = 41,
              .lowModes = 40,
              .otherModes = 30,
              .moveWord = 20,
              .moveMemory = {55, 16, 28},
              .modifyVertex = 21,
              .sync = 25,
              .rdpCommand = 26,
              .load = 26,
              .image = 35,
              .scissor = 30,
              .half1 = 15,
              .rectangle = 16,
              .half2 = 31},
    .matrix = {.load = {61, 64, 40}, .multiply = 130, .push = 21, .pop = {58, 64, 40}, .popEmpty = 23},
    .flow = {.call = 64,
             .branch = 60,
             .end = 55,
             .depthBranchTaken = 70,
             .depthBranchNotTaken = 23,
             .refill = 37,
             .fetchWait = 64,
             .lastEnd = {112, 152, 60},
             .lastEndWithoutFlush = 71},
    .output = {.flushAtBytes = 352, .afterTriangle = 35, .afterCommand = 35, .first = 9},
    .clippingOverlay = {33, 544, 164},
    .lightingOverlay = {33, 520, 164},
};

// F3DEX3 at revision aca3695, without the occlusion plane.
constexpr RspCosts kF3dex3{
    .vertex = {.unlit = {133, 55},
               .lit = {{{152, 66},
                        {152, 71},
                        {152, 78},
                        {152, 85},
                        {152, 92},
                        {152, 99},
                        {152, 106},
                        {152, 113},
                        {152, 120},
                        {152, 127}}},
               .fog = {0, 0},
               .textureGen = {13, 20},
               .linearTextureGen = {13, 31},
               .packedNormals = {18, 6},
               .matrixProduct = 132,
               .lightDirections = {91, 91, 92, 117, 118, 143, 144, 169, 170, 195},
               .freeOfWait = 6},
    .triangle = {.secondOfPair = 1,
                 .offScreen = 25,
                 .backFacing = 37,
                 .zeroArea = 40,
                 .occluded = 0,
                 .drawn = 158,
                 .texture = 0,
                 .depth = 0,
                 .flat = 3},
    // Its clipper walks a ring of eight places, so these are a least-squares fit to random triangles.
    .clip = {.fixed = 27,
             .perPlane = 326,
             .perVertexKept = 20,
             .perVertexDropped = 102,
             .perCut = 232,
             .perVertexKeptByCut = 0,
             .emptied = -193,
             .perPiece = 36},
    .state = {.geometryMode = 21,
              .texture = 17,
              .highModes = 32,
              .lowModes = 31,
              .otherModes = 22,
              .moveWord = 22,
              .moveMemory = {58, 16, 32},
              .modifyVertex = 24,
              .sync = 16,
              .rdpCommand = 17,
              .load = 21,
              .image = 37,
              .scissor = 21,
              .half1 = 15,
              .rectangle = 16,
              .half2 = 25},
    .matrix = {.load = {62, 64, 44}, .multiply = 131, .push = 35, .pop = {73, 64, 44}, .popEmpty = 73},
    .flow = {.call = 65,
             .branch = 64,
             .end = 57,
             .depthBranchTaken = 74,
             .depthBranchNotTaken = 23,
             .refill = 38,
             .fetchWait = 72,
             .lastEnd = {158, 376, 120},
             .lastEndWithoutFlush = 115},
    .output = {.flushAtBytes = 184, .afterTriangle = 38, .afterCommand = 43, .first = 12},
    .clippingOverlay = {37, 912, 256},
    .lightingOverlay = {37, 912, 256},
};

// F3DZEX2 2.06H.
RspCosts forF3dzex2(RspCosts costs) {
    costs.triangle.drawn = 144;
    return costs;
}

RspCosts withOcclusionPlane(RspCosts costs) {
    costs.vertex.unlit = {149, 71};
    costs.vertex.lit[0] = {180, 83};
    for (int lights = 1; lights < 10; ++lights)
        costs.vertex.lit[lights] = {178 + 7 * lights, 81 + 7 * lights};
    costs.vertex.textureGen = {37, 24};
    costs.vertex.linearTextureGen = {48, 35};
    costs.vertex.packedNormals = {24, 6};
    costs.vertex.freeOfWait = 7;
    costs.triangle.zeroArea = 39;
    costs.triangle.occluded = 43;
    costs.triangle.drawn = 159;
    costs.clip.perCut += 40;
    return costs;
}

}  // namespace

draw::RspPrices roughPrices() {
    // Most meshes are lit, and most triangles that are submitted are drawn, with a texture and Z.
    constexpr float kShareLit = 0.75F;
    constexpr float kShareDrawn = 0.75F;
    const VertexCosts& vertex = kF3dex2.vertex;
    const TriangleCosts& triangle = kF3dex2.triangle;
    const float pair = std::lerp(static_cast<float>(vertex.unlit.perPair),
                                 static_cast<float>(vertex.lit[1].perPair), kShareLit);
    const float submitted =
        std::lerp(static_cast<float>(triangle.backFacing),
                  static_cast<float>(triangle.drawn + triangle.texture + triangle.depth), kShareDrawn);
    return {.vertex = std::round(pair / 2),
            .freeSlot = std::ceil(static_cast<float>(vertex.unlit.fixed) / gbi::kF3dex2.vertexSlots),
            .triangle = 10 * std::round(submitted / 10)};
}

RspCosts costsOf(const gbi::Microcode& microcode) {
    if (!microcode.isF3dex3()) return microcode.clipsNear ? kF3dex2 : forF3dzex2(kF3dex2);
    return microcode.occlusionPlane ? withOcclusionPlane(kF3dex3) : kF3dex3;
}

}  // namespace n64opt::f3dex
