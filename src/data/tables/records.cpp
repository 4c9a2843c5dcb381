#include "data/tables/records.h"

#include <ATen/Parallel.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "base/huge_pages.h"
#include "data/tables/directions.h"

namespace fieldcast::tables {
namespace {

double mean_of(const std::vector<double>& values, const Variable& variable) {
  if (!is_direction(variable))
    return std::accumulate(values.begin(), values.end(), 0.) / static_cast<double>(values.size());
  MeanDirection mean;
  for (const double value : values) mean.add(value);
  return mean.degrees();
}

}  // namespace

void sort_records(std::vector<Record>& records, size_t times) {
  std::vector<size_t> starts(times + 1);
  for (const Record& record : records) ++starts[record.time + 1];
  std::partial_sum(starts.begin(), starts.end(), starts.begin());
  if (!std::ranges::is_sorted(records, {}, [](const Record& record) { return record.time; })) {
    std::vector<Record> by_time;
    reserve_rows(by_time, records.size());
    by_time.resize(records.size());
    std::vector<size_t> next = starts;
    for (const Record& record : records) by_time[next[record.time]++] = record;
    records = std::move(by_time);
  }
  const auto before = [](const Record& a, const Record& b) {
    if (a.site != b.site) return a.site < b.site;
    return a.variable != b.variable ? a.variable < b.variable : a.value < b.value;
  };
  at::parallel_for(0, static_cast<int64_t>(times), 64, [&](int64_t begin, int64_t end) {
    for (int64_t time = begin; time < end; ++time) {
      Record* const first = records.data() + starts[time];
      Record* const last = records.data() + starts[time + 1];
      if (!std::is_sorted(first, last, before)) std::stable_sort(first, last, before);
    }
  });
}

Repeats merge_records(std::vector<Record>& records, const std::vector<Variable>& variables, bool drop_copies) {
  Repeats repeats;
  size_t kept = 0;
  std::vector<double> values;
  for (size_t next = 0; next < records.size();) {
    Record merged = records[next];
    values.assign(1, merged.value);
    for (++next; next < records.size(); ++next) {
      const Record& other = records[next];
      if (other.variable != merged.variable || other.site != merged.site || other.time != merged.time) break;
      if (drop_copies && other.value == values.back()) {
        ++repeats.copies;
      } else {
        values.push_back(other.value);
      }
    }
    if (values.size() > 1) {
      merged.value = mean_of(values, variables[merged.variable]);
      if (repeats.averaged++ == 0) repeats.example = merged;
    }
    if (std::isnan(merged.value)) {
      ++repeats.cancelled;
    } else {
      records[kept++] = merged;
    }
  }
  records.resize(kept);
  return repeats;
}

}  // namespace fieldcast::tables
