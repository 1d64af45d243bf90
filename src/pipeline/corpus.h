#pragma once

#include <filesystem>
#include <vector>

#include "danwa/document.h"

namespace danwa {

/// Each split is in the order of its ids. Trees are as the files have them: they may need binarise(), and
/// may have several roots.
struct Corpus {
  std::vector<Document> train, dev, test;
  int masked = 0;    ///< Documents left out because their text is underscores.
  int unlisted = 0;  ///< Documents left out because they are in none of the three splits.
};

/// What a corpus is read for.
enum class Annotation {
  rst,       ///< Documents with a tree. They come without words, entities and discourse relations.
  syntax,    ///< Documents with words, from CoNLL-U or, if there is none, from our JSON.
  relations  ///< The same, or those with discourse relations.
};

/// Whether the text is underscores, as where a corpus may not pass it on.
bool is_masked(const Document& document);

/// Reads the trees below a folder, in any treebank format or, if there is none, in our JSON.
///
/// The splits are those of splits.tsv (id, split) or GUM's splits.md; else those of folders such as train,
/// dev and TEST, or of files of several documents such as x_train.conllu (for syntax, of one too); else all
/// is for training. Without a dev split, every tenth training document makes one.
///
/// Of files with one stem, one is read: dis before rs4, rs3, rsd and conllu, then the one nearest the top.
/// A CoNLL-U file with that stem gives the raw text, paragraphs and sentences.
Corpus read_corpus(const std::filesystem::path& folder, Annotation wanted = Annotation::rst);

}  // namespace danwa
