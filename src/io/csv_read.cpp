#include <arrow/array/array_binary.h>
#include <arrow/array/array_dict.h>
#include <arrow/csv/parser.h>
#include <arrow/csv/reader.h>
#include <arrow/record_batch.h>

#include <algorithm>
#include <deque>
#include <span>
#include <unordered_map>

#include "base/check.h"
#include "base/text.h"
#include "data/tables/cells.h"
#include "io/formats.h"
#include "io/text_stream.h"

namespace fieldcast::io {
namespace {

constexpr int64_t kMostTitleLines = 500;
constexpr int64_t kHeaderBytes = 1 << 18;
constexpr size_t kMostTexts = 1 << 17;  // beyond this, a dictionary of numbers costs more than the numbers

struct Header {
  std::vector<std::string> names;
  char separator = ',';
  size_t end = 0;  // where the rows begin
  int64_t next_line = 0;
};

arrow::csv::ParseOptions parsing_with(char separator) {
  auto parsing = arrow::csv::ParseOptions::Defaults();
  parsing.delimiter = separator;
  parsing.ignore_empty_lines = false;  // so that rows keep their line numbers
  parsing.newlines_in_values = true;
  return parsing;
}

int64_t line_breaks(std::string_view text) { return std::ranges::count(text, '\n'); }

Header header_at(std::string_view text, size_t offset, int64_t line, char separator) {
  arrow::csv::BlockParser parser(parsing_with(separator), -1, -1, 1);
  uint32_t size = 0;
  Header header{{}, separator};
  if (!parser.ParseFinal(text.substr(offset), &size).ok() || parser.num_rows() == 0) return header;
  header.end = offset + size;
  header.next_line = line + 1;
  std::ignore = parser.VisitLastRow([&](const uint8_t* bytes, uint32_t length, bool /*quoted*/) {
    header.next_line += line_breaks(header.names.emplace_back(reinterpret_cast<const char*>(bytes), length));
    return arrow::Status::OK();
  });
  return header;
}

// The line, and the separator, that give the most known headings.
Header find_header(const Path& path, const CsvReading& reading) {
  const std::string text = start_of_text(path, reading.encoding, kHeaderBytes);
  Header best;
  int64_t most = 0;
  size_t offset = text.starts_with("\xEF\xBB\xBF") ? 3 : 0;
  const std::string first_line = text.substr(offset, std::min<size_t>(text.find_first_of("\r\n") - offset, 300));
  for (int64_t line = 1; line <= kMostTitleLines && offset < text.size(); ++line) {
    const size_t end = std::min(text.find_first_of("\r\n", offset), text.size());
    for (const char separator : {',', ';', '\t', '|'}) {
      if (separator != ',' && std::string_view(text).substr(offset, end - offset).find(separator) == std::string::npos)
        continue;
      Header header = header_at(text, offset, line, separator);
      const int64_t known = std::ranges::count_if(header.names, reading.is_known);
      if (known > most) {
        most = known;
        best = std::move(header);
      }
    }
    offset = end + (std::string_view(text).substr(end).starts_with("\r\n") ? 2 : 1);
  }
  if (most > 0) return best;
  if (text.empty()) reject("{} is empty", path.string());
  if (text.find('\0') != std::string::npos)
    reject("{} is not UTF-8 text; if it is text, name its encoding with --encoding, such as utf-16", path.string());
  reject("{} has no header that names its columns, and begins '{}'; {}", path.string(), first_line, reading.advice);
}

// Joins the dictionaries of a column's batches into one.
class ColumnBuilder {
 public:
  explicit ColumnBuilder(bool may_be_numbers) : may_be_numbers_(may_be_numbers) {}

  void append(const arrow::DictionaryArray& batch) {
    const auto& texts = dynamic_cast<const arrow::BinaryArray&>(*batch.dictionary());
    const std::span indices(batch.indices()->data()->GetValues<int32_t>(1), batch.length());
    if (may_be_numbers_ && texts_.size() > kMostTexts) to_numbers();
    if (!numbers_.empty()) {
      std::vector<double> numbers;
      while (std::ssize(numbers) < texts.length() && add_number(texts.GetView(std::ssize(numbers)), numbers)) continue;
      if (std::ssize(numbers) == texts.length()) {
        for (const int32_t index : indices) numbers_.push_back(numbers[index]);
        return;
      }
      to_texts();
    }
    std::vector<int32_t> codes;
    for (int64_t t = 0; t < texts.length(); ++t) codes.push_back(code_of(texts.GetView(t)));
    const size_t start = codes_.size();
    codes_.resize(start + indices.size());
    std::ranges::transform(indices, codes_.data() + start, [&](int32_t index) { return codes[index]; });
  }

