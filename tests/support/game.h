// A game's repository, with art in it.
#pragma once

#include "tests/support/workspace.h"

namespace n64opt::test {

class GameFolder : public Workspace {
public:
    /// art/NAME.obj, with a material file and art/NAME.png.
    void addSign(const std::string& name) const;
    void paint(const Path& image, int shade) const;
    /// art/NAME.glb, of about so many triangles.
    void addBall(const std::string& name, int triangles) const;
};

}  // namespace n64opt::test
