#include "lib/targets/f3dex/lists/level_table.h"

#include <algorithm>
#include <map>

#include <fmt/core.h>

#include "lib/base/error.h"
#include "lib/runtime/n64opt_level_table.h"
#include "lib/scene/geometry.h"
#include "lib/targets/f3dex/gbi/codec.h"
#include "lib/targets/f3dex/lists/table_bytes.h"

namespace n64opt::f3dex {
namespace {

using namespace gbi;

static_assert(kSkyReach == float{LEVEL_SKY_REACH});

void appendShorts(Bytes& bytes, glm::vec3 point) {
    for (int axis = 0; axis < 3; ++axis)
        appendBig(bytes, static_cast<std::int16_t>(std::clamp(point[axis], -32768.0F, 32767.0F)));
}

Bytes packed(const Bits& set, std::span<const U32> painted, std::size_t blocks) {
    Bytes plain((blocks + 7) / 8);
    set.forEach([&](std::uint32_t block) { plain[block / 8] |= 1U << block % 8; });
    Bytes bytes{static_cast<std::uint8_t>(painted.size())};
    for (const U32 block : painted) {
        appendBig(bytes, static_cast<std::uint16_t>(block));
        plain[block / 8] &= ~(1U << block % 8);
    }
    for (std::size_t i = 0; i < plain.size();) {
        const std::uint8_t byte = plain[i++];
        bytes.push_back(byte);
        if (byte != 0 && byte != 0xFF) continue;
        bytes.push_back(0);
        for (; i < plain.size() && plain[i] == byte && bytes.back() < 0xFF; ++i) ++bytes.back();
    }
    return bytes;
}

class TableWriter {
public:
    TableWriter(const Level& level, const Grid& grid)
        : level_(level),
          grid_(grid),
          steps_(std::ldexp(1.0F, grid.precision)),
          everything_(level.blocks.size()) {
        for (std::size_t i = 0; i < level.blocks.size(); ++i) everything_.add(i);
    }

    Bytes run(const ListPlaces& lists, const Microcode& microcode) {
        const auto firstOf = [&](BlockKind kind) {
            return std::ranges::count_if(level_.blocks,
                                         [&](const Block& block) { return block.kind < kind; });
        };
        set(LEVEL_FIRST_MASK, firstOf(BlockKind::Mask));
        set(LEVEL_FIRST_OPAQUE, firstOf(BlockKind::Opaque));
        set(LEVEL_FIRST_TRANSLUCENT, firstOf(BlockKind::Translucent));
        set(LEVEL_FIRST_TILE, level_.blocks.size());
        set(LEVEL_FIRST_OCCLUDER, lists.drawings.size());
        set(LEVEL_ITEMS, lists.drawings.size() + level_.occluders.size());
        set(LEVEL_BEGIN, lists.begin);
        set(LEVEL_END, lists.end);
        set(LEVEL_BLOCK_OCCLUDERS, level_.blockOccluders);
        set(LEVEL_CLIP_RATIO, microcode.isF3dex3() ? 0 : level_.clipRatio);
        set(LEVEL_PUSH_MATRIX, encode(SetMatrix{{}, SetMatrix::kPush}, microcode.family) >> 32U);
        set(LEVEL_POP_MATRIX, encode(PopMatrix{}, microcode.family) >> 32U);
        set(LEVEL_STEPS, floatWord(steps_));
        set(LEVEL_NEAR, floatWord(level_.nearPlane() * steps_));
        for (int axis = 0; axis < 3; ++axis) set(LEVEL_ORIGIN + axis, floatWord(grid_.origin[axis]));
        for (int i = 0; i < LEVEL_MOST_BANDS; ++i) {
            const bool used = i < std::min<std::ptrdiff_t>(std::ssize(level_.bands), LEVEL_MOST_BANDS - 1);
            set(LEVEL_BANDS + i,
                used ? std::min(std::pow(level_.bands[i] * steps_ / float{LEVEL_DISTANCE_STEPS}, 2), 4e9)
                     : ~0U);
        }
        writeBoxes();
        writeDrawings(lists);
        writeOccluders();
        set(LEVEL_ROOT, writeLink(level_.visible.tree.root));
        bytes_.resize(roundUp(bytes_.size(), 8));
        return std::move(bytes_);
    }

private:
    void set(int field, auto value) { storeBig(&bytes_[sizeof(U32) * field], static_cast<U32>(value)); }
    [[nodiscard]] glm::vec3 inSteps(glm::vec3 point) const { return (point - grid_.origin) * steps_; }

    /// Equal sets, planes and nodes are stored once.
    U32 store(const Bytes& data, std::size_t alignment) {
        const auto [entry, added] = stored_.try_emplace({alignment, data});
        if (added) {
            bytes_.resize(roundUp(bytes_.size(), alignment));
            entry->second = static_cast<U32>(bytes_.size());
            bytes_.insert(bytes_.end(), data.begin(), data.end());
        }
        return entry->second;
    }

