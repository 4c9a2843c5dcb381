#include "data/tables/cells.h"

#include <algorithm>
#include <array>
#include <bit>
#include <span>
#include <unordered_map>

#include "base/check.h"
#include "base/text.h"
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
  std::unordered_map<int64_t, int32_t> known;
  groups.first_rows.clear();
  const Tensor codes = column.codes.contiguous();
  const auto* const code = codes.const_data_ptr<int32_t>();
  auto* const group = groups.of_row.data_ptr<int32_t>();
  for (int64_t row = 0, rows = codes.numel(); row < rows; ++row) {
    Recent& last = first ? recent_by_code[code[row]] : recent[group[row]];
    if (last.code != code[row]) {
      const auto [found, added] = known.try_emplace(int64_t{group[row]} << 32 | code[row], groups.first_rows.size());
      if (added) groups.first_rows.push_back(row);
      last = {code[row], found->second};
    }
    group[row] = last.group;
  }
}

}  // namespace

Column as_text(const Column& column) {
  if (column.codes.defined()) return column;
  const std::vector<double> numbers = to_vector<double>(column.numbers);
  Column text{column.name, {}, at::empty(std::ssize(numbers), at::kInt), {}};
  auto* code = text.codes.data_ptr<int32_t>();
  std::unordered_map<uint64_t, int32_t> known;
  for (const double number : numbers) {
    const auto [found, added] = known.try_emplace(std::bit_cast<uint64_t>(number), text.texts.size());
    if (added) text.texts.push_back(std::isnan(number) ? "" : fmt::format("{}", number));
    *code++ = found->second;
  }
  return text;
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
  Groups groups{at::zeros(rows, at::kInt), std::vector<int64_t>(std::min<int64_t>(rows, 1), 0)};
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
