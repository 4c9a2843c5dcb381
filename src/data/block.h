#pragma once

#include "data/sheets.h"

namespace fieldcast {

/// The fields of one data set, at its times as written.
struct Block {
  Runs runs;      ///< with no `values` and no `step` yet
  Tensor sheets;  ///< [runs, T, variables]: their numbers
  bool has_run_axis = false;
  bool has_times = false;
};

/// The first index and the stop of INDEX or FIRST:STOP, written as in Python.
std::pair<int64_t, int64_t> parse_range(const std::string& text, const Dimension& dimension);

/// Keeps the chosen part of each named dimension. `dataset` must have named axes.
void select(Dataset& dataset, const std::map<std::string, std::string>& selection);

/// `dataset` must have named axes. Its fields go to `sheets`.
Block to_block(Dataset dataset, const Reading& reading, Sheets& sheets, Observer& observer);

/// Only the runs, times, parameters and forcing.
Block to_block_without_fields(const Dataset& dataset, Observer& observer);

}  // namespace fieldcast