    void appendPlane(Bytes& bytes, const Plane& plane) const {
        for (int axis = 0; axis < 3; ++axis) appendFloat(bytes, plane.normal[axis]);
        appendFloat(bytes, -plane.heightOf(grid_.origin) * steps_);
    }

    void writeBoxes() {
        set(LEVEL_BOXES, bytes_.size());
        const auto append = [&](const Box& box) {
            appendShorts(bytes_, glm::floor(box.low));
            appendShorts(bytes_, glm::ceil(box.high));
        };
        for (const Block& block : level_.blocks)
            append({inSteps(block.bounds.low), inSteps(block.bounds.high)});
        std::vector<Box> tiles(level_.sky.parts.size());
        for (const Face& face : level_.sky.faces) tiles[face.part].add(boundsOf(face));
        std::ranges::for_each(tiles, append);
        for (const Occluder& occluder : level_.occluders) {
            Box box;
            for (const glm::vec3 corner : occluder.corners) box.add(inSteps(corner));
            append(box);
        }
    }

    void writeDrawings(const ListPlaces& lists) {
        constexpr std::size_t kMostMaterials = 1U << (31U - LEVEL_LIST_BITS);
        if (lists.materials.size() > kMostMaterials)
            throw Error(
                fmt::format("has more than {} materials, which is the limit for a level", kMostMaterials));
        set(LEVEL_DRAWINGS, bytes_.size());
        for (std::size_t i = 0; i < lists.drawings.size(); ++i) {
            const BlockLists& drawing = lists.drawings[i];
            const float error =
                drawing.distantList == 0
                    ? 0
                    : std::ceil(level_.blocks[i].distantError * steps_ * float{LEVEL_ERROR_FRACTIONS});
            const bool distant = error > 0 && error <= 0xFFFF && drawing.distantList - drawing.list <= 0xFFFF;
            // A list beyond these bits is beyond the console's memory too, which the linker reports.
            appendBig(bytes_, 2 * drawing.material << U32{LEVEL_LIST_BITS} | drawing.list);
            appendBig(bytes_, static_cast<std::uint16_t>(distant ? drawing.distantList - drawing.list : 0));
            appendBig(bytes_, static_cast<std::uint16_t>(distant ? error : 0));
        }
        set(LEVEL_MATERIALS, bytes_.size());
        for (const auto& [tested, untested] : lists.materials) {
            appendBig(bytes_, tested);
            appendBig(bytes_, untested);
        }
    }

    void writeOccluders() {
        set(LEVEL_OCCLUDERS, bytes_.size());
        for (const Occluder& occluder : level_.occluders) {
            const glm::vec3 normal = glm::normalize(areaVector(occluder));
            appendPlane(bytes_, {normal, glm::dot(normal, occluder.corners[0])});
            appendFloat(bytes_, glm::length(areaVector(occluder)) / 2 * steps_ * steps_);
            appendFloat(bytes_, occluder.twoSided ? 1 : 0);
            for (const glm::vec3 corner : occluder.corners) {
                for (int axis = 0; axis < 3; ++axis) appendFloat(bytes_, inSteps(corner)[axis]);
            }
        }
    }

    U32 writeLink(CellTree::Link link) {
        if (link < 0) {
            const int cell = CellTree::cellOf(link);
            const Bits& set = cell == CellTree::kNoCell ? everything_ : level_.visible.sets[cell];
            const bool painted = cell != CellTree::kNoCell && !level_.painted.empty();
            return LEVEL_LEAF | store(packed(set, painted ? level_.painted[cell] : std::span<const U32>(),
                                             level_.blocks.size()),
                                      1);
        }
        const CellTree::Node& node = level_.visible.tree.nodes[link];
        const U32 front = writeLink(node.children[0]);
        const U32 back = writeLink(node.children[1]);
        if (front == back) return front;
        Bytes plane;
        appendPlane(plane, node.plane);
        Bytes record;
        for (const U32 word : {store(plane, 4), front, back}) appendBig(record, word);
        return store(record, 4);
    }

    const Level& level_;
    const Grid& grid_;
    float steps_;
    Bits everything_;
    Bytes bytes_ = Bytes(sizeof(U32) * LEVEL_HEADER_WORDS);
    std::map<std::pair<std::size_t, Bytes>, U32> stored_;
};

}  // namespace

Bytes levelTable(const Level& level, const Grid& grid, const ListPlaces& lists, const Microcode& microcode) {
    return TableWriter(level, grid).run(lists, microcode);
}

Bytes occlusionPlaneCandidates(std::span<const Occluder> occluders) {
    Bytes bytes;
    for (const Occluder& occluder : occluders) {
        const glm::vec3 center = (occluder.corners[0] + occluder.corners[2]) / 2.0F;
        // Rounding goes inwards.
        for (const glm::vec3 corner : occluder.corners)
            appendShorts(bytes, glm::round(corner + glm::clamp(center - corner, -0.49F, 0.49F)));
        appendFloat(bytes, glm::length(areaVector(occluder)) / 2);
    }
    bytes.resize(roundUp(bytes.size(), 8));
    return bytes;
}

}  // namespace n64opt::f3dex
