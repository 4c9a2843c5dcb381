// One reader and one writer for each format. Writers fill the path that they are given, with no care for failure.
#pragma once

#include "base/files.h"
#include "base/tensors.h"
#include "fieldcast/blocks.h"

namespace fieldcast::io {

Dataset read_netcdf(const Path& path);
void write_netcdf(const Path& path, const BlockedDataset& blocked);

/// The array in the bytes of a .npy file; undefined if it holds text or records. `source` is for messages.
Array parse_npy(std::string_view bytes, const std::string& name, const std::string& source);
std::string to_npy(const Tensor& values);

Dataset read_npz(const Path& path);
void write_npz(const Path& path, const Dataset& dataset);

struct CsvReading {
  std::function<bool(std::string_view)> is_known;  ///< of a heading; the line with the most such is the header
  std::string advice;                              ///< for a file with none
  std::string encoding;
  std::function<bool(std::string_view)> may_be_numbers;  ///< of a heading, if its cells' spelling does not matter
  std::string member;                                    ///< of a zip archive
};
/// Hands out one table, or with `in_parts` one for every few megabytes.
void read_csv(const Path& path, const CsvReading& reading, bool in_parts, const std::function<void(Table)>& use);

struct CsvWriting {
  char separator = ',';
  bool packed = false;
};
void write_csv(const Path& path, const TableInParts& parts, const CsvWriting& writing);

/// Columns keep their types. One of lists or records has only the name of its type in each cell.
Table read_parquet(const Path& path);
void write_parquet(const Path& path, const TableInParts& parts);
/// The cell that a folder of a partitioned set stands for, from what follows the `=` in its name.
std::string partition_value(const std::string& escaped);

/// The coordinate columns of a table, over the dimension "point".
Dataset read_table_of_places(const Path& path);
/// A table with a row of parameters for each run.
Dataset read_table_of_parameters(const Path& path, Observer& observer);
/// A table of series as arrays over (time), or (run, time). Dates are in `calendar`.
Dataset read_table_of_forcing(const Path& path, const std::string& calendar);
/// A row for each entry of the largest array, and a column for each array.
void write_csv_arrays(const Path& path, const BlockedDataset& blocked);

}  // namespace fieldcast::io
