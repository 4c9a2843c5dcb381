#include "data/tables/parts.h"

#include <array>
#include <unordered_map>

#include "base/check.h"
#include "data/tables/queries.h"

namespace fieldcast::tables {
namespace {

constexpr std::array kTimeRoles{"time", "date", "year", "month", "day", "hour", "minute"};

// Puts a column's parts end to end.
class JoinedColumn {
 public:
  void add(const Column& part) {
    whole_.name = part.name;
    whole_.times = part.times;
    std::vector<int64_t> codes;
    for (const std::string& text : part.texts) {
      const auto [entry, fresh] = known_.try_emplace(text, std::ssize(known_));
      if (fresh) whole_.texts.push_back(text);
      codes.push_back(entry->second);
    }
    cells_.push_back(part.codes.defined() ? at::tensor(codes, at::kInt).index_select(0, part.codes) : part.numbers);
  }

  Column finish() {
    (known_.empty() ? whole_.numbers : whole_.codes) = at::cat(std::exchange(cells_, {}));
    known_ = {};
    return std::move(whole_);
  }

 private:
  Column whole_;
  std::unordered_map<std::string, int64_t> known_;
  std::vector<Tensor> cells_;
};

}  // namespace

Table rows_of(const Table& table, IndexRange rows) {
  // With no lines of a file, messages name rows by number.
  const bool numbered = table.first_line == 0;
  Table part{table.source, {}, table.separator, numbered ? 0 : table.first_line + rows.first};
  if (numbered && rows.first > 0) part.source += fmt::format(" from its row {} on", rows.first);
  if (table.lines.defined()) part.lines = rows_in(table.lines, rows);
  for (const Column& column : table.columns) {
    Column& own = part.columns.emplace_back(column.name);
    own.times = column.times;
    if (!column.codes.defined()) {
      own.numbers = rows_in(column.numbers, rows);
      continue;
    }
    const auto [used, codes] = at::_unique(rows_in(column.codes, rows), true, true);
    own.codes = codes.to(at::kInt);
    for (const int64_t code : to_vector<int64_t>(used)) own.texts.push_back(column.texts[code]);
  }
  return part;
}

Tensor times_of_queries(const TableInParts& parts, const TableReading& reading, Observer& observer) {
  Tally tally;
  Layout whole;
  Table table;
  std::map<std::string, JoinedColumn> columns;
  std::vector<Tensor> lines;
  parts([&](const Table& part) {
    Tally said_with_each_part;
    const Layout layout = layout_of_queries(part, reading, said_with_each_part);
    if (lines.empty()) table = {part.source, {}, part.separator, part.first_line};
    whole.month_first = layout.month_first;
    whole.utc = layout.utc;
    for (const char* const role : kTimeRoles) {
      const Column* const text = layout.find(role);
      if (text == nullptr) continue;
      const Column* const own = find_column(part, text->name);
      columns[role].add(own != nullptr ? *own : *text);
    }
    lines.push_back(part.lines.defined() ? part.lines : at::arange(part.rows()) + part.first_line);
  });
  table.lines = at::cat(std::exchange(lines, {}));
  for (auto& [role, column] : columns) whole.roles[role] = table.columns.emplace_back(as_text(column.finish()));
  whole.table = &table;
  Tensor times = times_of_queries(whole, reading, tally);
  tally.report(observer);
  return times;
}

}  // namespace fieldcast::tables
