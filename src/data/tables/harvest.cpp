#include "data/tables/harvest.h"

#include <algorithm>

#include "base/check.h"
#include "base/text.h"
#include "data/tables/directions.h"
#include "data/tables/numbers.h"
#include "data/tables/row_times.h"
#include "data/tables/times.h"

namespace fieldcast::tables {
namespace {

// In place of an index, why a row has none.
constexpr int32_t kBlank = -1, kUnwanted = -2, kFlagged = -3;

// An index for each row, by way of the row's group.
struct Lookup {
  Groups groups;
  std::vector<int32_t> of_group;
};

Lookup look_up_times(const Layout& layout, const TableReading& reading, Harvest& harvest, Tally& tally) {
  const int64_t from = reading.from.empty() ? INT64_MIN : parse_time(reading.from);
  const bool whole_day = trimmed(reading.until).size() <= 10;
  const int64_t until = reading.until.empty() ? INT64_MAX : parse_time(reading.until) + (whole_day ? 86399 : 0);
  RowTimes times = read_times(layout, reading, tally);
  Lookup lookup{std::move(times.groups), {}};
  for (const std::optional<int64_t>& time : times.seconds) {
    const bool wanted = time && *time >= from && *time <= until;
    lookup.of_group.push_back(wanted ? static_cast<int32_t>(harvest.times.size()) : time ? kUnwanted : kBlank);
    if (wanted) harvest.times.push_back(*time);
  }
  return lookup;
}

Lookup look_up_places(const Layout& layout, const StationTable& stations, const TableReading& reading, Harvest& harvest,
                      Tally& tally) {
  RowPlaces found = read_places(layout, reading, tally);
  Lookup lookup{std::move(found.groups), {}};
  for (Place& place : found.places) {
    stations.complete(place, layout, lookup.groups.first_rows[lookup.of_group.size()], tally);
    lookup.of_group.push_back(place.placed() ? static_cast<int32_t>(harvest.places.size()) : kBlank);
    if (place.placed()) harvest.places.push_back(std::move(place));
  }
  return lookup;
}

Lookup look_up_series(const Layout& layout, const Measure& measure, const TableReading& reading, Harvest& harvest,
                      Tally& tally) {
  const Table& table = *layout.table;
  const Column* const variable = layout.find("variable");
  const Column* const units = layout.find("units");
  const Column* const flags = measure.flags ? &*measure.flags : nullptr;
  Lookup lookup{group_rows(table.rows(), {variable, units, flags}), {}};
  std::map<std::pair<std::string, std::string>, int32_t> known;
  std::set<std::string> unjudged;
  for (const int64_t row : lookup.groups.first_rows) {
    const std::string name = variable != nullptr ? name_in(table, *variable, row) : measure.variable;
    std::string unit = units != nullptr ? name_in(table, *units, row) : "";
    if (unit.empty()) unit = measure.units;
    const std::string flag = flags == nullptr || is_blank(cell(*flags, row)) ? "" : name_in(table, *flags, row);
    const auto is_name = [&](const std::string& given) { return lower_case(given) == lower_case(name); };
    const auto is_flag = [&](const std::string& given) {
      return given == flag || (parse_number(given) && parse_number(given) == parse_number(flag));
    };
    if (name.empty()) {
      lookup.of_group.push_back(kBlank);
    } else if (!reading.variables.empty() && std::ranges::none_of(reading.variables, is_name)) {
      lookup.of_group.push_back(kUnwanted);
    } else if (!flag.empty() && !reading.accepted_flags.empty() &&
               std::ranges::none_of(reading.accepted_flags, is_flag)) {
      lookup.of_group.push_back(kFlagged);
    } else {
      const auto [found, added] = known.try_emplace({name, unit}, harvest.series.size());
      if (added)
        harvest.series.push_back({name, unit, measure.long_name, &table, row, is_among(name, reading.circular)});
      lookup.of_group.push_back(found->second);
      if (!flag.empty() && reading.accepted_flags.empty()) unjudged.insert(flag);
    }
  }
  if (flags != nullptr && !unjudged.empty()) {
    tally.say(fmt::format("kept readings whatever their {} ({}); --accept-flags names those to keep", flags->name,
                          some_of({unjudged.begin(), unjudged.end()})));
  }
  return lookup;
}

// The numbers of a column in either form.
class Values {
 public:
  Values(const Table& table, const Column& column, const TableReading& reading)
      : table_(table), column_(column), missing_(missing_numbers(reading)) {
    if (column.numbers.defined()) {
      cells_ = column.numbers.to(at::kDouble).contiguous();
      numbers_ = cells_.const_data_ptr<double>();
      if (column.numbers.scalar_type() != at::kFloat) return;
      for (double& code : missing_) code = static_cast<float>(code);
      return;
    }
    cells_ = column.codes.contiguous();
    codes_ = cells_.const_data_ptr<int32_t>();
    const NumberReader& reader = reader_.emplace(table, column, reading);
    for (const std::string& text : column.texts) {
      const bool is_text = by_code_.emplace_back(reader.read(text)).kind == Number::Kind::kText;
      points_.push_back(is_text ? compass_point(text) : std::nullopt);
    }
  }

