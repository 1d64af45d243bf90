#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "danwa/document.h"

namespace danwa {

/// What a line break in plain text means.
enum class ParagraphMode {
  automatic,    ///< Told from the text: hard wraps are spaces, other line breaks end a paragraph.
  blank_lines,  ///< Only a blank line ends a paragraph.
  lines,        ///< Every line is a paragraph.
  none          ///< The text is one paragraph.
};

/// Which nucleus heads the others in a multinuclear relation, and where satellites attach.
enum class DependencyScheme { li, chain, hirao };

struct ReadOptions {
  std::string format = {};    ///< Empty: by the file's extension, else "text".
  std::string encoding = {};  ///< Empty: UTF-8, or what a BOM says.
  ParagraphMode paragraphs = ParagraphMode::automatic;
  std::string text_field = "text";  ///< For JSON Lines.
  std::string id_field = "id";
  DependencyScheme dependencies = DependencyScheme::li;
  std::string raw = {};  ///< For "pdtb" and "conll16": the file or folder of the texts that they point into.
};

struct WriteOptions {
  std::string format = "json";
  DependencyScheme dependencies = DependencyScheme::li;
  int width = 100;  ///< Columns, for "tree".
  bool colour = false;
};

/// The documents in `bytes`. `name` is the place that errors give; its extension is the default format and
/// its stem the default id.
std::vector<Document> read_documents(std::string bytes, const std::string& name,
                                     const ReadOptions& options = {});

std::vector<Document> read_documents_from(const std::filesystem::path& file, const ReadOptions& options = {});

/// The document in a format. `losses` receives a phrase for each thing that the format cannot hold.
std::string write_document(const Document& document, const WriteOptions& options = {},
                           std::vector<std::string>* losses = nullptr);

}  // namespace danwa
