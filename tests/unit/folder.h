#pragma once

#include <unistd.h>

#include <fstream>

#include "base/check.h"
#include "base/files.h"
#include "support.h"

namespace fieldcast {

/// A test with an empty folder of its own.
class FolderTest : public testing::Test {
 protected:
  void SetUp() override { std::filesystem::create_directories(folder); }
  void TearDown() override { std::filesystem::remove_all(folder); }

  Path file(const std::string& name, const std::string& text) {
    std::ofstream(folder / name, std::ios::binary) << text;
    return folder / name;
  }

  Path folder = std::filesystem::temp_directory_path() / fmt::format("fieldcast-test-{}", getpid());
  Recorder recorder;
};

}  // namespace fieldcast
