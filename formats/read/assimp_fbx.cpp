#include "formats/read/assimp_fbx.h"

#include <set>
#include <span>
#include <string>
#include <vector>

#include <assimp/scene.h>
#include <assimp/version.h>

namespace n64opt::formats {
namespace {

/// The parent that a node has in the file. Assimp puts nodes of its own between them, for pivots.
const aiNode& parentInFile(const aiNode& node) {
    const std::string pivot = std::string(node.mName.C_Str()) + "_$AssimpFbx$";
    const aiNode* parent = node.mParent;
    while (parent->mParent != nullptr && std::string_view(parent->mName.C_Str()).starts_with(pivot))
        parent = parent->mParent;
    return *parent;
}

/// A bone's offset should begin with the mesh's place in the scene. Assimp 5.4 begins it with the local
/// transform of the mesh's parent (its issue 5642), so that is taken out and the place is put in.
void mendBoneOffsets(const aiScene& scene) {
    std::set<unsigned> mended;
    // The nodes are walked with a stack, since nothing has limited their depth yet.
    std::vector<std::pair<const aiNode*, aiMatrix4x4>> pending{{scene.mRootNode, aiMatrix4x4()}};
    while (!pending.empty()) {
        const auto [node, place] = pending.back();
        pending.pop_back();
        for (unsigned i = node->mNumChildren; i > 0; --i)
            pending.emplace_back(node->mChildren[i - 1], place * node->mChildren[i - 1]->mTransformation);
        if (node == scene.mRootNode) continue;

        // Nodes may share a mesh, and its offsets were made for the first of them.
        for (const unsigned index : std::span(node->mMeshes, node->mNumMeshes)) {
            if (!mended.insert(index).second) continue;
            aiMatrix4x4 undo = parentInFile(*node).mTransformation;
            undo.Inverse();
            const aiMesh& mesh = *scene.mMeshes[index];
            for (aiBone* bone : std::span(mesh.mBones, mesh.mNumBones)) bone->mOffsetMatrix *= undo * place;
        }
    }
}

}  // namespace

void mendFbx(const aiScene& scene) {
    // The file's root has no transform. Newer versions put a conversion of the axes there.
    scene.mRootNode->mTransformation = aiMatrix4x4();
    if (aiGetVersionMajor() == 5 && aiGetVersionMinor() == 4) mendBoneOffsets(scene);
}

}  // namespace n64opt::formats
