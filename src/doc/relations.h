#pragma once

#include <array>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "danwa/document.h"

namespace danwa {

inline constexpr const char* explicit_type = "Explicit";
inline constexpr const char* implicit_type = "Implicit";

inline constexpr std::array relation_parts = {&DiscourseRelation::arg1, &DiscourseRelation::arg2,
                                              &DiscourseRelation::connective};

/// A type as the PDTB spells it, whatever its letter case. One that the PDTB lacks is left alone.
std::string type_named(std::string_view name);

/// A sense in one spelling, whatever its letter case: "Expansion.Level-of-detail".
std::string sense_named(std::string_view name);

/// Whether the name is of a sense or type of the PDTB, and so not of an RST relation.
bool is_sense_name(std::string_view name);

/// "Contingency.Cause" of "Contingency.Cause.Reason".
std::string_view second_level(std::string_view sense);

/// Adds a sense, unless it is there, empty, or only repeats a type that has none, such as "EntRel".
void add_sense(DiscourseRelation& relation, std::string_view sense);

/// Makes one of the relations that differ in their senses alone, in the place of the first.
void merge_senses(std::vector<DiscourseRelation>& relations);

/// The same bytes in text order, with spans that touch or overlap joined, and empty ones left out.
std::vector<Span> united(std::vector<Span> spans);

/// What is left of `spans` without `holes` and without spaces at the new ends. Both are in text order.
std::vector<Span> without(const Document& document, std::span<const Span> spans, std::span<const Span> holes);

/// The relation with each piece of its connective also in the argument beside it, as DISRPT's tables have it.
DiscourseRelation with_connective_inside(const Document& document, DiscourseRelation relation);

}  // namespace danwa
