// Limits on what a file may hold, far above what data needs. docs/files.md lists them.
#pragma once

#include <cstdint>

namespace fieldcast::io {

constexpr int64_t kMostColumns = 10'000;
constexpr int64_t kMostHeaderBytes = 1 << 20;  ///< with the title lines
constexpr int64_t kMostRowBytes = 1 << 24;
/// Packed text may grow by this factor, and to `kFreeUnpackedBytes` in any case. Real tables grow by 5 to 50.
constexpr int64_t kMostTextGrowth = 500;
constexpr int64_t kFreeUnpackedBytes = 1 << 24;
/// Of HDF5 groups, XML elements and folders.
constexpr int kMostNesting = 32;
constexpr int64_t kMostMeshPoints = 500'000'000;
/// What a table's cell takes at most on its way to readings.
constexpr double kBytesPerCell = 12;

}  // namespace fieldcast::io
