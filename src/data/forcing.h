// The parameters and the forcing of runs: finding them, joining them, and lining up a forcing file with its runs.
#pragma once

#include "data/block.h"
#include "data/clock.h"

namespace fieldcast {

/// Whether an array is over runs or times alone, or is a single number.
bool has_no_place(const Array& array, const Dimension& run, const Dimension& time);

/// Sets the parameters and the forcing of `runs` from all arrays but `times`. With none, the tensors have no columns.
/// The data set's numeric attributes are parameters too, though not `named` ones.
void read_drivers(const Dataset& dataset, const Dimension& run, const Dimension& time, const Array* times, Runs& runs,
                  Observer& observer);

/// Gives all the blocks the same parameters and forcings in the same order, with NaN for those that they lacked.
void share_drivers(std::vector<Block>& blocks);

/// The series of a forcing file, with a row for each of `runs` and times in their units, which `clock` describes.
/// Times that can only count from the forecast's start do so from `starts` [runs].
Runs to_forcing(Dataset file, const Runs& runs, const Tensor& starts, const Clock& clock, const TimeStep& step,
                Observer& observer);

}  // namespace fieldcast
