#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <utility>

#include "base/unicode.h"
#include "formats/drs/common.h"
#include "formats/drs/drs.h"
#include "formats/drs/signature.h"

namespace danwa::drs {
namespace {

struct SbnLosses {
  std::size_t presuppositions = 0;
  std::size_t links = 0;
  std::size_t clauses = 0;
};

/// SBN's boxes in their order. Each but the first opens with one link, and none is a presupposition.
class BoxOrder {
 public:
  BoxOrder(const std::vector<Clause>& clauses, SbnLosses& lost) {
    for (const Clause& clause : clauses) {
      const auto found = operator_of(clause.fields);
      if (!found || found->kind != Kind::presupposition) continue;
      ++lost.presuppositions;
      const std::string_view host = home_of(clause.fields[2]);
      if (host != clause.fields[0]) hosts_.emplace(clause.fields[0], host);
    }
    std::vector<std::string_view> boxes;
    std::vector<Link> links;
    for (const Clause& clause : clauses) {
      if (!is_dangling(clause.fields[0])) boxes.push_back(home_of(clause.fields[0]));
      const auto found = operator_of(clause.fields);
      if (!found) continue;
      for (const Link& link : links_of(clause.fields, *found)) {
        links.push_back(
            {home_of(link.from), link.name == "DRS" ? "CONJUNCTION" : link.name, home_of(link.to)});
      }
    }
    place(boxes, links);
    lost.links += links.size() - linked_;
  }

  std::string_view home_of(std::string_view box) {
    std::string_view home = box;
    for (auto host = hosts_.find(home); host != hosts_.end(); host = hosts_.find(home)) home = host->second;
    for (auto host = hosts_.find(box); host != hosts_.end();)
      host = hosts_.find(std::exchange(host->second, home));
    return home;
  }

  /// A box that nothing has placed yet comes last.
  int number_of(std::string_view box) {
    box = home_of(box);
    if (!numbers_.contains(box)) open({box, "CONTINUATION", box});
    return numbers_[box];
  }

  bool has(std::string_view box) { return numbers_.contains(home_of(box)); }

  /// Such as "NEGATION <1", for each box.
  const std::vector<std::string>& openings() const { return openings_; }

 private:
  void place(const std::vector<std::string_view>& boxes, const std::vector<Link>& links) {
    // Of two links into a box, the later one says more: a relation follows the DRS clauses of its segments.
    std::map<std::string_view, const Link*> entrances;
    for (const Link& link : links) {
      const Link*& entrance = entrances[link.to];
      if (entrance == nullptr || link.name != "CONJUNCTION") entrance = &link;
    }
    const auto top =
        std::ranges::find_if(boxes, [&](std::string_view box) { return !entrances.contains(box); });
    if (top == boxes.end()) openings_.emplace_back();
    if (top != boxes.end()) number_of(*top);
    for (const Link& link : links) {
      if (entrances[link.to] != &link) continue;
      if (link.from == link.to || is_dangling(link.from) || numbers_.contains(link.from)) {
        ++linked_;
        open(link);
      } else {
        waiting_[link.from].push_back(link);
      }
    }
    for (const std::string_view box : boxes) {
      if (!entrances.contains(box)) number_of(box);
    }
    for (const std::string_view box : boxes) number_of(box);
  }

  /// Opens a box, and then those that waited for it.
  void open(const Link& first) {
    std::vector<Link> due = {first};
    for (std::size_t next = 0; next < due.size(); ++next) {
      const Link link = due[next];
      const int number = static_cast<int>(openings_.size());
      if (!numbers_.emplace(link.to, number).second) continue;
      linked_ += next > 0;
      openings_.push_back(number == 0 ? ""
                          : is_dangling(link.from)
                              ? fmt::format("{} {}", link.name, link.from)
                              : fmt::format("{} <{}", link.name, number - numbers_[link.from]));
      const std::vector<Link>& waiting = waiting_[link.to];
      due.insert(due.end(), waiting.begin(), waiting.end());
    }
  }

  std::map<std::string_view, std::string_view> hosts_;
  std::map<std::string_view, int> numbers_;
  std::map<std::string_view, std::vector<Link>> waiting_;
  std::vector<std::string> openings_;
  std::size_t linked_ = 0;
};

/// SBN quotes names and free text, but not numbers, marks and its few fixed words.
std::string sbn_constant(std::string_view role, std::string_view field) {
  const std::string_view value = unquoted(field);
  const bool plain =
      value.find_first_of("0123456789'") == 0 || (value.size() == 1 && value != "%" && value != "\"") ||
      is_among(value, "now speaker hearer monday tuesday wednesday thursday friday saturday sunday");
  const bool bare =
      role == "Name" ? value == "?" : plain && split_words(value).size() == 1 && trim(value) == value;
  return on_one_line(bare ? value : field);
}

/// A condition in SBN hangs on a synset of its own box. Where its subject has none there, a stand-in that
/// is EQU to the subject keeps the scope.
class SbnLine {
 public:
  SbnLine(const std::vector<Clause>& clauses, SbnLosses& lost) : boxes_(clauses, lost) {
    for (const Kind kind : {Kind::referent, Kind::lexical, Kind::role}) {
      for (const Clause& clause : clauses) {
        const auto found = operator_of(clause.fields);
        const bool is_condition =
            found && (found->kind == Kind::comparison || found->kind == Kind::proposition);
        if (found && (is_condition ? Kind::role : found->kind) == kind) add(clause.fields, found->kind);
        if (found || kind != Kind::role) continue;
        if (clause.fields.size() == 2) strays_.push_back(one_word(clause.fields[1]));
        lost.clauses += clause.fields.size() != 2;
      }
    }
  }

