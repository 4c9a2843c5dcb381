#include "data/tables/sites.h"

#include <algorithm>
#include <numeric>

#include "base/check.h"
#include "base/text.h"
#include "data/tables/numbers.h"

namespace fieldcast::tables {
namespace {

constexpr double kSamePlace = 1e-4;  // degrees: about 10 m, the rounding of a position between two exports
constexpr size_t kMostRevisions = 4;

void check_degrees(Place& place, const Table& table, int64_t row, Tally& tally) {
  auto& [lon, lat] = place.position;
  if (std::abs(lat) > 90 || lon < -360 || lon > 360) {
    reject(
        "{}: longitude {} and latitude {} are not on the globe. If the columns are swapped or projected, name them "
        "with --columns lon=NAME,lat=NAME or x=NAME,y=NAME; if that marks a missing position, give --missing",
        table.place(row), lon, lat);
  }
  if (lon == 0 && lat == 0)
    tally.say(fmt::format("{} lies at longitude 0 and latitude 0, which often stands for no position", place.label()));
  // The rounding makes 270.1 and −89.9 one number.
  if (std::abs(lon) > 180) lon = std::round(std::remainder(lon, 360) * 1e9) / 1e9;
}

std::string id_in_station_table(const std::string& station, const std::map<std::string, std::string>& ids) {
  if (const auto found = ids.find(station); found != ids.end()) return found->second;
  const auto pattern = ids.find("*");
  if (pattern == ids.end()) return station;
  std::string id = pattern->second;
  const size_t star = id.find('*');
  return star == std::string::npos ? id : id.replace(star, 1, station);
}

// One value from those that a site's rows give.
double agreed(const std::set<double>& values, const std::string& name, const Place& place, Tally& tally) {
  if (values.size() > kMostRevisions) {
    reject("the covariate {} takes {} values at {}; a covariate describes a site, so make this one a variable", name,
           values.size(), place.label());
  }
  tally.add("averaged the differing values of " + name + " at", values.size() > 1 ? 1 : 0, "site(s)");
  return std::reduce(values.begin(), values.end()) / static_cast<double>(values.size());
}

Sites as_sites(const std::vector<Place>& places, bool geographic, const TableReading& reading) {
  Sites sites{{}, geographic, {}, reading.covariates, {}};
  std::vector<double> positions;
  std::vector<double> covariates;
  for (const Place& place : places) {
    sites.stations.push_back(place.station);
    positions.insert(positions.end(), place.position.begin(), place.position.end());
    for (size_t c = 0; c < place.covariates.size(); ++c) {
      if (std::isnan(place.covariates[c])) {
        reject("{} has no value for the covariate {}; fill it in, or leave the covariate out", place.label(),
               reading.covariates[c]);
      }
      covariates.push_back(place.covariates[c]);
    }
  }
  sites.positions = at::tensor(positions, at::kDouble).view({std::ssize(places), 2});
  sites.covariates = at::tensor(covariates, at::kDouble).view({std::ssize(places), std::ssize(reading.covariates)});
  return sites;
}

}  // namespace

std::string Place::label() const {
  return station.empty() ? fmt::format("the site ({}, {})", position[0], position[1]) : "station " + station;
}

RowPlaces read_places(const Layout& layout, const TableReading& reading, Tally& tally) {
  const Table& table = *layout.table;
  const bool geographic = layout.geographic();
  std::vector<const Column*> columns{layout.find("station"), layout.find(geographic ? "lon" : "x"),
                                     layout.find(geographic ? "lat" : "y")};
  if (!layout.placed()) columns[1] = columns[2] = nullptr;
  std::vector<Column> covariates;
  covariates.reserve(reading.covariates.size());
  for (const std::string& name : reading.covariates) {
    const Column* const column = find_column(table, name);
    columns.push_back(column == nullptr ? nullptr : &covariates.emplace_back(as_text(*column)));
  }
  RowPlaces found{group_rows(table.rows(), columns), {}};
  const std::vector<int64_t>& rows = found.groups.first_rows;
  for (const int64_t row : rows) {
    found.places.push_back({columns[0] == nullptr ? "" : name_in(table, *columns[0], row),
                            {NAN, NAN},
                            std::vector<double>(reading.covariates.size(), NAN)});
  }
  // A code such as 0 or 99 may mean a missing value, and yet be a true position or height.
  TableReading plain = reading;
  std::erase_if(plain.missing,
                [](const std::string& code) { return std::abs(parse_number(code).value_or(999)) < 999; });
  plain.censored.clear();
  for (size_t c = 1; c < columns.size(); ++c) {
    if (columns[c] == nullptr) continue;
    const NumberReader numbers(table, *columns[c], plain);
    for (size_t g = 0; g < rows.size(); ++g) {
      const double number = numbers.at(rows[g]);
      (c < 3 ? found.places[g].position.at(c - 1) : found.places[g].covariates[c - 3]) = number;
      if (c >= 3 && (number == -999 || number == -999.9 || number == -9999)) found.places[g].covariates[c - 3] = NAN;
    }
  }
  for (size_t g = 0; g < rows.size() && geographic; ++g) {
    if (found.places[g].placed()) check_degrees(found.places[g], table, rows[g], tally);
  }
  return found;
}

void StationTable::add(const Layout& layout, Tally& tally) {
  source_ += (source_.empty() ? "" : ", ") + layout.table->source;
  const auto merge = [](double& old, double number) {
    if (std::isnan(old)) old = number;
    return std::isnan(number) || old == number;
  };
  for (const Place& place : read_places(layout, reading_, tally).places) {
    Place& known = places_.try_emplace(place.station, place).first->second;
    bool same = merge(known.position[0], place.position[0]) && merge(known.position[1], place.position[1]);
    for (size_t c = 0; c < place.covariates.size(); ++c) same &= merge(known.covariates[c], place.covariates[c]);
    if (!same) conflicting_.insert(place.station);
  }
}

void StationTable::complete(Place& place, const Layout& layout, int64_t row, Tally& tally) const {
  const bool whole = place.placed() && std::ranges::none_of(place.covariates, [](double c) { return std::isnan(c); });
  if (whole || empty() || place.station.empty()) return;
  const std::string id = id_in_station_table(place.station, reading_.station_ids);
  auto found = places_.find(id);
  const auto alike = [lower = lower_case(id)](const auto& entry) { return lower_case(entry.first) == lower; };
  if (found == places_.end() && std::ranges::count_if(places_, alike) == 1) {
    found = std::ranges::find_if(places_, alike);
    tally.say("matched stations to those of " + source_ + " whatever their letter case");
  }
  if (found == places_.end()) {
    if (layout.placed()) return;
    std::vector<std::string> ids;
    for (const auto& entry : places_) ids.push_back(entry.first);
    reject(
        "{}: station '{}' is not in {}, whose nearest id is '{}'. Add it there, or say how ids match with "
        "--station-ids '{}=ID' or, for all, '*=*SUFFIX'",
        layout.table->place(row), place.station, source_, nearest_word(id, ids), place.station);
  }
  if (conflicting_.contains(found->first)) {
    reject("{} lists station '{}' twice with different values; keep one row, or give each reading its position",
           source_, found->first);
  }
  if (!place.placed()) place.position = found->second.position;
  for (size_t c = 0; c < place.covariates.size(); ++c) {
    if (std::isnan(place.covariates[c])) place.covariates[c] = found->second.covariates[c];
  }
}

std::pair<Sites, std::vector<int32_t>> merged_sites(const std::vector<Place>& places, bool geographic,
                                                    const TableReading& reading, Tally& tally) {
  std::vector<size_t> order(places.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, {}, [&](size_t p) { return std::tie(places[p].station, places[p].position); });
  std::vector<Place> sites;
  std::vector<int32_t> site_of(places.size());
  std::vector<std::string> moved;
  std::set<std::string> rounded;
  std::vector<std::vector<std::set<double>>> values;
  for (const size_t p : order) {
    const Place& place = places[p];
    const bool same_station = !sites.empty() && sites.back().station == place.station;
    const auto apart = [&](size_t axis) { return std::abs(sites.back().position.at(axis) - place.position.at(axis)); };
    const double slack = geographic && !place.station.empty() ? kSamePlace : 0;
    if (!same_station || std::max(apart(0), apart(1)) > slack) {
      if (same_station && !place.station.empty() && (moved.empty() || moved.back() != place.station))
        moved.push_back(place.station);
      sites.push_back(place);
      values.emplace_back(place.covariates.size());
    } else if (sites.back().position != place.position) {
      rounded.insert(place.station);
    }
    site_of[p] = static_cast<int32_t>(sites.size() - 1);
    for (size_t c = 0; c < place.covariates.size(); ++c) {
      if (!std::isnan(place.covariates[c])) values.back()[c].insert(place.covariates[c]);
    }
  }
  for (size_t s = 0; s < sites.size(); ++s) {
    for (size_t c = 0; c < reading.covariates.size(); ++c)
      sites[s].covariates[c] = agreed(values[s][c], reading.covariates[c], sites[s], tally);
  }
  tally.add("merged positions within 0.0001 degrees of each other at", std::ssize(rounded), "station(s)");
  tally.add("found", std::ssize(moved), "station(s) that moved, and kept each reading at its place: " + some_of(moved));
  return {as_sites(sites, geographic, reading), site_of};
}

std::pair<Sites, Tensor> distinct_sites(const RowPlaces& rows, bool geographic, const TableReading& reading) {
  const auto key = [](const Place& place) { return std::tie(place.station, place.position, place.covariates); };
  std::vector<Place> sites = rows.places;
  std::ranges::sort(sites, {}, key);
  sites.erase(std::ranges::unique(sites, {}, key).begin(), sites.end());
  std::vector<int64_t> site_of;
  for (const Place& place : rows.places)
    site_of.push_back(std::ranges::lower_bound(sites, key(place), {}, key) - sites.begin());
  return {as_sites(sites, geographic, reading), at::tensor(site_of, at::kInt).index_select(0, rows.groups.of_row)};
}

}  // namespace fieldcast::tables