  Column finish(const std::string& name) {
    if (!numbers_.empty()) return {name, owning(std::move(numbers_))};
    return {
        name, {}, owning(std::move(codes_)), {std::move_iterator(texts_.begin()), std::move_iterator(texts_.end())}};
  }

 private:
  template <class T>
  static Tensor owning(std::vector<T> values) {
    const auto kept = std::make_shared<std::vector<T>>(std::move(values));
    return at::from_blob(kept->data(), {std::ssize(*kept)}, [kept](void*) {}, c10::CppTypeToScalarType<T>::value);
  }

  static bool add_number(std::string_view text, std::vector<double>& numbers) {
    const auto number = parse_number(text);
    numbers.push_back(number.value_or(NAN));
    if (number || tables::is_blank(text)) return true;
    numbers.pop_back();
    return false;
  }

  int32_t code_of(std::string_view text) {
    if (const auto found = known_.find(text); found != known_.end()) return found->second;
    const auto code = static_cast<int32_t>(texts_.size());
    known_.emplace(texts_.emplace_back(text), code);
    return code;
  }

  void to_numbers() {
    may_be_numbers_ = false;
    std::vector<double> numbers;
    if (!std::ranges::all_of(texts_, [&](const std::string& text) { return add_number(text, numbers); })) return;
    for (const int32_t code : std::exchange(codes_, {})) numbers_.push_back(numbers[code]);
    known_.clear();
    texts_.clear();
  }

  void to_texts() {
    for (const double number : std::exchange(numbers_, {}))
      codes_.push_back(code_of(std::isnan(number) ? "" : fmt::format("{}", number)));
  }

