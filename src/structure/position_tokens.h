#pragma once

#include <map>
#include <string>
#include <utility>

#include "danwa/document.h"

/// Position tokens (Kurosawa and Yanaka 2023) name a DRS's concepts and values by the places of their words,
/// so that a parser needs no vocabulary for them. A DRS's words are those of Document::words within its span,
/// counted from 0. `#3_2` is words 3 and 5.
namespace danwa::drs {

/// From a role and a word in lower case to the value that the word does not spell: "31" for DayOfMonth and
/// "31st".
using ValueTable = std::map<std::pair<std::string, std::string>, std::string>;

/// Without the quotes that a value has.
bool is_position_token(std::string_view text);

/// Learns the table from DRSs and their words. It needs no links from clauses to words.
ValueTable learn_values(const Document& train);

/// Puts `#i` for each concept, and `"#i"` for each value, that restore_positions() gives back unchanged.
/// Throws InputError if another one is spelled like a position token.
void insert_positions(Document& document, const ValueTable& values);

/// Puts words for position tokens, and links their clauses to those words. A token that points outside the
/// DRS's words, or at no value of its role, gives a dummy such as "00".
void restore_positions(Document& document, const ValueTable& values);

}  // namespace danwa::drs
