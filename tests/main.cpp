#include <gmock/gmock.h>

#include "formats/read/model.h"

int main(int argc, char** argv) {
    if (n64opt::formats::serveAsReadWorker(argc, argv)) return 0;
    testing::InitGoogleMock(&argc, argv);
    return RUN_ALL_TESTS();
}
