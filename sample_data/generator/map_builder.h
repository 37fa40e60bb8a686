// Just enough of a Quake 3 map compiler for the sample and the tests. All is in Quake's units and axes.
#pragma once

#include <span>
#include <string>

#include "formats/read/quake/bsp_file.h"

namespace n64opt::samples {

using formats::quake::Bsp;

class MapBuilder {
public:
    /// An empty box, and the shaders around it. What lies in no room is solid.
    struct Room {
        Box box;
        std::string wall;
        std::string floor;
        std::string ceiling;
    };
    struct Lamp {
        glm::vec3 position;
        glm::vec3 color;  ///< On a surface that faces it from 128 units.
    };

    std::vector<Room> rooms;
    std::vector<Lamp> lamps;
    std::string entities = "{\n\"classname\" \"worldspawn\"\n}\n";

    /// Counter-clockwise from its bottom left corner. Its texture repeats every 128 units, or is stretched
    /// over it.
    void addQuad(const std::string& shader, const std::array<glm::vec3, 4>& corners, bool stretched = false);
    /// Rows of control points, each `width` long.
    void addPatch(const std::string& shader, std::span<const glm::vec3> points, std::uint32_t width);
    /// A box that is a model of its own, with an entity of this class.
    void addMover(const std::string& className, const std::string& shader, const Box& box);
    void addEntity(const std::string& className, glm::vec3 origin, int angle = 0);

    /// Makes the walls, the tree, the brushes, the visibility and the light.
    [[nodiscard]] Bsp compile() const;

private:
    struct Sheet {
        std::string shader;
        std::vector<glm::vec3> points;
        std::uint32_t patchWidth;
        bool stretched;
        std::size_t model;
    };
    class Compiler;

    std::vector<Sheet> sheets_;
    std::size_t models_ = 1;
};

[[nodiscard]] Bytes writeBsp(const Bsp& bsp);

}  // namespace n64opt::samples
