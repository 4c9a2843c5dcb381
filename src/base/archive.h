#pragma once

#include "base/files.h"
#include "base/tensors.h"
#include "fieldcast/settings.h"

namespace fieldcast {

/// Named tensors with JSON metadata, stored as one safetensors file with a checksum.
struct Archive {
  Json metadata;
  Tensors tensors;
};

void write_archive(const Path& path, const Archive& archive);
/// Throws `InputError` for a file that is cut off, damaged or of another kind.
Archive read_archive(const Path& path);
/// Reads only the header, so the checksum is not compared.
Json read_metadata(const Path& path);

}  // namespace fieldcast
