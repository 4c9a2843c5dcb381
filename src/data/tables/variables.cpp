#include "data/tables/variables.h"

#include <algorithm>

#include "base/check.h"
#include "base/text.h"
#include "data/screening.h"
#include "data/tables/directions.h"

namespace fieldcast::tables {
namespace {

// Spellings that differ only in case are one variable, unless a table has both, as with CO and Co.
void unify_spellings(std::vector<Series>& all, const TableReading& reading, Tally& tally) {
  std::map<std::string, std::map<const Table*, std::set<std::string>>> spellings;
  for (const Series& series : all) spellings[lower_case(series.variable)][series.table].insert(series.variable);
  for (Series& series : all) {
    const auto& by_table = spellings[lower_case(series.variable)];
    std::set<std::string> names;
    for (const auto& [table, own] : by_table) names.insert(own.begin(), own.end());
    if (std::ranges::any_of(by_table, [](const auto& entry) { return entry.second.size() > 1; })) {
      tally.say(fmt::format("kept {} apart, though they differ only in case", fmt::join(names, " and ")));
      continue;
    }
    if (names.size() > 1) tally.say(fmt::format("took {} as one variable", fmt::join(names, " and ")));
    const auto asked = std::ranges::find(reading.variables, lower_case(series.variable), lower_case);
    series.variable = asked != reading.variables.end() ? *asked : *names.begin();
  }
}

// Codes are judged among all of a variable's values in one unit, however the files divide them.
void drop_fills(Harvest& harvest, Tally& tally) {
  std::set<std::pair<std::string, std::string>> suspects;
  for (const Series& series : harvest.series) {
    if (series.least <= -999 || series.most >= 1e15) suspects.emplace(series.variable, series.units);
  }
  for (const auto& [variable, units] : suspects) {
    std::vector<char> member;
    for (const Series& series : harvest.series) member.push_back(series.variable == variable && series.units == units);
    std::vector<double> numbers;
    for (const Record& record : harvest.records) {
      if (member[record.variable] != 0) numbers.push_back(record.value);
    }
    Tensor values = at::tensor(numbers, at::kDouble);
    for (const double side : {1., -1.}) {
      while (values.numel() > 0) {
        const double extreme = as_number(side < 0 ? values.min() : values.max());
        const Tensor others = values != extreme;
        const bool nothing_else = count_true(others) == 0 && (extreme == -999 || extreme == -9999);
        if (!nothing_else && !is_fill(values, extreme, side)) break;
        values = values.masked_select(others);
        const size_t count = std::erase_if(harvest.records, [&](const Record& record) {
          const bool coded = record.value == extreme && member[record.variable] != 0;
          if (coded) --harvest.series[record.variable].count;
          return coded;
        });
        tally.add("took", static_cast<int64_t>(count),
                  fmt::format("value(s) of {:g} in {} as missing", extreme, variable));
      }
    }
  }
}

// The conversion that was declared for a series, whose units it takes on.
Conversion converted(Series& series, const TableReading& reading, Tally& tally) {
  for (const Conversion& conversion : reading.conversions) {
    if (conversion.from != series.units || (!conversion.variable.empty() && conversion.variable != series.variable))
      continue;
    tally.add("converted", series.count,
              fmt::format("reading(s) of {} from {} to {}", series.variable, conversion.from, conversion.to));
    series.units = conversion.to;
    return conversion;
  }
  return {};
}

void mark_direction(Variable& variable, bool declared, Tally& tally) {
  const std::string key = Heading(variable.name).key;
  const std::string units = lower_case(variable.attributes.value("units", ""));
  if (declared && units.starts_with("rad")) {
    reject("{0} is in {1}, and a direction must be in degrees; give --convert '{0}:{1}=degrees:57.29578'",
           variable.name, variable.attributes.value("units", ""));
  }
  if (declared) {
    variable.attributes[kModulo] = 360;
    if (units.empty()) variable.attributes["units"] = "degrees";
  } else if (key == "wd" || key.ends_with("dir") || key.find("direction") != std::string::npos) {
    tally.say(fmt::format("took {0} as a plain number; if 359 lies next to 1, give --circular {0}", variable.name));
  }
}

Variable joined(const std::vector<const Series*>& parts, Tally& tally) {
  Variable variable{parts[0]->variable};
  const Series* stated = nullptr;
  std::set<std::string> long_names;
  for (const Series* const series : parts) {
    if (!series->long_name.empty()) long_names.insert(series->long_name);
    if (series->units.empty()) continue;
    if (stated != nullptr && stated->units != series->units) {
      reject("{0} is in '{1}' ({2}) and in '{3}' ({4}); give the factor with --convert '{0}:{3}={1}:FACTOR'",
             variable.name, stated->units, stated->table->place(stated->first_row), series->units,
             series->table->place(series->first_row));
    }
    stated = series;
  }
  if (stated != nullptr) variable.attributes["units"] = stated->units;
  for (const Series* const series : parts) {
    if (stated != nullptr && series->units.empty())
      tally.add("took", series->count,
                fmt::format("reading(s) of {} with no units as {}", variable.name, stated->units));
  }
  if (long_names.size() == 1) variable.attributes["long_name"] = *long_names.begin();
  if (long_names.size() > 1) tally.say(fmt::format("took {} as one variable", fmt::join(long_names, " and ")));
  mark_direction(variable, parts[0]->circular, tally);
  return variable;
}

}  // namespace

std::vector<Variable> join_variables(Harvest& harvest, const TableReading& reading, Tally& tally) {
  unify_spellings(harvest.series, reading, tally);
  drop_fills(harvest, tally);
  std::vector<Conversion> conversions;
  std::map<std::string, std::vector<const Series*>> by_name;
  for (Series& series : harvest.series) {
    conversions.push_back(converted(series, reading, tally));
    if (series.count > 0) by_name[series.variable].push_back(&series);
  }
  std::vector<Variable> variables;
  std::vector<int32_t> variable_of(harvest.series.size());
  for (const auto& [name, parts] : by_name) {
    for (const Series* const series : parts)
      variable_of[series - harvest.series.data()] = static_cast<int32_t>(variables.size());
    variables.push_back(joined(parts, tally));
  }
  for (const Series& series : harvest.series) {
    if (!by_name.contains(series.variable)) tally.say(fmt::format("{} has no readings", series.variable));
  }
  for (Record& record : harvest.records) {
    const Conversion& conversion = conversions[record.variable];
    record.value = record.value * conversion.factor + conversion.offset;
    if (const Series& series = harvest.series[record.variable]; series.circular) {
      if (std::abs(record.value) > 360) {
        reject("{}: {} has the value {}, which is no direction in degrees; declare it with --missing",
               series.table->source, series.variable, record.value);
      }
      record.value = on_compass(record.value);
    }
    record.variable = variable_of[record.variable];
  }
  return variables;
}

}  // namespace fieldcast::tables
