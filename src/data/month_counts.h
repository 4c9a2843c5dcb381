// Times in units such as "months since 2000-01-01", which CF discourages and xarray does not decode.
#pragma once

#include "fieldcast/dataset.h"

namespace fieldcast {

bool counts_months(const Array& array);

/// The array in days since the same date, if it counts months or years.
Array without_month_counts(Array array);

}  // namespace fieldcast
