#include "tests/support/game.h"

#include <cmath>

#include "formats/write/png.h"
#include "sample_data/generator/glb_writer.h"
#include "tests/support/assets.h"

namespace n64opt::test {

void GameFolder::addSign(const std::string& name) const {
    write("art/" + name + ".obj",
          "mtllib " + name +
              ".mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nvt 1 0\nvt 0 1\nusemtl paint\nf 1/1 2/2 3/3\n");
    write("art/" + name + ".mtl", "newmtl paint\nmap_Kd " + name + ".png\n");
    paint("art/" + name + ".png", 0);
}

void GameFolder::paint(const Path& image, int shade) const {
    Image picture = quadrants(8, 8)->image;
    for (Rgba& pixel : picture.pixels) pixel[0] = static_cast<std::uint8_t>(shade);
    write(image, formats::encodePng(picture));
}

void GameFolder::addBall(const std::string& name, int triangles) const {
    Mesh mesh = emptyMesh();
    addSphere(mesh, 1, 2 * static_cast<int>(std::sqrt(triangles) / 2 + 1));
    write("art/" + name + ".glb", writeGlb(mesh));
}

}  // namespace n64opt::test
