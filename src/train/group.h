#pragma once

#include "base/tensors.h"

namespace fieldcast {

/// Parameters that share their optimiser settings.
struct Group {
  Tensors parameters;
  double rate = 0;
  double decay = 0;  ///< decoupled, as in AdamW
  double clamp = 0;  ///< bound on each gradient element; 0 for none
};

enum class Rule : uint8_t {
  kAdam,
  kSoap,  ///< Adam in the eigenbasis of Shampoo's two factors (Vyas et al. 2024)
};

}  // namespace fieldcast
