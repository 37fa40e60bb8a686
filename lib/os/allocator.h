#pragma once

namespace n64opt::os {

/// Has the allocator keep freed memory for reuse. Passes copy meshes, and each block that is given back to
/// the system must be faulted in again for the next.
void keepFreedMemory();

}  // namespace n64opt::os
