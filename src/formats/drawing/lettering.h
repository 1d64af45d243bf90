#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace danwa {

/// The text with single spaces, a visible sign for each control character, and no character that turns the
/// direction of what follows. It is safe in a terminal and, once escaped, in XML.
std::string displayable(std::string_view text);

/// Displayable text as it stands in an element or a quoted attribute of XML or HTML.
std::string markup_escaped(std::string_view text);

/// A character's width in some unit.
using WidthOf = int (*)(char32_t point);

/// In a terminal's columns. Emoji that are joined count apart, as some terminals show them so.
int columns_of(char32_t point);

int width_of(std::string_view text, WidthOf width = columns_of);

/// Breaks displayable text at spaces, and a word that is wider than `limit` between grapheme clusters. There
/// is at least one line.
std::vector<std::string_view> wrapped(std::string_view text, int limit, WidthOf width = columns_of);

/// Whether the first letter is of a right-to-left script.
bool is_right_to_left(std::string_view text);

}  // namespace danwa
