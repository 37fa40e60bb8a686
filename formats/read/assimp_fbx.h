#pragma once

struct aiScene;

namespace n64opt::formats {

/// Makes a scene that was read from an FBX file the same whichever version of Assimp read it: in the file's
/// own axes and unit, and with skins that are bound where the file has them. It changes the scene's nodes and
/// bones.
void mendFbx(const aiScene& scene);

}  // namespace n64opt::formats
