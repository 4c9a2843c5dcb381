#pragma once

#include <stdexcept>

namespace fieldcast {

/// A fault in what the caller supplied. The message names the place, the cause and the remedy.
class InputError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// A fit was asked to stop, and has saved its checkpoint.
class Interrupted : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

}  // namespace fieldcast
