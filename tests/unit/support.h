#pragma once

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "base/tensors.h"
#include "fieldcast/device.h"
#include "fieldcast/error.h"
#include "fieldcast/observer.h"

namespace fieldcast {

/// The largest difference, over the largest expected value. NaN and unequal shapes give infinity.
inline double relative_error(const Tensor& actual, const Tensor& expected) {
  if (actual.sizes() != expected.sizes()) return INFINITY;
  const Tensor difference = (actual.cpu().to(at::kDouble) - expected.cpu()).abs().nan_to_num(INFINITY);
  return as_number(difference.max() / expected.cpu().abs().max().clamp_min(1e-300));
}

/// Matches a callable that throws `InputError` with `text` in its message.
inline auto rejects(const std::string& text) { return testing::ThrowsMessage<InputError>(testing::HasSubstr(text)); }

/// A test on the device that `use` names. It is skipped where that is absent. Kernels and graphs are on, unless the
/// environment says otherwise.
class DeviceTest : public testing::Test {
 protected:
  void use(const std::string& name) {
    for (const char* const feature : {"FIELDCAST_KERNELS", "FIELDCAST_GRAPHS"}) setenv(feature, "1", 0);
    try {
      device_ = find_device(name);
    } catch (const InputError& error) {
      GTEST_SKIP() << error.what();
    }
  }
  [[nodiscard]] c10::Device device() const { return device_; }

 private:
  c10::Device device_ = c10::kCPU;
};

class GpuTest : public DeviceTest {
 protected:
  void SetUp() override { use("cuda"); }
};

struct Recorder : Observer {
  std::string notes;
  std::vector<Progress> reports;

  void note(const std::string& text) override { notes += text + "\n"; }
  void progress(const Progress& progress) override { reports.push_back(progress); }
};

}  // namespace fieldcast
