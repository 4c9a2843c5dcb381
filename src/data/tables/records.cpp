#include "data/tables/records.h"

#include <algorithm>
#include <numeric>

namespace fieldcast::tables {

void sort_records(std::vector<Record>& records, size_t times) {
  std::vector<size_t> starts(times + 1);
  for (const Record& record : records) ++starts[record.time + 1];
  std::partial_sum(starts.begin(), starts.end(), starts.begin());
  if (!std::ranges::is_sorted(records, {}, [](const Record& record) { return record.time; })) {
    std::vector<Record> by_time(records.size());
    std::vector<size_t> next = starts;
    for (const Record& record : records) by_time[next[record.time]++] = record;
    records = std::move(by_time);
  }
  const auto before = [](const Record& a, const Record& b) {
    if (a.site != b.site) return a.site < b.site;
    return a.variable != b.variable ? a.variable < b.variable : a.value < b.value;
  };
  for (size_t time = 0; time < times; ++time) {
    Record* const first = records.data() + starts[time];
    Record* const last = records.data() + starts[time + 1];
    if (!std::is_sorted(first, last, before)) std::stable_sort(first, last, before);
  }
}

Repeats merge_records(std::vector<Record>& records, bool drop_copies) {
  Repeats repeats;
  size_t kept = 0;
  for (size_t next = 0; next < records.size();) {
    Record merged = records[next];
    int64_t count = 1;
    for (++next; next < records.size(); ++next) {
      const Record& other = records[next];
      if (other.variable != merged.variable || other.site != merged.site || other.time != merged.time) break;
      if (drop_copies && other.value == records[next - 1].value) {
        ++repeats.copies;
      } else {
        merged.value += other.value;
        ++count;
      }
    }
    if (count > 1) {
      merged.value /= static_cast<double>(count);
      if (repeats.averaged++ == 0) repeats.example = merged;
    }
    records[kept++] = merged;
  }
  records.resize(kept);
  return repeats;
}

}  // namespace fieldcast::tables
