#pragma once

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "base/tensors.h"
#include "fieldcast/error.h"
#include "fieldcast/observer.h"

namespace fieldcast {

/// The largest difference, over the largest expected value. NaN and unequal shapes give infinity.
inline double relative_error(const Tensor& actual, const Tensor& expected) {
  if (actual.sizes() != expected.sizes()) return INFINITY;
  const Tensor difference = (actual.to(at::kDouble) - expected).abs().nan_to_num(INFINITY);
  return as_number(difference.max() / expected.abs().max().clamp_min(1e-300));
}

/// Matches a callable that throws `InputError` with `text` in its message.
inline auto rejects(const std::string& text) { return testing::ThrowsMessage<InputError>(testing::HasSubstr(text)); }

struct Recorder : Observer {
  std::string notes;
  std::vector<Progress> reports;

  void note(const std::string& text) override { notes += text + "\n"; }
  void progress(const Progress& progress) override { reports.push_back(progress); }
};

}  // namespace fieldcast
