#include "lib/passes/level/partition.h"

#include <map>
#include <queue>
#include <utility>

#include <glm/gtc/bitfield.hpp>

#include "lib/base/parallel.h"
#include "lib/scene/geometry.h"
#include "lib/scene/indexing.h"

namespace n64opt::passes {
namespace {

using Index = std::uint32_t;

// In RSP cycles. The simulator has the last word, so these need only be near.
/// What each partition takes a block's fixed cost to be, in steps of about 1.6. The first are near a call and
/// a vertex load; the later ones serve where the CPU limits.
constexpr std::array<float, 8> kBlockCosts{250, 450, 800, 1300, 2100, 3400, 5500, 10000};
/// Of the processor's time to test a box, as a share of the block's cost.
constexpr float kTestCost = 0.08F;
/// Of a hidden surface that would fill a steradian of the view, if half of it faced the camera.
constexpr float kFillCost = 18000;
/// Of the Z test on a surface that is not flat, and so cannot be painted (paint_order.h), in the same terms.
constexpr float kDepthTestCost = 20000;
/// What no observer sees may still be seen, from about this many metres, by this share of the cameras.
constexpr float kStrangerDistance = 10;
constexpr float kStrangerShare = 0.02F;

constexpr std::size_t kMostFaces = 400;

BlockKind kindOf(const Material& material) {
    if (material.role == Role::SkyWindow) return BlockKind::Window;
    return material.layer == Layer::Translucent ? BlockKind::Translucent : BlockKind::Opaque;
}

Block blockOf(const Mesh& mesh, std::vector<Index> faces) {
    Block block{std::move(faces), {}};
    block.kind = kindOf(mesh.materials[mesh.faces[block.faces[0]].material]);
    for (const Index face : block.faces) block.bounds.add(boundsOf(mesh.faces[face]));
    return block;
}

/// The faces that are not a mover's, in groups of one material and one key, by their kind and then their key.
std::vector<std::vector<Index>> groupFaces(const Mesh& mesh, const auto& keyOf) {
    std::map<std::tuple<BlockKind, std::int64_t, Index>, std::vector<Index>> groups;
    for (Index i = 0; i < mesh.faces.size(); ++i) {
        const Face& face = mesh.faces[i];
        if (mesh.parts[face.part].mover == 0)
            groups[{kindOf(mesh.materials[face.material]), keyOf(face), face.material}].push_back(i);
    }
    std::vector<std::vector<Index>> result;
    result.reserve(groups.size());
    for (auto& [key, faces] : groups) result.push_back(std::move(faces));
    return result;
}

std::vector<Block> blocksBy(const Mesh& mesh, const auto& keyOf) {
    std::vector<Block> blocks;
    for (std::vector<Index>& faces : groupFaces(mesh, keyOf))
        blocks.push_back(blockOf(mesh, std::move(faces)));
    return blocks;
}

template <class T>
std::vector<T> unionOf(const std::vector<T>& a, const std::vector<T>& b) {
    std::vector<T> both;
    both.reserve(a.size() + b.size());
    std::ranges::set_union(a, b, std::back_inserter(both));
    return both;
}

struct Viewers {
    std::span<const Observer> observers;
    std::vector<float> weights;  ///< Those who see most count most, since theirs are the slow frames.
    float stranger;
    float metre;
    bool paints;
    draw::RspPrices prices;
};

/// Joins the faces of one material.
class Joiner {
public:
    /// Faces that are near each other should be near in `faces`.
    Joiner(const Mesh& mesh, const std::vector<Index>& faces, const Viewers& viewers)
        : mesh_(mesh), viewers_(viewers), groups_(faces.size()) {
        Numbering<std::tuple<glm::vec3, glm::vec2, glm::vec4>> vertices;
        Numbering<glm::vec3> places;
        std::vector<Indices> placesOf(faces.size());
        for (Index i = 0; i < faces.size(); ++i) {
            const Face& face = mesh.faces[faces[i]];
            Group& group =
                groups_[i] = {{faces[i]}, {}, {}, boundsOf(face), areaOf(face), Bits(viewers.weights.size())};
            for (std::size_t k = 0; k < 3; ++k) {
                const Corner& corner = face.corners[k];
                group.vertices.push_back(vertices({corner.position, corner.uv, corner.color}));
                placesOf[i][k] = places(corner.position);
            }
            std::ranges::sort(group.vertices);
            if (viewers.paints && !face.twoSided && mesh.materials[face.material].layer == Layer::Opaque &&
                mesh.materials[face.material].role == Role::Surface)
                group.plane = {normalOf(face), glm::dot(normalOf(face), face.corners[0].position)};
            for (std::size_t k = 0; k < viewers.observers.size(); ++k) {
                if (viewers.observers[k].sees.has(faces[i])) group.seenBy.add(k);
            }
        }
        const Groups around(placesOf, places.size());
        for (std::size_t place = 0; place < around.size(); ++place) linkRuns(around[place]);
        // Translucent blocks are sorted by their centres, so each must be one piece.
        std::vector<Index> all(kindOf(mesh.materials[mesh.faces[faces[0]].material]) == BlockKind::Translucent
                                   ? 0
                                   : faces.size());
        std::iota(all.begin(), all.end(), 0U);
        linkRuns(all);
        for (Group& group : groups_) tidy(group.neighbours);
    }

