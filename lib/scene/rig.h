// What moves a model: a hierarchy of bones, and clips of keys for them.
#pragma once

#include <array>
#include <span>
#include <string>
#include <vector>

#include <glm/gtc/quaternion.hpp>

#include "lib/base/names.h"
#include "lib/scene/bounds.h"

namespace n64opt {

enum class Channel : std::uint8_t { Rotation, Translation, Scale };
inline constexpr EnumNames<Channel, 3> kChannelNames{{"rotation", "translation", "scale"}};

/// A bone's place in its parent, by `Channel`. The rotation is a quaternion, with w last.
struct Joint {
    std::array<glm::dvec4, 3> values{{{0, 0, 0, 1}, {0, 0, 0, 0}, {1, 1, 1, 0}}};

    glm::dvec4& operator[](Channel channel) { return values[static_cast<std::size_t>(channel)]; }
    const glm::dvec4& operator[](Channel channel) const { return values[static_cast<std::size_t>(channel)]; }
    [[nodiscard]] glm::dmat4 matrix() const;
};

struct Bone {
    std::string name;
    int parent = -1;       ///< It comes earlier.
    glm::dmat4 offset{1};  ///< What never moves between the parent and the joint.
    Joint rest = {};

    /// Its joint holds the matrix, unless that is sheared or flat.
    [[nodiscard]] static Bone at(std::string name, int parent, const glm::dmat4& local);
};

struct Key {
    double seconds;
    glm::dvec4 value;
};

struct Track {
    std::uint32_t bone;
    Channel channel;
    std::vector<Key> keys;  ///< At least one, in order. A step is two keys at one time.

    /// Rotations turn evenly between keys, by the shorter way.
    [[nodiscard]] glm::dvec4 at(double seconds) const;
};

struct Clip {
    std::string name;
    double seconds = 0;
    std::vector<Track> tracks;

    /// Evenly from its start to its end, about `rate` to a second unless it is very long.
    [[nodiscard]] std::vector<double> moments(double rate) const;
};

/// A vertex of the source's skin, which several bones may pull at.
struct SkinVertex {
    struct Pull {
        std::uint32_t bone;
        double weight;
        glm::dvec3 place;  ///< In that bone's space.
    };
    std::vector<Pull> pulls;  ///< The strongest first. Their weights add up to 1.
};

/// Keys are small, and the CPU composes them. Frames are ready matrices.
enum class ClipFormat : std::uint8_t { Keys, Frames };
inline constexpr EnumNames<ClipFormat, 2> kClipFormatNames{{"keys", "frames"}};

/// A mesh is stored in its rest pose, and each of its corners follows one of the rig's matrices.
struct Rig {
    std::vector<Bone> bones{{"root"}};
    std::vector<Clip> clips;
    /// The bone of each matrix. As a file is read it is empty, and corners name bones.
    std::vector<std::uint32_t> matrices;
    std::vector<SkinVertex> skin;  ///< Only as a file is read.

    /// At rest, with no clip.
    [[nodiscard]] std::vector<Joint> poseAt(const Clip* clip = nullptr, double seconds = 0) const;
    /// From each bone's space to the model's.
    [[nodiscard]] std::vector<glm::dmat4> placesOf(std::span<const Joint> pose) const;
    /// From the model at rest to each matrix's bone.
    [[nodiscard]] std::vector<glm::dmat4> inverseRest() const;
    /// How each matrix moves the model at rest.
    [[nodiscard]] std::vector<glm::dmat4> movesOf(std::span<const Joint> pose,
                                                  std::span<const glm::dmat4> inverseRest) const;

    /// Changes its unit of length.
    void scale(double factor);
};

/// Some poses of a rig, to judge a mesh in.
struct Poses {
    ClipFormat format;
    /// As `Rig::movesOf`, but kept in the middle of the view. The first is the rest pose, and each later one
    /// is the most unlike those before it.
    std::vector<std::vector<glm::dmat4>> moves;
};

}  // namespace n64opt
