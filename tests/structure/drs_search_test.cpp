#include "structure/drs_search.h"

#include "base/unicode.h"
#include "formats/drs/drs.h"
#include "structure/drs_check.h"
#include "structure/position_tokens.h"
#include "support/networks.h"
#include "support/support.h"

namespace danwa::drs {
namespace {

Symbols vocabulary(bool pointers) {
  const auto words =
      split_words(R"($NEW $0 $-1 $-2 $3 @0 @-1 @1 @2 REF Agent Name TPR NEGATION PRESUPPOSITION PRP IMP
                                    DRS time #0 "#1" "n.01" "now")");
  return {{words.begin(), words.end()}, pointers};
}

TEST(DrsSearch, AnyScoresGiveAWellFormedDrs) {
  std::size_t clauses = 0;
  for (unsigned seed = 0; seed < 60; ++seed) {
    const Symbols symbols = vocabulary(seed % 2 == 0);
    const std::vector<int> sizes = {1, 3, 2};
    unsigned draw = 1000 * seed;
    const auto score = [&](const Beams& beams) {
      NextScores scores{testing::normal_values(beams.symbols.size() * symbols.size(), ++draw, 0, 3),
                        testing::normal_values(beams.symbols.size() * 3, draw)};
      // Most of the searches are never to end of themselves.
      for (std::size_t at = Symbols::end; at < scores.tokens.size() && seed % 3 > 0; at += symbols.size())
        scores.tokens[at] = -60;
      return scores;
    };
    for (std::vector<Clause>& found : search(symbols, sizes, 1 + static_cast<int>(seed % 4), score)) {
      Document document{.text = "a ? c", .words = {{{0, 1}}, {{2, 3}}, {{4, 5}}}, .drs = {{{0, 5}, found}}};
      restore_positions(document, {});
      EXPECT_EQ(fault_of(document.drs[0], Signature::pmb3), std::nullopt) << seed;
      clauses += found.size();
    }
  }
  EXPECT_GT(clauses, 1500);
}

TEST(DrsSearch, FindsTheDrsThatTheScoresSpell) {
  const auto tokens =
      split_words(R"($NEW Agent @2 @1 *** $0 REF *** $0 Name @0 "#0_1" *** $0 REF *** $0 NEGATION $NEW
                                     *** $0 REF *** $0 #2_2 "n.01" @0 *** $-1 TPR @-1 "now")");
  const std::vector<Clause> clauses = clauses_of_relative(tokens);
  const Symbols symbols = vocabulary(true);
  const std::vector<Symbol> target = symbols.of(clauses).value();
  std::size_t step = 0;
  const auto found = search(symbols, std::array{5}, 3, [&](const Beams& beams) {
    NextScores scores{std::vector<float>(3 * symbols.size()), std::vector<float>(3 * 5)};
    EXPECT_EQ(beams.symbols.size(), 1);
    scores.tokens[target.at(step).token] = scores.words[std::max(0, target[step].word)] = 9;
    ++step;
    return scores;
  });
  EXPECT_EQ(found.at(0), clauses);
  EXPECT_FALSE(symbols.of({{{"b1", "Theme", "x1", "x2"}}}));
}

}  // namespace
}  // namespace danwa::drs