  [[nodiscard]] Number at(int64_t row, bool circular) const {
    using enum Number::Kind;
    if (reader_) {
      if (by_code_[codes_[row]].kind != kText) return by_code_[codes_[row]];
      const std::optional<double> point = circular ? points_[codes_[row]] : std::nullopt;
      if (!point) reader_->reject_cell(row);
      return {*point, std::isnan(*point) ? kCalm : kPlain};
    }
    const double number = numbers_[row];
    if (std::isinf(number)) reject("{}: {} is infinite; mark missing values as NaN", table_.place(row), column_.name);
    if (std::ranges::find(missing_, number) != missing_.end()) return {NAN, kCoded};
    return {number, std::isnan(number) ? Number::Kind::kBlank : kPlain};
  }

 private:
  const Table& table_;
  const Column& column_;
  std::vector<double> missing_;
  Tensor cells_;
  const double* numbers_ = nullptr;
  const int32_t* codes_ = nullptr;
  std::optional<NumberReader> reader_;
  std::vector<Number> by_code_;
  std::vector<std::optional<double>> points_;
};

void harvest_measure(const Layout& layout, const Measure& measure, const Lookup& times, const Lookup& places,
                     const TableReading& reading, Harvest& harvest, Tally& tally) {
  const Lookup series = look_up_series(layout, measure, reading, harvest, tally);
  const Values values(*layout.table, *measure.values, reading);
  const auto* const time_group = times.groups.of_row.const_data_ptr<int32_t>();
  const auto* const place_group = places.groups.of_row.const_data_ptr<int32_t>();
  const auto* const series_group = series.groups.of_row.const_data_ptr<int32_t>();
  const bool* const skipped = layout.skipped.defined() ? layout.skipped.const_data_ptr<bool>() : nullptr;
  std::array<int64_t, 6> kinds{};
  int64_t outside = 0, flagged = 0, no_time = 0, no_place = 0, no_name = 0;
  for (int64_t row = 0, rows = layout.table->rows(); row < rows; ++row) {
    Record record{times.of_group[time_group[row]], places.of_group[place_group[row]],
                  series.of_group[series_group[row]], NAN};
    if (record.variable == kUnwanted || (skipped != nullptr && skipped[row])) continue;
    if (record.time == kUnwanted || record.variable == kFlagged) {
      ++(record.time == kUnwanted ? outside : flagged);
      continue;
    }
    const Number number = values.at(row, record.variable >= 0 && harvest.series[record.variable].circular);
    ++kinds[static_cast<size_t>(number.kind)];
    if (std::isnan(number.value)) continue;
    if (record.time == kBlank || record.site == kBlank || record.variable == kBlank) {
      ++(record.time == kBlank ? no_time : record.site == kBlank ? no_place : no_name);
      continue;
    }
    record.value = number.value;
    harvest.records.push_back(record);
    Series& own = harvest.series[record.variable];
    ++own.count;
    own.least = std::min(own.least, record.value);
    own.most = std::max(own.most, record.value);
  }
  const auto count = [&](Number::Kind kind) { return kinds.at(static_cast<size_t>(kind)); };
  tally.add("left out", outside, "value(s) outside --from and --until");
  tally.add("dropped", flagged, "value(s) whose flag is not accepted");
  tally.add("took", count(Number::Kind::kBlank), "empty or NA value(s) as missing");
  tally.add("took", count(Number::Kind::kCoded), "value(s) with a --missing code as missing");
  tally.add("took", count(Number::Kind::kCalm), "calm or variable wind(s) as having no direction");
  tally.add("applied --censored " + reading.censored + " to", count(Number::Kind::kCensored), "value(s)");
  tally.add("dropped", no_time, "reading(s) with no time");
  tally.add("dropped", no_place, "reading(s) with no position");
  tally.add("dropped", no_name, "reading(s) with no variable");
}

}  // namespace

void harvest_table(const Layout& layout, const StationTable& stations, const TableReading& reading, Harvest& harvest,
                   Tally& tally) {
  const Lookup times = look_up_times(layout, reading, harvest, tally);
  const Lookup places = look_up_places(layout, stations, reading, harvest, tally);
  for (const Measure& measure : layout.measures)
    harvest_measure(layout, measure, times, places, reading, harvest, tally);
}

}  // namespace fieldcast::tables