  std::string text() && {
    std::vector<int> order(synsets_.size());
    for (int index = 0; index < std::ssize(order); ++index) order[index] = index;
    std::ranges::stable_sort(order, {}, [&](int index) { return synsets_[index].box; });
    for (int place = 0; place < std::ssize(order); ++place) synsets_[order[place]].place = place;

    std::string line;
    const auto put = [&](std::string_view word) {
      (line += line.empty() || word.empty() ? "" : " ") += word;
    };
    auto next = order.begin();
    for (int box = 0; box < std::ssize(boxes_.openings()); ++box) {
      put(boxes_.openings()[box]);
      for (; next != order.end() && synsets_[*next].box == box; ++next) {
        const Synset& synset = synsets_[*next];
        put(synset.name.empty() ? synset.fallback : synset.name);
        for (const auto& [role, term] : synset.conditions)
          put(one_word(role) + ' ' + argument(synset, role, term));
      }
    }
    std::ranges::for_each(strays_, put);
    return line;
  }

 private:
  struct Synset {
    int box = 0;
    std::string_view fallback = "entity.n.01";
    std::string name = {};
    std::vector<std::pair<std::string, std::string_view>> conditions = {};
    int place = 0;
  };
  using Place = std::pair<int, std::string_view>;

  void add(const Fields& fields, Kind kind) {
    const int box = boxes_.number_of(fields[0]);
    if (kind == Kind::referent) {
      const int index = static_cast<int>(synsets_.size());
      if (!introduced_.try_emplace({box, fields[2]}, index).second) return;
      origins_.emplace(fields[2], index);
      synsets_.push_back({box});
    } else if (kind == Kind::lexical) {
      int index = anchor(box, fields[3]);
      if (!synsets_[index].name.empty()) index = stand_in(box, fields[3]);
      synsets_[index].name = fmt::format("{}.{}", one_word(fields[1]), unquoted(fields[2]));
    } else if (const std::string inverse = fields[1] + "Of"; !introduced_.contains({box, fields[2]}) &&
                                                             introduced_.contains({box, fields[3]}) &&
                                                             allows(Signature::pmb5, inverse, {})) {
      synsets_[anchor(box, fields[3])].conditions.emplace_back(inverse, fields[2]);
    } else {
      const bool names_box = kind == Kind::proposition && !is_constant(fields[3]) && !is_dangling(fields[3]);
      if (names_box && !origins_.contains(fields[3])) boxes_.number_of(fields[3]);
      const int index = anchor(box, fields[2]);
      synsets_[index].conditions.emplace_back(kind == Kind::proposition ? "Proposition" : fields[1],
                                              fields[3]);
    }
  }

  int anchor(int box, std::string_view term) {
    if (const auto own = introduced_.find({box, term}); own != introduced_.end()) return own->second;
    const auto [other, is_new] = stand_ins_.try_emplace({box, term});
    if (is_new) other->second = stand_in(box, term);
    return other->second;
  }

  int stand_in(int box, std::string_view term) {
    Synset& synset = synsets_.emplace_back(Synset{.box = box, .conditions = {{"EQU", term}}});
    if (is_among(term, R"("speaker" "hearer")")) synset.fallback = "person.n.01";
    if (term == R"("now")") synset.fallback = "time.n.08";
    return static_cast<int>(synsets_.size()) - 1;
  }

  /// A referent that no REF introduces gets an index past the end, so that the DRS stays ill-formed.
  std::string argument(const Synset& synset, std::string_view role, std::string_view term) {
    if (term.starts_with('"')) return sbn_constant(role, term);
    if (is_dangling(term) && term.find_first_of("$@") != 0) return std::string(term);
    if (const auto origin = origins_.find(term); origin != origins_.end()) {
      const auto own = introduced_.find({synset.box, term});
      return fmt::format(
          "{:+}", synsets_[own != introduced_.end() ? own->second : origin->second].place - synset.place);
    }
    if (!boxes_.has(term)) return fmt::format("+{}", synsets_.size());
    const int offset = boxes_.number_of(term) - synset.box;
    return fmt::format("{}{}", offset > 0 ? '>' : '<', std::abs(offset));
  }

  BoxOrder boxes_;
  std::vector<Synset> synsets_;
  std::map<Place, int> introduced_, stand_ins_;
  std::map<std::string_view, int> origins_;
  std::vector<std::string> strays_;
};

}  // namespace

std::string write_sbn(const Document& document, const WriteOptions& /*options*/, Losses& losses) {
  lose_other_layers(document, losses);
  lose_alignments(document, losses);
  SbnLosses lost;
  std::string output;
  for (const Drs& drs : document.drs) {
    const std::string text = on_one_line(trim(document.slice(drs.span)));
    const std::string line = SbnLine(drs.clauses, lost).text();
    if (is_pmb_id(drs.id) && !text.empty() && !line.empty()) {
      output += fmt::format("{}\n{}\n{}\n\n", drs.id, text, line);
    } else if (drs.id.empty() && !line.empty()) {
      output += fmt::format("{}{}{}\n", text, text.empty() ? "" : "\t", line);
      // Lines of one synset each would be read as one DRS.
      if (std::ranges::count(split_words(line), true, is_synset) < 2) output += '\n';
    } else {
      const Drs shown{{}, line.empty() ? std::vector<Clause>() : drs.clauses, drs.id};
      output += fmt::format("{}{}{}\n", heading_of(shown, text, false), line, line.empty() ? "" : "\n");
    }
  }
  lose(losses, "presupposition(s) (written inside their boxes)", lost.presuppositions);
  lose(losses, "further link(s) into a box", lost.links);
  lose(losses, "clause(s) of no known kind", lost.clauses);
  return output;
}

}  // namespace danwa::drs
