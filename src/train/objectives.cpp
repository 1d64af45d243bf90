#include "train/objectives.h"

#include <array>

#include "train/drs_objective.h"
#include "train/parser_objectives.h"
#include "train/reading_objective.h"
#include "train/relation_objectives.h"
#include "train/rst_objective.h"
#include "train/syntax_objective.h"

namespace danwa::train {

std::unique_ptr<Objective> make_objective(Recipe& recipe) {
  constexpr std::array makers = {
      make_rst_objective,       make_syntax_objective,       make_reading_objective,
      make_top_down_objective,  make_shift_reduce_objective, make_llm_objective,
      make_relations_objective, make_mage_objective,         make_drs_objective};
  const auto task = recipe.pick<std::size_t>("task", {"rst", "syntax", "reading", "top-down", "shift-reduce",
                                                      "llm", "relations", "mage-gru", "drs", "svm"});
  return task < makers.size() ? makers[task](recipe) : nullptr;
}

}  // namespace danwa::train
