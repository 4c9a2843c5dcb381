// A drive is what a step depends on besides the state: parameters, the season and forcing, as numbers of order 1.
#pragma once

#include "base/tensors.h"
#include "fieldcast/settings.h"

namespace fieldcast {

/// The terms in a drive c that a linear step has. Each count is of the drive's leading entries.
struct Coupling {
  int64_t added = 0;       ///< c itself
  int64_t multiplied = 0;  ///< c times the states, and times the later entries that are added
  int64_t squared = 0;     ///< c², alone and times the states

  /// Of `terms`, for a history of `states` numbers.
  [[nodiscard]] int64_t size(int64_t states) const {
    return added + multiplied * (states + added) + squared * (states + 1);
  }

  /// [B, size] for a flat history [B, states] and a drive [B, C].
  [[nodiscard]] Tensor terms(const Tensor& history, const Tensor& drive) const {
    const Tensor plain = drive.slice(1, 0, added);
    const Tensor factors = drive.slice(1, 0, multiplied);
    const Tensor squares = drive.slice(1, 0, squared).square();
    return at::cat({plain, squares, (factors.unsqueeze(2) * plain.unsqueeze(1)).triu(1).flatten(1),
                    (at::cat({factors, squares}, 1).unsqueeze(2) * history.unsqueeze(1)).flatten(1)},
                   1);
  }
};
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Coupling, added, multiplied, squared)

/// [B, C] from drives [B, steps, C], or undefined as they are. The last holds for all later steps.
inline Tensor drive_at(const Tensor& drives, int64_t step) {
  return drives.defined() ? drives.select(1, std::min(step, drives.size(1) - 1)) : drives;
}

}  // namespace fieldcast
