#include <cstdlib>

#include <gmock/gmock.h>

#include "formats/read/model.h"

int main(int argc, char** argv) {
    if (n64opt::formats::serveAsReadWorker(argc, argv)) return 0;
    // This reaches the programs that the tests run, too.
    setenv("N64OPT_VALIDATE", "1", 1);
    testing::InitGoogleMock(&argc, argv);
    return RUN_ALL_TESTS();
}
