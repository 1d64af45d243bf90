#pragma once

#include <string>
#include <vector>

#include "pipeline/corpus.h"
#include "pipeline/inputs.h"

namespace danwa {

/// The inputs, with each folder's files in its place, but for those that are annotated less than others
/// there: a treebank's folder often holds its licence, raw texts and lists of EDUs too. `note` hears what was
/// left out.
std::vector<std::string> annotated_inputs(const std::vector<std::string>& inputs, const ReadOptions& options,
                                          const Report& note);

/// The documents of a file or folder or, if `split` is "train", "dev" or "test", of that part of a corpus.
/// `note` hears what was left out.
std::vector<Document> read_scored(const std::string& path, const std::string& split,
                                  const ReadOptions& options, const Report& note,
                                  Annotation wanted = Annotation::rst);

/// The documents of a file or folder. The rows of a rels file are discourse relations, whatever their labels.
/// A JSON file is in our own format, whatever `options` say of a format of pipes.
std::vector<Document> read_relations(const std::string& path, const ReadOptions& options, const Report& note,
                                     bool predicted);

}  // namespace danwa
