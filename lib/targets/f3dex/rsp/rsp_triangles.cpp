// The RSP's triangle commands: the tests that reject a triangle, in the microcode's order, and clipping.
#include <algorithm>
#include <cmath>

#include <glm/geometric.hpp>

#include "lib/targets/f3dex/rsp/rsp.h"

namespace n64opt::f3dex {
namespace {

using namespace rdp;
namespace geometry = gbi::geometry;

struct ClipPlane {
    unsigned flag;
    glm::dvec4 inward;  ///< Its product with a clip position is positive on the side that stays.
};

/// A convex polygon. Each of six planes adds one corner at most; rounding could ask for more, and gets none.
struct Polygon {
    std::array<Slot, 10> corners;
    std::size_t size = 0;

    void add(const Slot& corner) {
        if (size < corners.size()) corners[size++] = corner;
    }
};

std::array<ClipPlane, 6> clipPlanes(const gbi::Microcode& microcode, double ratio) {
    const ClipPlane near{outside::kNear, {0, 0, microcode.clipsNear ? 1 : 0, 1}};
    const ClipPlane far{outside::kFar, {0, 0, -1, 1}};
    const ClipPlane top{outside::kTop << outside::kGuardShift, {0, -1, 0, ratio}};
    const ClipPlane right{outside::kRight << outside::kGuardShift, {-1, 0, 0, ratio}};
    const ClipPlane bottom{outside::kBottom << outside::kGuardShift, {0, 1, 0, ratio}};
    const ClipPlane left{outside::kLeft << outside::kGuardShift, {1, 0, 0, ratio}};
    if (microcode.isF3dex3()) return {near, right, left, top, bottom, ClipPlane{0, {}}};
    return {near, far, top, right, bottom, left};
}

Slot cut(const Slot& inside, const Slot& beyond, const ClipPlane& plane, const VertexUnit& unit) {
    const double a = glm::dot(inside.clip, plane.inward);
    const double b = glm::dot(beyond.clip, plane.inward);
    // The microcode's fraction has 16 bits and stays off both ends.
    const double share = std::clamp(a > b ? std::floor(a / (a - b) * 65536) : 0.0, 1.0, 65535.0) / 65536;
    const auto between = [&](double from, double to) { return from + (to - from) * share; };
    Slot slot;
    slot.clip = inside.clip + (beyond.clip - inside.clip) * share;
    slot.screen.s = static_cast<float>(std::floor(between(inside.screen.s, beyond.screen.s)));
    slot.screen.t = static_cast<float>(std::floor(between(inside.screen.t, beyond.screen.t)));
    for (std::size_t c = 0; c < 4; ++c) {
        slot.screen.color[c] =
            static_cast<std::uint8_t>(between(inside.screen.color[c], beyond.screen.color[c]));
    }
    unit.project(slot);
    return slot;
}

}  // namespace

Carries Rsp::carries() const {
    return {unit_.mode(geometry::kShade), unit_.texture.on, unit_.mode(geometry::kDepth), unit_.texture.tile,
            unit_.texture.maxMip};
}

void Rsp::submit(const gbi::Slots& slots) {
    materialRun_ = MaterialRun::None;
    // The rules treat every triangle as drawn, so that a list is right from every side or from none.
    rdp_.mayDraw(carries());
    ++meter_.figures.trianglesSubmitted;
    const std::array<const Slot*, 3> corners{loadedSlot(slots[0]), loadedSlot(slots[1]),
                                             loadedSlot(slots[2])};
    if (std::ranges::count(corners, nullptr) != 0)
        return meter_.rsp(RspWork::Triangles, costs_.triangle.offScreen);

    const unsigned all = corners[0]->outside & corners[1]->outside & corners[2]->outside;
    const unsigned any = corners[0]->outside | corners[1]->outside | corners[2]->outside;
    if ((all & outside::kFrustum) == 0 && (any & outside::kNeedsClipping) != 0) return clip(corners);
    draw(corners, *corners[0], RspWork::Triangles);
}

void Rsp::draw(const std::array<const Slot*, 3>& corners, const Slot& provoking, RspWork work) {
    const TriangleCosts& costs = costs_.triangle;
    const unsigned all = corners[0]->outside & corners[1]->outside & corners[2]->outside;
    if ((all & outside::kFrustum) != 0) return meter_.rsp(work, costs.offScreen);

    ScreenTriangle triangle{corners[0]->screen, corners[1]->screen, corners[2]->screen};
    const auto& [a, b, c] = triangle;
    const std::int64_t area = std::int64_t{b.x - a.x} * (c.y - a.y) - std::int64_t{c.x - a.x} * (b.y - a.y);
    const bool culled = area < 0 ? unit_.mode(geometry::kCullFront) : unit_.mode(geometry::kCullBack);
    if (culled) return meter_.rsp(work, costs.backFacing);
    if (area == 0) return meter_.rsp(work, costs.zeroArea);
    if ((all & outside::kOccluded) != 0) return meter_.rsp(work, costs.occluded);

    const bool flat = !unit_.mode(geometry::kSmooth);
    if (flat) {
        for (ScreenVertex& corner : triangle)
            std::copy_n(provoking.screen.color.begin(), 3, corner.color.begin());
    }
    const Carries carried = carries();
    meter_.rsp(work, costs.drawn + (carried.texture ? costs.texture : 0) + (carried.depth ? costs.depth : 0) +
                         (flat ? costs.flat : 0));
    ++meter_.figures.trianglesDrawn;
    rdp_.triangle(triangle, carried);
    emit(carried.triangleBytes(), costs_.output.afterTriangle);
}

void Rsp::clip(const std::array<const Slot*, 3>& corners) {
    const ClipCosts& costs = costs_.clip;
    needOverlay(Overlay::Clipping);
    ++meter_.figures.trianglesClipped;
    meter_.rsp(RspWork::Clipping, costs.fixed);

    std::array<Polygon, 2> buffers;
    Polygon* polygon = buffers.data();
    Polygon* kept = &buffers[1];
    for (const Slot* corner : corners) polygon->add(*corner);
    for (const ClipPlane& plane : clipPlanes(microcode_, unit_.clipRatio)) {
        if (plane.flag == 0) continue;
        kept->size = 0;
        int dropped = 0;
        const Slot* previous = &polygon->corners[polygon->size - 1];
        for (std::size_t i = 0; i < polygon->size; ++i) {
            const Slot& corner = polygon->corners[i];
            const bool beyond = (corner.outside & plane.flag) != 0;
            if (beyond != ((previous->outside & plane.flag) != 0)) {
                kept->add(beyond ? cut(*previous, corner, plane, unit_)
                                 : cut(corner, *previous, plane, unit_));
            }
            if (!beyond) kept->add(corner);
            dropped += beyond ? 1 : 0;
            previous = &corner;
        }
        const int stayed = static_cast<int>(polygon->size) - dropped;
        const bool cuts = dropped > 0 && stayed > 0;
        meter_.rsp(RspWork::Clipping, costs.perPlane + dropped * costs.perVertexDropped +
                                          (cuts ? costs.perCut + stayed * costs.perVertexKeptByCut
                                                : stayed * costs.perVertexKept));
        std::swap(polygon, kept);
        if (polygon->size < 3) return meter_.rsp(RspWork::Clipping, costs.emptied);
    }
    const Slot& last = polygon->corners[polygon->size - 1];
    for (std::size_t i = 0; i + 2 < polygon->size; ++i) {
        meter_.rsp(RspWork::Clipping, costs.perPiece);
        draw({&polygon->corners[i], &polygon->corners[i + 1], &last}, *corners[0], RspWork::Clipping);
    }
}

/// F3DEX3's strips: each further byte is a slot, a turn in its lowest bit, and an end mark in its highest.
void Rsp::snake(std::uint64_t word) {
    constexpr int kStartCycles = 31;
    constexpr int kStepCycles = 6;
    meter_.rsp(RspWork::Triangles, kStartCycles);
    const auto byteAt = [&](unsigned i) { return static_cast<U32>(word >> (56 - 8 * i)) & 0xFFU; };
    gbi::Slots slots{byteAt(1) / 2, byteAt(2) / 2, 0};
    for (unsigned i = 3;; ++i) {
        if (i == 8) {
            if (!fetch(word)) {
                running_ = false;
                return;
            }
            i = 0;
        }
        const U32 step = byteAt(i);
        slots[1 + (step & 1U)] = slots[0];
        slots[0] = (step & 0x7EU) / 2;
        meter_.rsp(RspWork::Triangles, kStepCycles);
        submit(slots);
        if ((step & 0x80U) != 0 || overTime()) return;
    }
}

}  // namespace n64opt::f3dex
