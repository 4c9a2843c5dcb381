// The usable values of tables, before they are joined.
#pragma once

#include "data/tables/records.h"
#include "data/tables/sites.h"

namespace fieldcast::tables {

/// One table's values of one variable in one unit.
struct Series {
  std::string variable, units, long_name;
  const Table* table = nullptr;
  int64_t first_row = 0;
  bool circular = false;
  int64_t count = 0;
  double least = INFINITY, most = -INFINITY;
};

struct Harvest {
  std::vector<Record> records;  ///< into the three lists below, which may repeat themselves
  std::vector<int64_t> times;
  std::vector<Place> places;
  std::vector<Series> series;
};

/// Adds a table's readings, and counts those that it leaves out.
void harvest_table(const Layout& layout, const StationTable& stations, const TableReading& reading, Harvest& harvest,
                   Tally& tally);

}  // namespace fieldcast::tables
