// The names of runs and cases, and the rows of parameters that go with them.
#pragma once

#include "fieldcast/runs.h"
#include "fieldcast/table.h"

namespace fieldcast {

/// With no name and length 1 where a data set has none. `dataset` must have named axes.
Dimension run_dimension(const Dataset& dataset);

/// A data set's runs by their labels, or else numbered from `first`. One with no run axis has its file's name.
std::vector<std::string> run_names(const Dataset& dataset, int64_t first);

/// The array of labels over `run`: numbers if all the names are such, and else texts.
Array run_labels(const std::vector<std::string>& names);

/// The run dimension, after adding one of length 1 if there was none.
Dimension ensure_run_axis(Dataset& dataset);

/// Whether a column with this heading names the runs.
bool is_run_heading(std::string_view heading);

/// A table's numeric columns as arrays over `run`, with labels if a column names the runs.
Dataset parameter_table(const Table& table, Observer& observer);

/// Adds to each data set the row of `table` for each of its runs. The data sets must have named axes.
void join_parameters(std::vector<Dataset>& datasets, const Dataset& table, Observer& observer);

}  // namespace fieldcast
