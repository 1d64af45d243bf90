#pragma once

#include <cstddef>

#include "pipeline/batch.h"

namespace danwa {

/// What becomes silver data (Kobayashi 2023, section 4.3.6).
enum class Silver {
  subtrees,          ///< AST: the largest subtrees that all teachers have.
  agreed_documents,  ///< ADT: the whole trees that all teachers have.
  documents          ///< DT: the whole trees of one teacher.
};

struct AgreeOptions {
  Silver keep = Silver::subtrees;
  int fewest_edus = 0;  ///< 0: 9 for subtrees, and no limit for whole trees.
  int most_edus = 0;    ///< 0: 240 for subtrees, and no limit for whole trees.
};

/// Each of `batch.inputs` is a file or folder with one teacher's trees of the same documents, which are
/// paired by id. Writes a document for each tree that is kept, in the first teacher's order and with its
/// text: all in one file if the format allows, else each in its own. Of the other teachers only hashes are
/// held.
///
/// A document that a teacher lacks, or cuts into other EDUs, is reported and left out. Returns how many were.
std::size_t write_agreed(const BatchOptions& batch, const AgreeOptions& options, const WriteOptions& format,
                         Threads& threads, const Console& console);

}  // namespace danwa
