// Results larger than memory. They are computed block by block, and written as the blocks come.
#pragma once

#include <filesystem>
#include <functional>
#include <memory>

#include "fieldcast/readings.h"

namespace fieldcast {

/// The indices from `first` up to `stop`, which is left out.
struct IndexRange {
  int64_t first = 0, stop = 0;

  [[nodiscard]] int64_t size() const { return stop - first; }
};

/// A result's values for some items at some points.
struct Piece {
  std::vector<at::Tensor> values;  ///< [items, ..., points] for each array that is still to come, in their order
  at::Tensor sums;                 ///< over those points, of what the notes and the small arrays need; or undefined
};

/// Some items, prepared for any points.
struct Section {
  /// Depends on nothing but its argument, so pieces may be made in any order or place.
  std::function<Piece(IndexRange points)> piece;
  /// If present, takes the total of all the pieces' `sums`, and completes the outline's small arrays for these items.
  std::function<void(const at::Tensor& sums)> settle;
};

/// A data set whose large arrays are still to come. Those are over (item, ..., places), where an item is a run, a case
/// or a time, and the places' dimensions count as one row of points.
struct BlockedDataset {
  Dataset outline;  ///< an array that is still to come has only its shape and type, on the meta device
  int64_t items = 0, points = 0;
  int64_t items_at_once = 1, points_at_once = 1;  ///< these change the memory needed, and not the result
  std::function<Section(IndexRange items)> section;
  std::function<void()> conclude;  ///< if present, gives the notes once all sections are settled
  Observer* observer = nullptr;    ///< if present, it is asked before each piece whether to stop
};

/// All of it in memory. Throws `InputError` if it cannot fit.
Dataset gathered(const BlockedDataset& blocked);

using TableUse = std::function<void(const Table&)>;
/// Hands out a table's rows in order, as tables with the same columns. It may be called again, and then starts again.
using TableInParts = std::function<void(const TableUse&)>;

/// A stations model with its readings, for a table of any length.
class RowPredictor {
 public:
  struct State;
  explicit RowPredictor(std::shared_ptr<const State> state) : state_(std::move(state)) {}

  /// `rows` with the columns of `StationsModel::predict` added. The rows are gone through twice, first for their times.
  [[nodiscard]] TableInParts answered(const TableInParts& rows, const TableReading& reading) const;

 private:
  std::shared_ptr<const State> state_;
};

// The rest is in the library of files.h. As there, a failure leaves any earlier file as it was.

/// False where results at `places` would go onto a mesh, which takes them whole.
bool takes_blocks(const std::filesystem::path& path, const Domain& places);
/// `write_dataset` with one block in memory at a time; only `.npz` needs the whole.
void write_blocks(const std::filesystem::path& path, const BlockedDataset& blocked);

/// `read_table`, which reads when the parts are asked for.
TableInParts read_table_in_parts(const std::filesystem::path& path, const TableReading& reading);
void write_table_in_parts(const std::filesystem::path& path, const TableInParts& parts);

}  // namespace fieldcast
