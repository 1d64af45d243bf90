#include "formats/treebank/signal_notation.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "base/characters.h"
#include "danwa/error.h"

namespace danwa::treebank {
namespace {

struct Abbreviation {
  std::string_view whole;
  std::string_view brief;
};

// The types and subtypes of eRST (Zeldes et al. 2025), and their names in GUM's CoNLL-U files.
constexpr auto abbreviations = std::to_array<Abbreviation>({
    {"graphical", "grf"},
    {"lexical", "lex"},
    {"morphological", "mrf"},
    {"numerical", "num"},
    {"orphan", "orp"},
    {"reference", "ref"},
    {"semantic", "sem"},
    {"syntactic", "syn"},
    {"unsure", "nsr"},
    {"alternate_expression", "altlex"},
    {"antonymy", "antnm"},
    {"attribution_source", "atsrc"},
    {"colon", "col"},
    {"comparative_reference", "cmp"},
    {"dash", "dsh"},
    {"demonstrative_reference", "dem"},
    {"general_word", "gnrl"},
    {"indicative_phrase", "indph"},
    {"indicative_word", "indwd"},
    {"infinitival_clause", "inf"},
    {"interrupted_matrix_clause", "intrp"},
    {"items_in_sequence", "seq"},
    {"layout", "ly"},
    {"lexical_chain", "lxchn"},
    {"meronymy", "mrnym"},
    {"modified_head", "mdf"},
    {"mood", "md"},
    {"negation", "ngt"},
    {"nominal_modifier", "nmn"},
    {"parallel_syntactic_construction", "prl"},
    {"parentheses", "prn"},
    {"past_participial_clause", "pst_"},
    {"personal_reference", "prs"},
    {"present_participial_clause", "pres"},
    {"propositional_reference", "prop"},
    {"question_mark", "qst"},
    {"quotation_marks", "qt"},
    {"relative_clause", "relcl"},
    {"repetition", "rpt"},
    {"reported_speech", "rpr"},
    {"same_count", "count"},
    {"semicolon", "semcol"},
    {"subject_auxiliary_inversion", "sbinv"},
    {"synonymy", "synym"},
    {"tense", "tns"},
});

std::string_view shortened(std::string_view name, Notation notation) {
  if (notation == Notation::rsd) return name;
  const auto* found = std::ranges::find(abbreviations, name, &Abbreviation::whole);
  return found != abbreviations.end() ? found->brief : name;
}

std::string lengthened(std::string_view name, Notation notation) {
  if (name == "_") return {};
  const auto* found = std::ranges::find(abbreviations, name, &Abbreviation::brief);
  return std::string(notation == Notation::conllu && found != abbreviations.end() ? found->whole : name);
}

char separator_of(Notation notation) { return notation == Notation::rsd ? ';' : '+'; }

constexpr std::string_view reserved_in_signals = "-;:|+=";

}  // namespace

std::string ranges_of(const std::vector<std::size_t>& indices) {
  std::vector<Stretch> stretches;
  // A signal's tokens may repeat or go back, and keep their order.
  for (const std::size_t index : indices) {
    if (stretches.empty() || stretches.back().second != index) stretches.emplace_back(index, index);
    ++stretches.back().second;
  }
  return numbers_of(stretches);
}

std::vector<std::pair<int, int>> ranges_in(std::string_view list) {
  std::vector<std::pair<int, int>> ranges;
  while (!list.empty()) {
    std::string_view range = take_until(list, ',');
    const int first = number_in(take_until(range, '-')).value_or(0);
    const int last = range.empty() ? first : number_in(range).value_or(0);
    if (first < 1 || last < first) return {};
    ranges.emplace_back(first, last);
  }
  return ranges;
}

std::string spell_signal(const Signal& signal, std::vector<std::size_t> words, Notation notation,
                         Target& target) {
  std::ranges::sort(words);
  const auto name = [&](std::string_view whole) {
    return target.safe_name(shortened(whole, notation), reserved_in_signals);
  };
  std::string subtype;
  if (is_marker(signal) && !words.empty()) {
    if (signal.subtype != signal.type) target.lose("subtype(s) of a discourse marker");
    for (const std::size_t word : words) {
      subtype += (subtype.empty() ? "" : " ") + lower_case(target.words().all()[word].text);
    }
    std::ranges::replace_if(
        subtype, [](char c) { return reserved_in_signals.find(c) != std::string::npos; }, '_');
  } else {
    subtype = name(signal.subtype);
  }
  std::string spelled = name(signal.type);
  append(spelled, '-', subtype, '-', words.empty() ? "_" : ranges_of(words), '-',
         target.safe_name(signal.status, reserved_in_signals));
  return spelled;
}

std::string signal_field(const std::vector<std::string>& signals, Notation notation) {
  std::string field;
  for (const std::string& signal : signals)
    (field.empty() ? field : field += separator_of(notation)) += signal;
  return field.empty() ? "_" : field;
}

std::vector<Span> SignalReader::tokens(std::string_view list) {
  std::vector<Span> spans;
  if (list == "_" || list.empty()) return spans;
  const auto ranges = ranges_in(list);
  if (ranges.empty() ||
      std::ranges::max(ranges, {}, &std::pair<int, int>::second).second > std::ssize(*words_)) {
    source_.fail(list.data(), fmt::format("a signal names the tokens {}; give numbers from 1 to {}",
                                          in_quotes(list), words_->size()));
  }
  for (const auto& [first, last] : ranges) {
    if (total_ += last - first + 1; total_ > max_signal_tokens) {
      throw LimitError(fmt::format("{}: the signals cover more than {} tokens; split the document",
                                   source_.name, max_signal_tokens));
    }
    spans.insert(spans.end(), words_->begin() + first - 1, words_->begin() + last);
  }
  return spans;
}

void SignalReader::read(std::string_view field, int source, bool secondary, std::vector<Signal>& signals) {
  const auto numeric = [](std::string_view text) {
    return !text.empty() && text[0] >= '0' && text[0] <= '9';
  };
  while (!field.empty() && field != "_") {
    std::string_view rest = take_until(field, separator_of(notation_));
    if (std::ranges::count(rest, '-') < 2) {
      source_.fail(rest.data(),
                   fmt::format("{} is not a signal; write type-subtype-tokens-status", in_quotes(rest)));
    }
    Signal signal{source, secondary, lengthened(take_until(rest, '-'), notation_), ""};
    signal.subtype = lengthened(take_until(rest, '-'), notation_);
    if (is_marker(signal)) {
      signal.subtype = signal.type;
      while (!rest.empty() && !numeric(rest) && !rest.starts_with('_') && !rest.starts_with('-'))
        take_until(rest, '-');
    }
    // Older files have no status.
    if (const std::size_t last = rest.rfind('-');
        last != std::string::npos && !numeric(rest.substr(last + 1))) {
      signal.status = lengthened(rest.substr(last + 1), Notation::rsd);
      rest = rest.substr(0, last);
    }
    signal.tokens = tokens(rest);
    signals.push_back(std::move(signal));
  }
}

}  // namespace danwa::treebank
