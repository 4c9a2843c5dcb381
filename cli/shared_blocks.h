#pragma once

#include "console.h"
#include "fieldcast/blocks.h"

namespace fieldcast::cli {

/// `write_blocks`, for all ranks to call. They take turns to compute the pieces, and the first one writes.
void write_shared_blocks(const std::filesystem::path& path, const BlockedDataset& blocked, Console& console);

}  // namespace fieldcast::cli
