#pragma once

#include <array>
#include <set>

#include "data/tables/layout.h"

namespace fieldcast::tables {

/// Where a row says that it is.
struct Place {
  std::string station;
  std::array<double, 2> position{NAN, NAN};
  std::vector<double> covariates;  ///< NaN where blank

  [[nodiscard]] bool placed() const { return !std::isnan(position[0]) && !std::isnan(position[1]); }
  /// For messages.
  [[nodiscard]] std::string label() const;
};

/// The place of each row of a table.
struct RowPlaces {
  Groups groups;
  std::vector<Place> places;  ///< [groups]
};

/// What the table itself says: a covariate or position that it has no column for is NaN.
/// Throws `InputError` for a position that is not on the globe.
RowPlaces read_places(const Layout& layout, const TableReading& reading, Tally& tally);

/// Positions and covariates by station, from tables that have no times.
class StationTable {
 public:
  explicit StationTable(const TableReading& reading) : reading_(reading) {}

  void add(const Layout& layout, Tally& tally);
  [[nodiscard]] bool empty() const { return places_.empty(); }
  /// Fills what `place` lacks. `row` is where the readings name the station, for the error if it is unknown.
  void complete(Place& place, const Layout& layout, int64_t row, Tally& tally) const;

 private:
  const TableReading& reading_;
  std::map<std::string, Place> places_;
  std::set<std::string> conflicting_;
  std::string source_;
};

/// The places' sites in sorted order, and each place's site. The places of one site share their covariates.
std::pair<Sites, std::vector<int32_t>> merged_sites(const std::vector<Place>& places, bool geographic,
                                                    const TableReading& reading, Tally& tally);

/// The same for queries, where a site is split if its rows differ in a covariate; with each row's site.
std::pair<Sites, Tensor> distinct_sites(const RowPlaces& rows, bool geographic, const TableReading& reading);

}  // namespace fieldcast::tables
