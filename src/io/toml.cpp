#define TOML_HEADER_ONLY 1
#include <toml++/toml.h>

#include <sstream>

#include "base/check.h"
#include "base/files.h"
#include "fieldcast/files.h"

namespace fieldcast {

void read_settings(const Path& path, Settings& settings) {
  const std::string text = read_bytes(path);
  try {
    std::ostringstream as_json;
    as_json << toml::json_formatter(toml::parse(text));
    settings.set_all(Json::parse(as_json.str()));
  } catch (const toml::parse_error& error) {
    reject("{}, line {}: {}", path.string(), error.source().begin.line, error.description());
  } catch (const InputError& error) {
    reject("{}: {}", path.string(), error.what());
  }
}

}  // namespace fieldcast