    std::vector<Block> joinAt(float blockCost) {
        blockCost_ = blockCost;
        for (Group& group : groups_) group.cost = group.faces.empty() ? 0 : costOf(group, group);
        for (Index i = 0; i < groups_.size(); ++i) offer(i, i);
        while (!offers_.empty()) {
            const auto [gain, a, b, size] = offers_.top();
            offers_.pop();
            if (!groups_[a].faces.empty() && !groups_[b].faces.empty() &&
                groups_[a].faces.size() + groups_[b].faces.size() == size)
                join(a, b);
        }
        std::vector<Block> blocks;
        for (const Group& group : groups_) {
            if (!group.faces.empty()) blocks.push_back(blockOf(mesh_, group.faces));
        }
        return blocks;
    }

private:
    struct Group {
        std::vector<Index> faces;
        std::vector<Index> vertices;
        std::vector<Index> neighbours;
        Box box;
        float area = 0;
        Bits seenBy;
        std::optional<Plane> plane = {};
        float cost = 0;
    };

    static void tidy(std::vector<Index>& list) {
        std::ranges::sort(list);
        list.erase(std::unique(list.begin(), list.end()), list.end());
    }

    void linkRuns(std::span<const Index> run) {
        for (std::size_t i = 0; i < run.size(); ++i) {
            for (std::size_t k = i + 1; k < std::min(i + 3, run.size()); ++k) {
                groups_[run[i]].neighbours.push_back(run[k]);
                groups_[run[k]].neighbours.push_back(run[i]);
            }
        }
    }

    [[nodiscard]] std::optional<Plane> planeOf(const Group& a, const Group& b) const {
        if (!a.plane || !b.plane || glm::dot(a.plane->normal, b.plane->normal) < 0.999F) return std::nullopt;
        const Group& small = a.area > b.area ? b : a;
        const Plane plane = a.area > b.area ? *a.plane : *b.plane;
        const bool flat = std::ranges::all_of(mesh_.faces[small.faces[0]].corners, [&](const Corner& corner) {
            return std::abs(plane.heightOf(corner.position)) < 0.008F * viewers_.metre;
        });
        return flat ? std::optional(plane) : std::nullopt;
    }

    /// Of the two as one block. They may be the same.
    float costOf(const Group& a, const Group& b) {
        const bool same = &a == &b;
        Box box = a.box;
        box.add(b.box);
        const float radius = box.diagonal() / 2;
        const float area = a.area + (same ? 0 : b.area);
        const auto triangles = static_cast<float>(a.faces.size() + (same ? 0 : b.faces.size()));
        shared_.clear();
        std::ranges::set_union(a.vertices, b.vertices, std::back_inserter(shared_));
        const float drawing = blockCost_ + viewers_.prices.triangle * triangles +
                              viewers_.prices.vertex * static_cast<float>(shared_.size());
        const float fill = kFillCost + ((same ? a.plane : planeOf(a, b)) ? 0 : kDepthTestCost);
        const auto from = [&](float distance) {
            // A quarter of all directions are in view, and more for a box that is wide or near.
            const float inView =
                0.25F +
                0.75F * radius * radius / (radius * radius + distance * (distance + 2 * radius) / 2 + 1e-9F);
            return kTestCost * blockCost_ + inView * drawing +
                   fill / 4 * area / (distance * distance + area + 1e-9F);
        };
        float cost = viewers_.stranger * from(kStrangerDistance * viewers_.metre);
        seenBy_ = a.seenBy;
        seenBy_ |= b.seenBy;
        seenBy_.forEach([&](Index k) {
            cost += viewers_.weights[k] * from(glm::distance(viewers_.observers[k].eye, box.center()));
        });
        return cost;
    }