  bool may_be_numbers_;
  std::deque<std::string> texts_;  // a deque, so that the views in `known_` stay valid
  std::unordered_map<std::string_view, int32_t> known_;
  std::vector<int32_t> codes_;
  std::vector<double> numbers_;
};

// The rows with the wrong number of fields. Rows count from 0, and include the skipped ones.
struct OddRows {
  std::vector<int64_t> skipped;
  std::optional<std::pair<int64_t, int32_t>> fault;  // the row and its fields
};

std::vector<Column> read_columns(const Path& path, const Header& header, const CsvReading& reading, OddRows& odd) {
  auto parsing = parsing_with(header.separator);
  // Reading goes on past a fault, since the line's number depends on the rows before it.
  parsing.invalid_row_handler = [&](const arrow::csv::InvalidRow& row) {
    if (row.text.find_first_not_of(" \t\r\n\x1a,;") == std::string_view::npos) {
      odd.skipped.push_back(row.number - 1);
    } else if (!odd.fault) {
      odd.fault = {row.number - 1, row.actual_columns};
    }
    return arrow::csv::InvalidRowResult::Skip;
  };
  auto options = arrow::csv::ReadOptions::Defaults();
  options.use_threads = false;
  options.block_size = 1 << 22;
  auto converting = arrow::csv::ConvertOptions::Defaults();
  converting.null_values.clear();
  std::vector<ColumnBuilder> builders;
  builders.reserve(header.names.size());
  for (const std::string& name : header.names) {
    options.column_names.push_back(std::to_string(builders.size()));
    converting.column_types[options.column_names.back()] = arrow::dictionary(arrow::int32(), arrow::binary());
    builders.emplace_back(header.separator != ';' && reading.may_be_numbers && reading.may_be_numbers(name));
  }
  const auto end = static_cast<int64_t>(header.end);
  if (std::ssize(start_of_text(path, reading.encoding, end + 1)) > end) {
    const auto stream = open_text(path, reading.encoding);
    require_read(stream->Read(end).status(), path);
    const auto reader =
        arrow::csv::StreamingReader::Make(arrow::io::default_io_context(), stream, options, parsing, converting);
    require_read(reader.status(), path);
    for (const auto& batch : **reader) {
      require_read(batch.status(), path);
      for (int c = 0; c < (*batch)->num_columns(); ++c)
        builders[c].append(dynamic_cast<const arrow::DictionaryArray&>(*(*batch)->column(c)));
    }
  }
  std::vector<Column> columns;
  for (ColumnBuilder& builder : builders) columns.push_back(builder.finish(header.names[columns.size()]));
  return columns;
}

// [rows] of `measure` on each cell's text; undefined where it is 0 throughout.
Tensor per_row(const Column& column, const std::function<int64_t(const std::string&)>& measure, at::ScalarType type) {
  std::vector<int64_t> by_code;
  for (const std::string& text : column.texts) by_code.push_back(measure(text));
  if (std::ranges::count(by_code, 0) == std::ssize(by_code)) return {};
  return at::tensor(by_code, at::kLong).to(type).index_select(0, column.codes);
}

// Gives each row its line, where skipped rows or cells of several lines shift them.
void number_lines(Table& table, const OddRows& odd) {
  const int64_t rows = table.rows();
  Tensor extra;  // [rows + 1], the lines just before each row that begin no row
  const auto extra_lines = [&] { return extra = extra.defined() ? extra : at::zeros(rows + 1, at::kLong); };
  for (const Column& column : table.columns) {
    if (const Tensor breaks = per_row(column, line_breaks, at::kLong); breaks.defined())
      extra_lines().slice(0, 1).add_(breaks);
  }
  int64_t skipped = 0;
  for (const int64_t row : odd.skipped) {
    if (odd.fault && row > odd.fault->first) break;
    ++extra_lines().data_ptr<int64_t>()[row - skipped++];
  }
  if (extra.defined()) table.lines = extra.cumsum_(0).add_(at::arange(rows + 1) + table.first_line);
  if (odd.fault) {
    reject("{} has {} field(s), but the header has {}; put quotes around any cell that holds a separator",
           table.place(odd.fault->first - skipped), odd.fault->second, table.columns.size());
  }
  if (extra.defined()) table.lines = table.lines.slice(0, 0, rows);
}

// A quote that is never closed would swallow the rows after it.
void refuse_swallowed_rows(const Table& table) {
  const auto holds_a_row = [&](const std::string& text) {
    const size_t second_line = text.find('\n');
    return second_line != std::string::npos &&
           std::ranges::count(text.substr(second_line), table.separator) >= std::ssize(table.columns) - 1;
  };
  for (const Column& column : table.columns) {
    const Tensor rows = per_row(column, holds_a_row, at::kBool);
    if (!rows.defined()) continue;
    reject("{}: the quote that opens the cell in column {} takes in the next rows too; close or remove it",
           table.place(indices_where(rows)[0].item<int64_t>()), column.name);
  }
}

bool is_heading(const std::string& text, const Column& column) {
  return text == column.name || text == "\xEF\xBB\xBF" + column.name;
}

// Blank rows, and the headers inside files that were joined end to end.
void drop_idle_rows(Table& table) {
  Tensor idle;
  for (const Column& column : table.columns) {
    const auto is_idle = [&](const std::string& text) { return trimmed(text).empty() || is_heading(text, column); };
    const Tensor own = column.codes.defined() ? per_row(column, is_idle, at::kBool) : column.numbers.isnan();
    if (!own.defined()) return;
    idle = idle.defined() ? idle & own : own;
  }
  if (count_true(idle) == 0) return;
  const Tensor kept = indices_where(~idle);
  table.lines = table.lines.defined() ? table.lines.index_select(0, kept) : kept + table.first_line;
  for (Column& column : table.columns) {
    Tensor& cells = column.codes.defined() ? column.codes : column.numbers;
    cells = cells.index_select(0, kept);
    // Rules that look at all of a column's texts must not see a heading among them.
    for (int64_t code = 0; code < std::ssize(column.texts); ++code) {
      if (is_heading(column.texts[code], column) && count_true(cells == code) == 0) column.texts[code].clear();
    }
  }
}

}  // namespace

Table read_csv(const Path& path, const CsvReading& reading) {
  const Header header = find_header(path, reading);
  OddRows odd;
  Table table{path.string(), read_columns(path, header, reading, odd), header.separator, header.next_line};
  number_lines(table, odd);
  refuse_swallowed_rows(table);
  drop_idle_rows(table);
  return table;
}

}  // namespace fieldcast::io
