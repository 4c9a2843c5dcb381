#include "data/tables/row_times.h"

#include <algorithm>
#include <chrono>
#include <ctime>

#include "base/check.h"
#include "base/text.h"
#include "data/clock.h"
#include "data/tables/stamps.h"
#include "data/tables/times.h"

namespace fieldcast::tables {
namespace {

// A time as written, before any zone is applied.
struct Moment {
  int64_t seconds = 0;
  std::optional<int64_t> offset;
  bool timed = false;
};
using Moments = std::vector<std::optional<Moment>>;

// A column of dates, and the first row that holds each of its texts.
struct Dates {
  const Table& table;
  const Column& column;
  Groups groups = group_rows(table.rows(), {&column});

  [[nodiscard]] std::string cite(int64_t row) const {
    return fmt::format("{}: '{}' in column {}", table.place(row), name_in(table, column, row), column.name);
  }
  [[noreturn]] void reject_cell(int64_t row) const {
    reject("{} is not a time; write it like 2021-03-04T06:00, or describe it with --time-format", cite(row));
  }
  // `read` gets each text that is not blank.
  template <class Read>
  [[nodiscard]] Moments each(const Read& read) const {
    Moments moments;
    for (const int64_t row : groups.first_rows) {
      const std::string_view text = cell(column, row);
      moments.push_back(is_blank(text) ? std::nullopt : read(text));
      if (!moments.back() && !is_blank(text)) reject_cell(row);
    }
    return moments;
  }
};

std::optional<Moment> in_order(std::string_view text, Order order) {
  const auto stamp = scan_stamp(text);
  // A year of four digits in front means ISO, whatever the other dates are.
  const auto day = stamp ? stamp->day(stamp->digits[0] == 4 ? Order::kYmd : order) : std::nullopt;
  if (!stamp || !day) return std::nullopt;
  return Moment{*day + stamp->clock.seconds, stamp->clock.offset, stamp->timed};
}

Order settled_order(const Dates& dates, bool month_first, Tally& tally) {
  std::vector<Order> open{Order::kMdy, Order::kDmy, Order::kYmd};
  std::vector<int64_t> rows;
  for (const int64_t row : dates.groups.first_rows) {
    const auto stamp = scan_stamp(cell(dates.column, row));
    if (!stamp || stamp->digits[0] == 4) continue;
    const auto fails = [&](Order order) { return !stamp->day(order); };
    if (std::ranges::all_of(std::array{Order::kMdy, Order::kDmy, Order::kYmd}, fails)) dates.reject_cell(row);
    std::erase_if(open, fails);
    if (open.empty())
      reject("{} has day and month in another order than earlier dates; use one order", dates.cite(row));
    rows.push_back(row);
  }
  if (rows.empty()) return Order::kYmd;
  for (const int64_t row : rows) {
    if (open.size() == 1 || (month_first && open[0] == Order::kMdy)) break;
    const Stamp stamp = scan_stamp(cell(dates.column, row)).value_or(Stamp());
    if (std::ranges::any_of(open, [&](Order order) { return stamp.day(order) != stamp.day(open[0]); })) {
      reject("{} can be read in more than one order, and no other date settles it; give --time-format dmy, mdy or ymd",
             dates.cite(row));
    }
  }
  constexpr std::array kFirst{"year", "day", "month"};
  tally.say(fmt::format("read dates with the {} first", kFirst.at(static_cast<size_t>(open[0]))));
  return open[0];
}

Moments by_pattern(const Dates& dates, const std::string& pattern) {
  const auto has = [&](std::string_view field) { return pattern.find(field) != std::string::npos; };
  return dates.each([&](std::string_view view) -> std::optional<Moment> {
    const std::string text(view);
    std::tm parts{};
    parts.tm_mday = 1;
    const char* const end = strptime(text.c_str(), pattern.c_str(), &parts);
    const Stamp stamp{{parts.tm_year + 1900, parts.tm_mon + 1, parts.tm_mday}, {4, 2, 2}};
    const auto day = stamp.day(Order::kYmd);
    if (end == nullptr || *end != 0 || !day) return std::nullopt;
    return Moment{*day + 3600 * parts.tm_hour + 60 * parts.tm_min + parts.tm_sec,
                  has("%z") || has("%s") ? std::optional<int64_t>(parts.tm_gmtoff) : std::nullopt,
                  has("%H") || has("%I") || has("%T") || has("%R") || has("%s")};
  });
}

Moments by_count(const Dates& dates, const std::string& units, std::optional<int64_t> offset) {
  const Clock clock(units, "proleptic_gregorian");
  const Clock epoch(kEpochUnits, "proleptic_gregorian");
  if (!clock.dated()) reject("--time-format '{}' names no date; write it like 'days since 1899-12-30'", units);
  return dates.each([&](std::string_view view) -> std::optional<Moment> {
    std::string text(view);
    std::ranges::replace(text, ',', '.');
    const auto count = parse_number(text);
    if (!count) return std::nullopt;
    const int64_t seconds = std::llround(epoch.from_day(clock.to_day(*count)));
    return Moment{seconds, offset, seconds % 86400 != 0};
  });
}

// The unit in which the column's numbers all fall between 1973 and 2286, unless they are all dates such as 20210304.
std::string epoch_unit(const Dates& dates) {
  double least = INFINITY;
  double most = 0;
  size_t compact = 0;
  size_t count = 0;
  for (const int64_t row : dates.groups.first_rows) {
    const std::string_view text = cell(dates.column, row);
    if (is_blank(text)) continue;
    const auto number = parse_number(text);
    if (!number) return "";
    least = std::min(least, *number);
    most = std::max(most, *number);
    compact += in_order(text, Order::kYmd) ? 1 : 0;
    ++count;
  }
  if (2 * compact > count) return "";
  double scale = 1;
  for (const char* const unit : {"seconds", "milliseconds", "microseconds", "nanoseconds"}) {
    if (count > 0 && least >= 1e8 * scale && most < 1e10 * scale) return unit;
    scale *= 1000;
  }
  return "";
}

Moments read_dates(const Dates& dates, bool month_first, const std::string& format, Tally& tally) {
  static const std::map<std::string, Order> orders{{"ymd", Order::kYmd}, {"dmy", Order::kDmy}, {"mdy", Order::kMdy}};
  if (const std::string unit = format.empty() ? epoch_unit(dates) : ""; !unit.empty()) {
    tally.say(fmt::format("took the column {} as {} since 1970-01-01 UTC", dates.column.name, unit));
    return by_count(dates, unit + " since 1970-01-01", 0);
  }
  // A table of queries may well have ISO times beside readings that need the format.
  const auto is_iso = [](const std::string& text) {
    return is_blank(text) || (text.size() >= 10 && text[4] == '-' && in_order(text, Order::kYmd));
  };
  if (!format.starts_with("%Y-") && std::ranges::all_of(dates.column.texts, is_iso))
    return dates.each([](std::string_view text) { return in_order(text, Order::kYmd); });
  if (format.find('%') != std::string::npos) return by_pattern(dates, format);
  if (format.find(" since ") != std::string::npos) return by_count(dates, format, std::nullopt);
  if (!format.empty() && !orders.contains(format)) {
    reject("--time-format takes dmy, mdy, ymd, a pattern such as %d.%m.%Y, or 'days since 1899-12-30', not '{}'",
           format);
  }
  const Order order = format.empty() ? settled_order(dates, month_first, tally) : orders.at(format);
  return dates.each([&](std::string_view text) { return in_order(text, order); });
}

// Year, month and day as one column.
Column joined_date(const Layout& layout) {
  for (const char* const role : {"year", "month"}) {
    if (!layout.roles.contains(role)) layout.reject_absent(role);
  }
  const std::vector<const Column*> parts{layout.find("year"), layout.find("month"), layout.find("day")};
  const Groups groups = group_rows(layout.table->rows(), parts);
  Column dates{"year-month-day", {}, groups.of_row, {}};
  for (const int64_t row : groups.first_rows) {
    std::vector<std::string_view> fields;
    for (const Column* const part : parts) {
      const std::string_view text = part == nullptr ? "1" : cell(*part, row);
      fields.push_back(text.substr(0, text.ends_with(".0") ? text.size() - 2 : text.size()));
    }
    dates.texts.push_back(std::ranges::any_of(fields, is_blank) ? "" : fmt::format("{}", fmt::join(fields, "-")));
  }
  return dates;
}

// Adds a row's hour and minute to its date. False if they are blank.
bool add_clock(Moment& moment, const Table& table, const Column& hour, const Column* minute, bool hundreds,
               int64_t row) {
  std::string text(cell(hour, row));
  if (is_blank(text) || (minute != nullptr && is_blank(cell(*minute, row)))) return false;
  if (minute != nullptr && text.size() <= 2) text += fmt::format(":{:0>2}", cell(*minute, row));
  const auto clock = scan_time_of_day(hundreds ? fmt::format("{:0>4}", text) : text);
  if (!clock)
    reject("{}: '{}' in column {} is not a time of day; write it like 06:00", table.place(row), text, hour.name);
  moment = {moment.seconds + clock->seconds, clock->offset ? clock->offset : moment.offset, true};
  return true;
}

class Zone {
 public:
  explicit Zone(const std::string& name) : fixed_(name.empty() ? 0 : scan_offset(name)) {
    if (fixed_) return;
#if __cpp_lib_chrono >= 201907L
    try {
      named_ = std::chrono::locate_zone(name);
    } catch (const std::runtime_error&) {
      reject("unknown --zone '{}'; write it like +08:00 or Europe/Berlin", name);
    }
#else
    reject("this build knows no zones by name; give --zone as an offset such as +08:00, not '{}'", name);
#endif
  }

