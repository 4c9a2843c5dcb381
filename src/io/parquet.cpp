#include <arrow/array.h>
#include <arrow/builder.h>
#include <arrow/compute/api_vector.h>
#include <arrow/compute/cast.h>
#include <arrow/io/file.h>
#include <arrow/table.h>
#include <arrow/util/uri.h>
#include <parquet/arrow/reader.h>
#include <parquet/arrow/writer.h>
#include <parquet/metadata.h>

#include <array>

#include "base/memory.h"
#include "io/dictionary.h"
#include "io/formats.h"
#include "io/limits.h"
#include "io/text_stream.h"

namespace fieldcast::io {
namespace {

using Cells = std::shared_ptr<arrow::ChunkedArray>;
using Type = std::shared_ptr<arrow::DataType>;

Cells cast(const Cells& cells, const Type& type, const std::string& source) {
  // Unsafe, since a count of nanoseconds may be rounded.
  return read_result(arrow::compute::Cast(cells, type, arrow::compute::CastOptions::Unsafe()), source).chunked_array();
}

template <class Number>
Tensor numbers_of(const Cells& cells, const std::string& source) {
  Tensor numbers = at::empty(cells->length(), c10::CppTypeToScalarType<Number>::value);
  auto* to = numbers.data_ptr<Number>();
  const Cells typed = cast(cells, arrow::CTypeTraits<Number>::type_singleton(), source);
  for (const auto& chunk : typed->chunks()) {
    std::copy_n(chunk->data()->template GetValues<Number>(1), chunk->length(), to);
    for (int64_t row = 0; chunk->null_count() > 0 && row < chunk->length(); ++row) {
      if (chunk->IsNull(row)) to[row] = std::numeric_limits<Number>::quiet_NaN();
    }
    to += chunk->length();
  }
  return numbers;
}

Column times_of(const Cells& cells, const std::string& source) {
  const bool dates = arrow::is_date(cells->type()->id());
  const Cells stamps = dates ? cast(cells, arrow::timestamp(arrow::TimeUnit::SECOND), source) : cells;
  const auto& type = dynamic_cast<const arrow::TimestampType&>(*stamps->type());
  constexpr std::array kPerSecond{1., 1e3, 1e6, 1e9};
  return {.numbers = numbers_of<double>(cast(stamps, arrow::int64(), source), source).div_(kPerSecond.at(type.unit())),
          .times = dates ? Times::kDates : (type.timezone().empty() ? Times::kLocal : Times::kUtc)};
}

Column texts_of(Cells cells, const std::string& source) {
  if (const arrow::Type::type kind = cells->type()->id(); kind != arrow::Type::DICTIONARY) {
    const bool bytes = arrow::is_base_binary_like(kind) || arrow::is_fixed_size_binary(kind);
    cells = read_result(arrow::compute::DictionaryEncode(bytes ? cells : cast(cells, arrow::utf8(), source)), source)
                .chunked_array();
  }
  cells = cast(cells, arrow::dictionary(arrow::int32(), arrow::binary()), source);
  Column column{.codes = at::empty(cells->length(), at::kInt)};
  auto* to = column.codes.data_ptr<int32_t>();
  Dictionary dictionary;
  for (const auto& chunk : cells->chunks()) {
    const auto& coded = dynamic_cast<const arrow::DictionaryArray&>(*chunk);
    const auto& texts = dynamic_cast<const arrow::BinaryArray&>(*coded.dictionary());
    const auto& indices = dynamic_cast<const arrow::Int32Array&>(*coded.indices());
    // On first use, since a dictionary may list texts that no row has.
    std::vector<int32_t> codes(texts.length() + 1, -1);
    for (int64_t row = 0; row < indices.length(); ++row) {
      const int64_t index = indices.IsNull(row) ? texts.length() : indices.Value(row);
      if (index < 0 || index > texts.length()) reject("{} is damaged: a cell is not in its dictionary", source);
      if (codes[index] < 0) codes[index] = dictionary.code_of(index < texts.length() ? texts.GetView(index) : "");
      *to++ = codes[index];
    }
  }
  column.texts = dictionary.take();
  return column;
}

Column column_of(const Cells& cells, const std::string& source) {
  const arrow::Type::type kind = cells->type()->id();
  if (kind == arrow::Type::TIMESTAMP || arrow::is_date(kind)) return times_of(cells, source);
  if (kind == arrow::Type::FLOAT || kind == arrow::Type::HALF_FLOAT) return {"", numbers_of<float>(cells, source)};
  if (kind == arrow::Type::DOUBLE || arrow::is_decimal(kind)) return {"", numbers_of<double>(cells, source)};
  if (!arrow::is_integer(kind)) return texts_of(cells, source);
  if (cells->null_count() == 0 && kind != arrow::Type::UINT64) return {"", numbers_of<int64_t>(cells, source)};
  // Long ids would lose their last digits.
  const Tensor numbers = numbers_of<double>(cells, source);
  return count_true(numbers.abs() >= 0x1p53) == 0 ? Column{"", numbers} : texts_of(cells, source);
}

std::unique_ptr<parquet::arrow::FileReader> open_parquet(const Path& path) {
  parquet::arrow::FileReaderBuilder builder;
  require_read(builder.OpenFile(path.string()), path);
  const parquet::FileMetaData& metadata = *builder.raw_reader()->metadata();
  if (metadata.num_columns() > kMostColumns)
    reject("{} has {} columns, and the limit is {}; save it in long form", path.string(), metadata.num_columns(),
           kMostColumns);
  require_memory(kBytesPerCell * static_cast<double>(metadata.num_rows()) * metadata.num_columns(),
                 "reading " + path.string(), "split it");
  parquet::ArrowReaderProperties properties;
  for (int c = 0; c < metadata.num_columns(); ++c) properties.set_read_dictionary(c, true);  // applies to text alone
  return read_result(builder.properties(properties)->Build(), path);
}

void require_written(const arrow::Status& status) {
  if (!status.ok()) throw std::runtime_error("cannot write the table: " + status.message());
}

template <class T>
T written(arrow::Result<T> result) {
  require_written(result.status());
  return *std::move(result);
}

// NaN becomes null.
template <class Kind>
std::shared_ptr<arrow::Array> array_of(const Tensor& numbers, const Tensor& valid, const Type& type) {
  const Tensor cells = numbers.to(c10::CppTypeToScalarType<typename Kind::c_type>::value).contiguous();
  arrow::NumericBuilder<Kind> builder(type, arrow::default_memory_pool());
  require_written(builder.AppendValues(cells.const_data_ptr<typename Kind::c_type>(), cells.numel(),
                                       valid.const_data_ptr<uint8_t>()));
  return written(builder.Finish());
}

std::shared_ptr<arrow::Array> array_of(const Column& column) {
  if (column.codes.defined()) {
    arrow::LargeStringBuilder builder;
    for (const int32_t code : to_vector<int32_t>(column.codes))
      require_written(column.texts[code].empty() ? builder.AppendNull() : builder.Append(column.texts[code]));
    const std::shared_ptr<arrow::Array> texts = written(builder.Finish());
    return texts->ValidateFull().ok() ? texts : written(texts->View(arrow::large_binary()));
  }
  const Tensor valid = (~column.numbers.isnan()).to(at::kByte).contiguous();
  if (column.times == Times::kDates)
    return array_of<arrow::Date32Type>(column.numbers.nan_to_num() / 86400, valid, arrow::date32());
  if (column.times != Times::kNone) {
    return array_of<arrow::TimestampType>(
        (column.numbers.nan_to_num() * 1e6).round(), valid,
        arrow::timestamp(arrow::TimeUnit::MICRO, column.times == Times::kUtc ? "UTC" : ""));
  }
  if (!column.numbers.is_floating_point()) return array_of<arrow::Int64Type>(column.numbers, valid, arrow::int64());
  if (column.numbers.scalar_type() == at::kFloat)
    return array_of<arrow::FloatType>(column.numbers, valid, arrow::float32());
  return array_of<arrow::DoubleType>(column.numbers, valid, arrow::float64());
}

}  // namespace

Table read_parquet(const Path& path) {
  Table table{path.string()};
  const auto reader = open_parquet(path);
  const int64_t rows = reader->parquet_reader()->metadata()->num_rows();
  std::shared_ptr<arrow::Schema> schema;
  require_read(reader->GetSchema(&schema), path);
  for (int c = 0; c < schema->num_fields(); ++c) {
    const arrow::Field& field = *schema->field(c);
    const std::string source = fmt::format("the column {} of {}", field.name(), path.string());
    if (arrow::is_nested(field.type()->id()) || field.type()->id() == arrow::Type::EXTENSION) {
      table.columns.push_back({field.name(), {}, at::zeros(rows, at::kInt), {"(" + field.type()->name() + ")"}});
      continue;
    }
    Cells cells;
    require_read(reader->ReadColumn(c, &cells), source);
    if (cells->length() != rows)
      reject("{} has {} rows, and its header claims {}; it is damaged", source, cells->length(), rows);
    // An index of pandas that has no name gets none, as in a CSV file.
    table.columns.emplace_back(column_of(cells, source)).name =
        field.name().starts_with("__index_level_") ? "" : field.name();
  }
  return table;
}

std::string partition_value(const std::string& escaped) {
  return escaped == "__HIVE_DEFAULT_PARTITION__" ? "" : arrow::util::UriUnescape(escaped);
}

void write_parquet(const Path& path, const TableInParts& parts) {
  const auto file = written(arrow::io::FileOutputStream::Open(path.string()));
  std::unique_ptr<parquet::arrow::FileWriter> writer;
  parts([&](const Table& table) {
    arrow::FieldVector fields;
    arrow::ArrayVector arrays;
    for (const Column& column : table.columns) {
      fields.push_back(arrow::field(column.name, arrays.emplace_back(array_of(column))->type()));
      if (arrays.back()->length() != table.rows())
        reject("cannot write the table: the column {} has another length", column.name);
    }
    const auto rows = arrow::Table::Make(arrow::schema(fields), arrays);
    if (!writer) {
      writer = written(parquet::arrow::FileWriter::Open(
          *rows->schema(), arrow::default_memory_pool(), file,
          parquet::WriterProperties::Builder().compression(parquet::Compression::SNAPPY)->build()));
    }
    require_written(writer->WriteTable(*rows));
  });
  if (writer) require_written(writer->Close());
  require_written(file->Close());
}

}  // namespace fieldcast::io
