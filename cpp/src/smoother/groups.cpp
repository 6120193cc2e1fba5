#include "smoother/groups.hpp"

#include "numerics/error.hpp"
#include "smoother/calls.hpp"

namespace kernreg {
namespace {

Curve smoothGroup(const GroupedRows& rows, std::span<const std::uint32_t> members, const Plan& plan) {
  const bool weighted = !rows.weights.empty();
  // Checked here, so that the message has the caller's row.
  for (const std::uint32_t row : members)
    checkRow(row, rows.x[row], rows.y[row], weighted ? rows.weights[row] : 1);
  try {
    const auto ofMembers = [&](const Column& column) {
      return column.empty() ? Column() : gather(column, members);
    };
    PreparedSample data(Sample(
        ofMembers(rows.x), ofMembers(rows.y), ofMembers(rows.weights), rows.weightType,
        {ofMembers(rows.optional.trials), ofMembers(rows.optional.cluster), ofMembers(rows.optional.effects)},
        plan.options().given.causal));
    return fitCurve(data, plan);
  } catch (Error& error) {
    if (error.row) error.row = members[*error.row];
    throw;
  }
}

// The rows of each group, in input order.
std::vector<std::vector<std::uint32_t>> membersOf(const Indices& groupOf) {
  std::vector<std::vector<std::uint32_t>> members;
  for (std::uint32_t row = 0; row < groupOf.size(); ++row) {
    if (groupOf[row] >= members.size()) members.resize(groupOf[row] + 1);
    members[groupOf[row]].push_back(row);
  }
  return members;
}

}  // namespace

void smoothGroups(const GroupedRows& rows, const Plan& plan, FunctionRef<void(const Curve&)> visit) {
  const auto members = membersOf(rows.groupOf);
  if (members.empty()) fail(ErrorCode::tooFewRows, {"There is no usable row: rows is empty."});

  std::optional<Error> firstTooSmall;
  bool anyFitted = false;
  for (std::size_t group = 0; group < members.size(); ++group) {
    Curve curve;
    try {
      curve = smoothGroup(rows, members[group], plan);
      anyFitted = true;
    } catch (Error& error) {
      error.group = group;
      if (error.code != ErrorCode::tooFewRows && error.code != ErrorCode::tooSparse) throw;
      if (!firstTooSmall) firstTooSmall = error;
      plan.label(curve);
      curve.bandwidth = notANumber;
      curve.dropped = members[group].size();
      curve.warnings.push_back(error.message);
    }
    visit(curve);
  }
  if (firstTooSmall && !anyFitted) throw Error(*firstTooSmall);
}

}  // namespace kernreg
