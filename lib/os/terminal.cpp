#include "lib/os/terminal.h"

#include <unistd.h>

namespace n64opt::os {

bool standardErrorIsTerminal() {
    return isatty(STDERR_FILENO) != 0;
}

}  // namespace n64opt::os
