#include "base/characters.h"

#include "support/support.h"

namespace danwa {
namespace {

TEST(Characters, AWordIsTheSameInAnyCaseAndHoweverItsAccentsAreSaved) {
  EXPECT_EQ(lower_case("@AZ[ az"), "@az[ az");
  EXPECT_EQ(lower_case("CAFE\u0301"), "caf\u00E9");
  EXPECT_EQ(case_folded("CAFE\u0301"), case_folded("Caf\u00E9"));
  EXPECT_EQ(case_folded("ΟΔΟΣ"), case_folded("οδος"));
}

}  // namespace
}  // namespace danwa
