#pragma once

#include <string>
#include <string_view>

namespace danwa {

/// Appends valid UTF-8 as a quoted JSON string. Controls and Unicode's line breaks are escaped, so the
/// result is one line for every reader and inert on a terminal.
void append_json_string(std::string& json, std::string_view text);

std::string json_string(std::string_view text);

}  // namespace danwa
