#pragma once

#include "base/tensors.h"
#include "fieldcast/files.h"

namespace fieldcast {

inline Tensors golden(const std::string& name, at::ScalarType type) {
  Tensors tensors;
  for (const Array& array :
       read_dataset(std::filesystem::path(__FILE__).parent_path() / "../golden" / (name + ".npz")).arrays) {
    tensors[array.name] = array.values.to(type);
  }
  return tensors;
}

}  // namespace fieldcast
