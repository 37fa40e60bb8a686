// What the passes and the vertex scheduler know of a target.
#pragma once

namespace n64opt::draw {

/// Rough RSP cycles, for choices that are too many to simulate. The simulator has the last word.
struct RspPrices {
    float vertex = 0;    ///< To load and transform one.
    float freeSlot = 0;  ///< The share of a load's fixed cost that falls on each vertex of a full load.
    float triangle = 0;  ///< To submit one, whether or not it turns out to face away.
};

struct TargetTraits {
    unsigned vertexSlots = 0;
    RspPrices prices;
    bool litColors = false;  ///< A vertex can have a colour and a normal at once.
    bool changesVertices =
        false;               ///< A loaded vertex can be given other texture coordinates or another colour.
    bool clipRatio = false;  ///< A level can choose how far beyond the screen triangles are clipped.
};

}  // namespace n64opt::draw
