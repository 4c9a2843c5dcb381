// Puts findings into the page as JSON. Only the page's scripts turn them into elements, and always as text.
#include "report/html/page.h"

#include <string_view>

namespace fieldcast::report {
namespace {

constexpr std::string_view kMarker = "{{report}}";
constexpr std::string_view kDigits = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz-_";
constexpr int kForColours = 2;
constexpr int kForPlaces = 4;

// Values as even levels between their extremes, each in `digits` digits of base 64. The highest number means missing.
// `unpack` in data.js is the inverse.
Json packed(const Tensor& values, int digits) {
  const Tensor all = values.to(at::kDouble);
  const Tensor finite = all.masked_select(all.isfinite());
  const double least = finite.numel() > 0 ? as_number(finite.min()) : 0;
  const double range = finite.numel() > 0 ? as_number(finite.max()) - least : 0;
  const int64_t missing = (int64_t{1} << (6 * digits)) - 1;
  const double step = range / static_cast<double>(missing - 1);
  std::string text;
  for (const double value : to_vector<double>(all)) {
    const int64_t level = !std::isfinite(value) ? missing : step > 0 ? std::llround((value - least) / step) : 0;
    for (int digit = digits; digit-- > 0;) text += kDigits[(level >> (6 * digit)) & 63];
  }
  return {{"least", least}, {"step", step}, {"digits", digits}, {"text", text}};
}

Json json_of(const Sketch& sketch) {
  Json json = {{"grid", sketch.grid}, {"columns", sketch.columns}, {"names", sketch.names}, {"remark", sketch.remark}};
  for (int64_t a = 0; const Axis& axis : sketch.axes) {
    json["axes"].push_back({{"name", axis.name},
                            {"role", axis.role},
                            {"units", axis.units},
                            {"values", packed(sketch.points.select(1, a++), kForPlaces)}});
  }
  return json;
}

// Each frame has its own levels, so that small early errors are not lost beside large late ones.
Json json_of(const Sheet& sheet) {
  Json json = {{"sketch", sheet.sketch}};
  for (const auto& [name, layer] : sheet.layers) {
    for (const Tensor& frame : layer.unbind()) json["layers"][name].push_back(packed(frame, kForColours));
  }
  return json;
}

Json json_of(const Finding& finding) {
  Json json = finding.facts;
  json["exhibits"] = json["traces"] = Json::array();
  for (const Exhibit& exhibit : finding.exhibits) {
    json["exhibits"].push_back({{"title", exhibit.title},
                                {"caption", exhibit.caption},
                                {"times", exhibit.times},
                                {"typical", exhibit.typical},
                                {"field", json_of(exhibit.field)},
                                {"stations", exhibit.stations ? json_of(*exhibit.stations) : Json()}});
  }
  for (const Trace& trace : finding.traces) {
    Json one = {{"title", trace.station}, {"typical", trace.typical}};
    for (const auto& [name, series] : trace.series)
      one[name] = packed(series, name == "time" ? kForPlaces : kForColours);
    json["traces"].push_back(one);
  }
  return json;
}

}  // namespace

std::string page_of(Json about, const Findings& findings) {
  about["sketches"] = about["findings"] = Json::array();
  for (const Sketch& sketch : findings.sketches) about["sketches"].push_back(json_of(sketch));
  for (const Finding& finding : findings.all) about["findings"].push_back(json_of(finding));
  // With no "<" in it, no name can end the script element that holds it.
  std::string data;
  for (const char letter : about.dump(-1, ' ', false, Json::error_handler_t::replace))
    data += letter == '<' ? std::string_view("\\u003c") : std::string_view(&letter, 1);
  std::string page = kPageTemplate;
  return page.replace(page.find(kMarker), kMarker.size(), data);
}

}  // namespace fieldcast::report
