#include "formats/drs/signature.h"

#include <unicode/uchar.h>

#include <algorithm>
#include <array>
#include <unordered_map>

#include "base/unicode.h"

namespace danwa::drs {
namespace {

constexpr unsigned in2 = 1U << static_cast<int>(Signature::pmb2);
constexpr unsigned in3 = 1U << static_cast<int>(Signature::pmb3);
constexpr unsigned in5 = 1U << static_cast<int>(Signature::pmb5);

struct Inventory {
  unsigned releases;
  std::string_view names;
};

constexpr auto inventories = std::to_array<Inventory>({
    {in2 | in3 | in5,
     "REF COMMENTARY CONTINUATION CONTRAST ELABORATION EXPLANATION PRECONDITION RESULT "
     "APX EQU LEQ LES NEQ STI STO SXN SXP SXY SY1 SY2 SZN SZP TAB TIN TPR "
     "Affector Agent Asset Attribute Beneficiary Cause Causer ClockTime Co-Agent Co-Patient Co-Theme Colour "
     "Content ContentOf Context Creator DayOfMonth DayOfWeek Decade Destination Duration Equal Experiencer "
     "Extent Finish Frequency Goal Instrument Location MadeOf Manner Material Measure MonthOfYear Name Of "
     "Order Owner Part PartOf Participant Path Patient Pivot Precondition Product Quantity Recipient Result "
     "Role Source Start Stimulus Theme Time Title Topic Unit User Value YearOfCentury"},
    {in2 | in3, "DIS DUP IMP NEC NOT POS PRP BACKGROUND INSTANCE NARRATION PARALLEL TOPIC"},
    {in3 | in5,
     "ALTERNATION ATTRIBUTION CONDITION CONSEQUENCE NECESSITY NEGATION POSSIBILITY "
     "AttributeOf Bearer ColourOf Consumer Degree Instance Operand Player Sub SubOf"},
    {in2, "DRS"},
    {in3, "PRESUPPOSITION"},
    {in5,
     "CONJUNCTION SOURCE ANA BOT EPR ESU MOR TCT TOP TSU Affectee FeatureOf InstanceOf Proposition "
     "QuantityOf"},
});

bool is_capital(char letter) { return letter >= 'A' && letter <= 'Z'; }
bool is_digit(char letter) { return letter >= '0' && letter <= '9'; }
bool is_digits(std::string_view text) { return !text.empty() && std::ranges::all_of(text, is_digit); }

}  // namespace

std::optional<Operator> operator_of(const Fields& fields) {
  if (fields.size() < 3 || fields.size() > 4 || fields[1].empty()) return std::nullopt;
  const std::string_view name = fields[1];
  const bool binary = fields.size() == 4;
  if (binary && is_constant(fields[2]) && is_sense(unquoted(fields[2])))
    return Operator{Kind::lexical, "boct"};
  if (!is_capital(name[0])) return std::nullopt;

  Operator found{Kind::comparison, "bott"};
  if (name == "PRP" || name == "Proposition") {
    found = {Kind::proposition, "boxb"};
  } else if (!std::ranges::all_of(name, [](char letter) { return is_capital(letter) || is_digit(letter); })) {
    found = {Kind::role, name == "Name" ? "botc" : "bott"};
  } else if (name == "PRESUPPOSITION") {
    found = {Kind::presupposition, "bob"};
  } else if (name.size() != 3) {
    found = {Kind::relation, binary ? "bobb" : "bob"};
  } else if (name == "REF") {
    found = {Kind::referent, "box"};
  } else if (name == "DRS") {
    found = {Kind::segment, "bob"};
  } else if (is_among(name, "NOT POS NEC")) {
    found = {Kind::scope, "bob"};
  } else if (is_among(name, "IMP DIS DUP")) {
    found = {Kind::scope, "bobb"};
  }
  return found.types.size() == fields.size() ? std::optional(found) : std::nullopt;
}

std::string_view name_of(Signature signature) {
  constexpr std::array<std::string_view, 4> names = {"2.2.0", "3.0.0", "5.1.0", "open"};
  return names[static_cast<int>(signature)];
}

bool allows(Signature signature, std::string_view name, const Operator& found) {
  static const auto releases_of = [] {
    std::unordered_map<std::string_view, unsigned> table;
    for (const Inventory& inventory : inventories) {
      for (const std::string_view listed : split_words(inventory.names)) table[listed] = inventory.releases;
    }
    return table;
  }();
  if (found.kind == Kind::lexical || signature == Signature::open) return true;
  if (found.kind == Kind::relation && (found.types == "bobb") != (signature == Signature::pmb2)) return false;
  const auto entry = releases_of.find(name);
  return entry != releases_of.end() && (entry->second >> static_cast<int>(signature) & 1U) != 0;
}

bool is_among(std::string_view word, std::string_view words) {
  for (std::size_t start = 0, end = 0; start < words.size(); start = end + 1) {
    end = std::min(words.find(' ', start), words.size());
    if (words.substr(start, end - start) == word) return true;
  }
  return false;
}

bool is_sense(std::string_view text) {
  return text.size() > 2 && is_among(text.substr(0, 2), "n. v. a. r. x.") && is_digits(text.substr(2));
}

std::size_t lemma_end(std::string_view token) {
  const std::size_t dot = token.rfind('.');
  if (dot == std::string_view::npos || dot <= 2) return 0;
  return token[dot - 2] == '.' && is_sense(token.substr(dot - 1)) ? dot - 2 : 0;
}

bool is_lemma(std::string_view name) {
  if (name.empty()) return false;
  std::size_t at = 0;
  const auto first = static_cast<UChar32>(next_code_point(name, at));
  return first == '.' || first == '\'' || (U_GET_GC_MASK(first) & (U_GC_L_MASK | U_GC_N_MASK)) != 0;
}

bool is_dangling(std::string_view field) {
  if (field.starts_with('$') || field.starts_with('@')) {
    return is_digits(field.substr(field.substr(1).starts_with('-') ? 2 : 1));
  }
  return field.find_first_of("+-<>") == 0 && is_digits(field.substr(1));
}

std::vector<Link> links_of(const Fields& fields, const Operator& found) {
  if (found.kind != Kind::relation && found.kind != Kind::scope && found.kind != Kind::segment) return {};
  const std::string_view name = fields[1];
  if (fields.size() == 3) {
    const std::string_view newer = name == "NOT"   ? "NEGATION"
                                   : name == "POS" ? "POSSIBILITY"
                                   : name == "NEC" ? "NECESSITY"
                                                   : name;
    return {{fields[0], newer, fields[2]}};
  }
  if (name == "DIS") return {{fields[0], "ALTERNATION", fields[2]}, {fields[0], "ALTERNATION", fields[3]}};
  if (name == "IMP") return {{fields[0], "CONDITION", fields[2]}, {fields[2], "CONSEQUENCE", fields[3]}};
  if (name == "DUP") return {{fields[0], name, fields[2]}, {fields[2], name, fields[3]}};
  return {{fields[2], name, fields[3]}};
}

}  // namespace danwa::drs
