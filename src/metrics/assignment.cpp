#include "metrics/assignment.h"

#include <functional>
#include <queue>
#include <tuple>
#include <utility>

namespace danwa {
namespace {

class Assigner {
 public:
  // Each row has a column of its own after the others, worth nothing.
  Assigner(const std::vector<std::vector<Offer>>& rows, int columns)
      : rows_(rows),
        real_columns_(columns),
        columns_(columns + rows.size()),
        taken_(rows.size(), Offer{no_column}) {}

  std::vector<int> assignment() && {
    for (int row = 0; row < std::ssize(rows_); ++row) add(row);
    std::vector<int> chosen;
    chosen.reserve(taken_.size());
    for (const Offer& offer : taken_)
      chosen.push_back(offer.column < real_columns_ ? offer.column : no_column);
    return chosen;
  }

 private:
  static constexpr int nobody = -1;

  struct Column {
    int owner = nobody;
    double price = 0;
    // Of the search for the row `seen_by`: the least loss at which `bidder` can take this column.
    int seen_by = nobody;
    bool settled = false;
    double loss = 0;
    int bidder = nobody;
    double worth = 0;
  };

  void add(int row) {
    queue_ = {};
    bid(row, row, 0);
    std::vector<int> settled;
    int free = no_column;
    while (free == no_column) {
      const int index = std::get<2>(queue_.top());
      queue_.pop();
      Column& column = columns_[index];
      if (std::exchange(column.settled, true)) continue;
      settled.push_back(index);
      if (column.owner == nobody) {
        free = index;
      } else {
        bid(row, column.owner, column.loss + taken_[column.owner].worth - column.price);
      }
    }
    for (const int index : settled) columns_[index].price += columns_[free].loss - columns_[index].loss;
    while (free != no_column) {
      Column& column = columns_[free];
      column.owner = column.bidder;
      free = std::exchange(taken_[column.owner], {free, column.worth}).column;
    }
  }

  void bid(int search, int bidder, double loss_so_far) {
    const auto consider = [&](Offer offer) {
      Column& column = columns_[offer.column];
      const double loss = loss_so_far - offer.worth + column.price;
      if (column.seen_by == search && (column.settled || column.loss <= loss)) return;
      column = {column.owner, column.price, search, false, loss, bidder, offer.worth};
      // Of equal columns a free one comes first, as it ends the search.
      queue_.emplace(loss, column.owner != nobody, offer.column);
    };
    for (const Offer offer : rows_[bidder]) consider(offer);
    consider({real_columns_ + bidder, 0});
  }

  using Reached = std::tuple<double, bool, int>;

  const std::vector<std::vector<Offer>>& rows_;
  int real_columns_;
  std::vector<Column> columns_;
  std::vector<Offer> taken_;
  std::priority_queue<Reached, std::vector<Reached>, std::greater<>> queue_;
};

}  // namespace

std::vector<int> best_assignment(const std::vector<std::vector<Offer>>& rows, int columns) {
  return Assigner(rows, columns).assignment();
}

}  // namespace danwa
