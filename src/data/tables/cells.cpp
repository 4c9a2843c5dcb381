#include "data/tables/cells.h"

#include <c10/util/flat_hash_map.h>

#include <algorithm>
#include <array>
#include <bit>
#include <span>

#include "base/check.h"
#include "base/huge_pages.h"
#include "base/text.h"
#include "data/tables/times.h"
#include "fieldcast/settings.h"

namespace fieldcast {

int64_t Table::rows() const {
  if (columns.empty()) return 0;
  return (columns[0].codes.defined() ? columns[0].codes : columns[0].numbers).size(0);
}

std::string Table::place(int64_t row) const {
  if (first_line == 0) return fmt::format("{}, row {} (counting from 0)", source, row);
  return fmt::format("{}, line {}", source, lines.defined() ? lines[row].item<int64_t>() : first_line + row);
}

namespace tables {
namespace {

// Splits each group by the codes of one more column.
void refine(Groups& groups, const Column& column) {
  struct Recent {
    int32_t code = -1, group = 0;
  };
  // Most columns follow from the earlier ones, as a position does from a station, and then need no hashing.
  std::vector<Recent> recent(groups.first_rows.size());
  std::vector<Recent> recent_by_code(column.texts.size());
  const bool first = recent.size() == 1;
  ska::flat_hash_map<int64_t, int32_t> known;
  groups.first_rows.clear();
  const Tensor codes = column.codes.contiguous();
  const auto* const code = codes.const_data_ptr<int32_t>();
  auto* const group = groups.of_row.data_ptr<int32_t>();
  for (int64_t row = 0, rows = codes.numel(); row < rows; ++row) {
    Recent& last = first ? recent_by_code[code[row]] : recent[group[row]];
    if (last.code != code[row]) {
      const auto [found, added] =
          known.emplace(int64_t{group[row]} << 32 | code[row], static_cast<int32_t>(groups.first_rows.size()));
      if (added) groups.first_rows.push_back(row);
      last = {code[row], found->second};
    }
    group[row] = last.group;
  }
}

// `spell` gives the text of each distinct number.
template <class Number, class Spell>
Column spelled(const Column& column, const Spell& spell) {
  const Tensor cells = column.numbers.to(c10::CppTypeToScalarType<Number>::value).contiguous();
  const std::span numbers(cells.const_data_ptr<Number>(), cells.numel());
  Column text{column.name, {}, empty_rows(cells.numel(), at::kInt), {}, column.times};
  auto* const code = text.codes.data_ptr<int32_t>();
  ska::flat_hash_map<uint64_t, int32_t> known;
  for (size_t row = 0; row < numbers.size(); ++row) {
    if (row > 0 && numbers[row] == numbers[row - 1]) {
      code[row] = code[row - 1];
      continue;
    }
    // The table hashes by multiplying, which would lose the high bits in which round numbers differ.
    const auto bits = std::bit_cast<uint64_t>(numbers[row]);
    const auto [found, added] = known.emplace(bits ^ bits >> 32, static_cast<int32_t>(text.texts.size()));
    if (added) text.texts.push_back(spell(numbers[row]));
    code[row] = found->second;
  }
  return text;
}

}  // namespace

Column as_text(const Column& column) {
  if (column.codes.defined()) return column;
  const at::ScalarType type = column.numbers.scalar_type();
  if (column.times != Times::kNone) {
    return spelled<double>(column, [&](double seconds) {
      if (std::isnan(seconds)) return std::string();
      const double whole = std::floor(seconds + 5e-7);
      const std::string text = iso_time(std::llround(whole));
      if (column.times == Times::kDates) return text.substr(0, text.find('T'));
      const int64_t microseconds = std::llround((seconds - whole) * 1e6);
      return text + (microseconds > 0 ? fmt::format(".{:06}", microseconds) : "") +
             (column.times == Times::kUtc ? "Z" : "");
    });
  }
  const auto plain = [](auto number) { return std::isnan(number) ? "" : fmt::format("{}", number); };
  if (type == at::kLong) return spelled<int64_t>(column, plain);
  return spelled<double>(
      column, [&](double number) { return type == at::kFloat ? plain(static_cast<float>(number)) : plain(number); });
}

std::string_view cell(const Column& column, int64_t row) {
  return trimmed(column.texts[column.codes.const_data_ptr<int32_t>()[row * column.codes.stride(0)]]);
}

void require_utf8(std::string_view text, const std::string& place) {
  try {
    std::ignore = Json(text).dump();
  } catch (const Json::type_error&) {
    reject("{}: the text is not UTF-8; name its encoding with --encoding, such as windows-1252", place);
  }
}

std::string name_in(const Table& table, const Column& column, int64_t row) {
  std::string_view text = cell(column, row);
  while (text.ends_with('\0')) text.remove_suffix(1);  // the padding of fixed-width exports
  if (std::ranges::any_of(text, [](unsigned char byte) { return byte > 127; })) require_utf8(text, table.place(row));
  return std::string(text);
}

bool is_blank(std::string_view text) {
  constexpr std::array<std::string_view, 13> kWords{"",     "na",   "nan", "n/a", "#n/a", "null", "none",
                                                    "<na>", "-nan", "nat", "-",   "--",   "."};
  text = trimmed(text);
  return text.size() <= 4 && std::ranges::find(kWords, lower_case(text)) != kWords.end();
}

Groups group_rows(int64_t rows, const std::vector<const Column*>& columns) {
  Groups groups{empty_rows(rows, at::kInt).zero_(), std::vector<int64_t>(std::min<int64_t>(rows, 1), 0)};
  for (const Column* const column : columns) {
    if (column != nullptr) refine(groups, *column);
  }
  return groups;
}

std::string some_of(const std::vector<std::string>& names, size_t most) {
  const std::string shown = fmt::format("{}", fmt::join(std::span(names).first(std::min(most, names.size())), ", "));
  return names.size() > most ? fmt::format("{} and {} more", shown, names.size() - most) : shown;
}

Tally::Entry& Tally::entry(const std::string& before, const std::string& after) {
  const auto found =
      std::ranges::find_if(entries_, [&](const Entry& old) { return old.before == before && old.after == after; });
  return found == entries_.end() ? entries_.emplace_back(Entry{before, after}) : *found;
}

void Tally::add(const std::string& before, int64_t count, const std::string& after) {
  if (count > 0) entry(before, after).count += count;
}

void Tally::say(const std::string& text) { entry(text, ""); }

void Tally::report(Observer& observer) const {
  for (const auto& [before, after, count] : entries_)
    observer.note(count > 0 ? fmt::format("{} {} {}", before, count, after) : before);
}

}  // namespace tables
}  // namespace fieldcast
