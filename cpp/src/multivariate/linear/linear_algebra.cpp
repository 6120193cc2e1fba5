#include "multivariate/linear/linear_algebra.hpp"

#include <Eigen/Cholesky>
#include <Eigen/Eigenvalues>

namespace kernreg {
namespace {

using Eigen::Index;
using Eigen::Lower;
using Eigen::MatrixXd;
using Eigen::VectorXd;

// One view type for whole tables and their blocks, so that each algorithm is compiled once.
using View = Eigen::Ref<MatrixXd>;
using ConstView = Eigen::Ref<const MatrixXd>;

View view(Table& a) {
  return Eigen::Map<MatrixXd>(a.data(), static_cast<Index>(a.rows()), a.columns());
}

ConstView view(const Table& a) {
  return Eigen::Map<const MatrixXd>(a.data(), static_cast<Index>(a.rows()), a.columns());
}

Eigen::Map<const VectorXd> view(Values values) {
  return {values.data(), static_cast<Index>(values.size())};
}

void solveInPlace(const ConstView& lower, const View& b) {
  lower.triangularView<Lower>().solveInPlace(b);
}

void assignCrossProduct(View result, const ConstView& a, const ConstView& b) {
  result.noalias() = a.transpose() * b;
}

}  // namespace

Table asColumn(Values values) {
  Table result(values.size(), 1);
  std::ranges::copy(values, result.data());
  return result;
}

Table transposed(const Table& a) {
  Table result(a.columns(), static_cast<int>(a.rows()));
  view(result) = view(a).transpose();
  return result;
}

Table scaled(Table a, double factor) {
  view(a) *= factor;
  return a;
}

double dot(Values a, Values b) {
  return view(a).dot(view(b));
}

void addMultiple(std::span<double> to, double factor, Values from) {
  Eigen::Map<VectorXd>(to.data(), static_cast<Index>(to.size())) += factor * view(from);
}

Table product(const Table& a, const Table& b) {
  Table result(a.rows(), b.columns());
  view(result).noalias() = view(a) * view(b);
  return result;
}

Table crossProduct(const Table& a, const Table& b) {
  Table result(a.columns(), b.columns());
  assignCrossProduct(view(result), view(a), view(b));
  return result;
}

void addOuterProducts(Table& sum, const Table& a, double factor) {
  if (a.columns() > 0 && a.rows() > 0) view(sum).selfadjointView<Lower>().rankUpdate(view(a), factor);
}

void symmetrise(Table& a) {
  for (int j = 0; j < a.columns(); ++j) {
    for (int i = j + 1; i < a.columns(); ++i) a(j, i) = a(i, j);
  }
}

bool factorCholesky(Table& a) {
  View matrix = view(a);
  return Eigen::LLT<View>(matrix).info() == Eigen::Success && matrix.diagonal().allFinite();
}

void solveLower(const Table& lower, Table& b) {
  solveInPlace(view(lower), view(b));
}

void solveUpper(const Table& lower, Table& b) {
  view(lower).transpose().triangularView<Eigen::Upper>().solveInPlace(view(b));
}

// Panel by panel, to skip the zeros of L⁻¹: a third of the work of solving for the identity.
Table inverseFromCholesky(const Table& lower) {
  constexpr Index panel = 48;
  const Index size = lower.columns();
  MatrixXd root = MatrixXd::Identity(size, size);
  for (Index first = 0; first < size; first += panel) {
    const Index rest = size - first;
    solveInPlace(view(lower).bottomRightCorner(rest, rest),
                 root.block(first, first, rest, std::min(panel, rest)));
  }

  Table inverse(lower.rows(), lower.columns());
  for (Index first = 0; first < size; first += panel) {
    const Index rest = size - first;
    const Index width = std::min(panel, rest);
    assignCrossProduct(view(inverse).block(first, 0, width, first + width),
                       root.block(first, first, rest, width), root.block(first, 0, rest, first + width));
  }
  symmetrise(inverse);
  return inverse;
}

Table leadingRows(const Table& a, int rank) {
  const Table square = crossProduct(a, a);
  const Eigen::SelfAdjointEigenSolver<MatrixXd> solver{MatrixXd(view(square))};
  Table result(rank, a.columns());
  for (int k = 0; k < rank; ++k) {
    const Index which = a.columns() - 1 - k;
    const auto direction = solver.eigenvectors().col(which);
    const double length = std::sqrt(std::max(0.0, solver.eigenvalues()[which]));
    // An eigenvector's sign is arbitrary: make its largest entry positive.
    const double sign = direction.maxCoeff() >= -direction.minCoeff() ? 1 : -1;
    view(result).row(k) = sign * length * direction.transpose();
  }
  return result;
}

}  // namespace kernreg