    /// To each neighbour from `first` up.
    void offer(Index index, Index first) {
        const Group& group = groups_[index];
        for (const Index neighbour : group.neighbours) {
            const Group& other = groups_[neighbour];
            const std::size_t size = group.faces.size() + other.faces.size();
            if (neighbour < first || neighbour == index || size > kMostFaces) continue;
            const float gain = group.cost + other.cost - costOf(group, other);
            if (gain > 0)
                offers_.emplace(gain / (group.cost + other.cost), std::min(index, neighbour),
                                std::max(index, neighbour), size);
        }
    }

    void join(Index kept, Index gone) {
        Group& group = groups_[kept];
        const Group other = std::exchange(groups_[gone], {});
        group.plane = planeOf(group, other);
        group.faces = unionOf(group.faces, other.faces);
        group.vertices = unionOf(group.vertices, other.vertices);
        group.neighbours = unionOf(group.neighbours, other.neighbours);
        group.box.add(other.box);
        group.area += other.area;
        group.seenBy |= other.seenBy;
        group.cost = costOf(group, group);
        for (const Index neighbour : other.neighbours) {
            std::ranges::replace(groups_[neighbour].neighbours, gone, kept);
            tidy(groups_[neighbour].neighbours);
        }
        std::erase_if(group.neighbours, [&](Index i) { return i == kept || groups_[i].faces.empty(); });
        offer(kept, 0);
    }

    const Mesh& mesh_;
    const Viewers& viewers_;
    std::vector<Group> groups_;
    float blockCost_ = 0;
    /// The gain, the two groups, and their size, which tells whether either has changed since.
    std::priority_queue<std::tuple<float, Index, Index, std::size_t>> offers_;
    std::vector<Index> shared_;
    Bits seenBy_;
};

}  // namespace

std::vector<std::vector<Block>> partitionsFor(const Mesh& mesh, std::span<const Observer> observers,
                                              float metre, bool paints, const draw::RspPrices& prices) {
    Viewers viewers{observers, {}, 1e-3F, metre, paints, prices};
    for (const Observer& observer : observers)
        viewers.stranger +=
            kStrangerShare * viewers.weights.emplace_back(static_cast<float>(observer.sees.count()));

    // Morton's order keeps neighbours together, which also makes long runs in the sets.
    const Box bounds = boundsOf(mesh);
    std::vector<std::uint64_t> order;
    order.reserve(mesh.faces.size());
    for (const Face& face : mesh.faces) {
        const glm::u16vec3 at = (boundsOf(face).center() - bounds.low) * (65535 / bounds.diagonal());
        order.push_back(glm::bitfieldInterleave(at.x, at.y, at.z));
    }
    std::vector<std::vector<Index>> materials = groupFaces(mesh, [&](const Face& face) {
        return static_cast<std::int64_t>(mesh.materials[face.material].layer);
    });
    std::vector<std::vector<std::vector<Block>>> blocks(materials.size());
    parallelFor(materials.size(), [&](std::size_t i) {
        std::ranges::stable_sort(materials[i], {}, [&](Index face) { return order[face]; });
        Joiner joiner(mesh, materials[i], viewers);
        for (const float cost : kBlockCosts) blocks[i].push_back(joiner.joinAt(cost));
    });
    std::vector<std::vector<Block>> partitions(kBlockCosts.size());
    for (auto& own : blocks) {
        for (std::size_t i = 0; i < own.size(); ++i)
            std::ranges::move(own[i], std::back_inserter(partitions[i]));
    }
    return partitions;
}

std::vector<Block> blocksByFace(const Mesh& mesh) {
    return blocksBy(mesh, [](const Face& face) { return face.part; });
}

std::vector<Block> blocksByMaterial(const Mesh& mesh) {
    return blocksBy(mesh, [&](const Face& face) {
        return (std::int64_t{face.material} << 32U) + mesh.parts[face.part].lightmap + 1;
    });
}

std::vector<Bits> coarsen(std::span<const Bits> sets, std::span<const Block> fine,
                          std::span<const Block> coarse) {
    std::map<Index, Index> owners;
    for (Index i = 0; i < fine.size(); ++i) owners[fine[i].faces[0]] = i;
    std::vector<Index> coarseOf(fine.size());
    for (Index i = 0; i < coarse.size(); ++i) {
        for (const Index face : coarse[i].faces) {
            if (const auto owner = owners.find(face); owner != owners.end()) coarseOf[owner->second] = i;
        }
    }
    std::vector<Bits> result(sets.size(), Bits(coarse.size()));
    for (std::size_t i = 0; i < sets.size(); ++i)
        sets[i].forEach([&](Index block) { result[i].add(coarseOf[block]); });
    return result;
}

}  // namespace n64opt::passes