  // Seconds ahead of UTC; nothing for a local time that a clock change repeats or skips.
  [[nodiscard]] std::optional<int64_t> offset_at([[maybe_unused]] int64_t local) const {
#if __cpp_lib_chrono >= 201907L
    if (named_ != nullptr) {
      const auto found = named_->get_info(std::chrono::local_seconds(std::chrono::seconds(local)));
      if (found.result == std::chrono::local_info::unique) return found.first.offset.count();
    }
#endif
    return fixed_;
  }

 private:
  std::optional<int64_t> fixed_;
#if __cpp_lib_chrono >= 201907L
  const std::chrono::time_zone* named_ = nullptr;
#endif
};

void to_utc(const Moments& moments, const Layout& layout, const TableReading& reading, RowTimes& times, Tally& tally) {
  const auto any = [&](const auto& test) {
    return std::ranges::any_of(moments, [&](const auto& moment) { return moment && test(*moment); });
  };
  // A plain date labels a day, in whatever zone.
  const bool timed = any([](const Moment& moment) { return moment.timed; });
  const bool offsets = any([](const Moment& moment) { return moment.offset.value_or(0) != 0; });
  const Zone zone(reading.zone);
  const int64_t interval = reading.stamps_end.empty() || !timed ? 0 : seconds_in(reading.stamps_end);
  for (size_t group = 0; group < moments.size(); ++group) {
    const std::optional<Moment>& moment = moments[group];
    times.seconds.emplace_back();
    if (!moment) continue;
    const int64_t start = moment->seconds - interval;
    std::optional<int64_t> offset = moment->offset;
    if (!offset && (!timed || layout.utc)) offset = 0;
    if (!offset && offsets && reading.zone.empty()) {
      reject("{}: the time has no offset from UTC, but others have; add it, or give --zone",
             layout.table->place(times.groups.first_rows[group]));
    }
    if (!offset) offset = zone.offset_at(start);
    if (!offset) {
      reject(
          "{}: a clock change repeats or skips {} in {}; add the offset to the times, or, if the clocks kept one "
          "offset all year, give it as in --zone +01:00",
          layout.table->place(times.groups.first_rows[group]), iso_time(start), reading.zone);
    }
    times.seconds.back() = start - *offset;
  }
  if (timed && !layout.utc && reading.zone.empty() && any([](const Moment& moment) { return !moment.offset; }))
    tally.say("took times without an offset as UTC; --zone names another zone");
}

bool holds_times_of_day(const Column& column) {
  const auto first = std::ranges::find_if_not(column.texts, is_blank);
  return first != column.texts.end() && scan_time_of_day(*first) && !in_order(*first, Order::kYmd);
}

}  // namespace

RowTimes read_times(const Layout& layout, const TableReading& reading, Tally& tally) {
  if (!layout.timed()) layout.reject_absent("time");
  const Table& table = *layout.table;
  const Column* date = layout.find("time");
  const Column* hour = layout.find("hour");
  const bool dated_apart = layout.roles.contains("date") || layout.roles.contains("day");
  if (date != nullptr && dated_apart && holds_times_of_day(*date)) hour = std::exchange(date, nullptr);
  if (date == nullptr) date = layout.find("date");
  if (date == nullptr && !layout.roles.contains("month")) date = layout.find("day");
  const Column joined = date == nullptr ? joined_date(layout) : Column();
  const Dates dates{table, date == nullptr ? joined : *date};
  const bool is_iso = date == nullptr || date->times != Times::kNone;
  Moments moments = read_dates(dates, layout.month_first, is_iso ? "ymd" : reading.time_format, tally);
  RowTimes times{dates.groups, {}};

  // Dates that have times of their own are only restated by an hour.
  const auto past_midnight = [](const auto& moment) { return moment && moment->seconds % 86400 != 0; };
  if (hour != nullptr && std::ranges::none_of(moments, past_midnight)) {
    const Column* const minute = layout.find("minute");
    const auto holds = [&](const auto& test) {
      return std::ranges::any_of(hour->texts, [&](const std::string& text) { return test(parse_number(text)); });
    };
    // As in 0, 30, 100, 130.
    const bool hundreds = holds([](std::optional<double> number) { return number >= 100.; });
    if (reading.stamps_end.empty() && holds([](std::optional<double> number) { return number == 24.; }))
      tally.say("took hour 24 as the next day's start; if each time ends its hour, give --stamps-end 1h");
    times.groups = group_rows(table.rows(), {&dates.column, hour, minute});
    Moments whole;
    for (const int64_t row : times.groups.first_rows) {
      auto& moment = whole.emplace_back(moments[dates.groups.of_row.const_data_ptr<int32_t>()[row]]);
      if (moment && !add_clock(*moment, table, *hour, minute, hundreds, row)) moment.reset();
    }
    moments = std::move(whole);
  }
  to_utc(moments, layout, reading, times, tally);
  return times;
}

}  // namespace fieldcast::tables
