#pragma once

#include "multivariate/data/table.hpp"

// Dense linear algebra on tables. Eigen does the work, and stays in one source file because it is slow to
// compile.
namespace kernreg {

Table asColumn(Values values);
Table transposed(const Table& a);
Table scaled(Table a, double factor);

double dot(Values a, Values b);
// to += factor × from
void addMultiple(std::span<double> to, double factor, Values from);

// A B, and Aᵀ B.
Table product(const Table& a, const Table& b);
Table crossProduct(const Table& a, const Table& b);

// Adds factor × A Aᵀ to the lower triangle of `sum`.
void addOuterProducts(Table& sum, const Table& a, double factor = 1);
// Copies the lower triangle into the upper.
void symmetrise(Table& a);

// Overwrites the lower triangle of A with the L of A = L Lᵀ. False if A is not positive definite.
[[nodiscard]] bool factorCholesky(Table& a);
// Overwrite B with L⁻¹ B, and with L⁻ᵀ B.
void solveLower(const Table& lower, Table& b);
void solveUpper(const Table& lower, Table& b);
// (L Lᵀ)⁻¹, both triangles.
Table inverseFromCholesky(const Table& lower);

// The `rank` rows B for which Bᵀ B is nearest to Aᵀ A: orthogonal, and the longest first.
Table leadingRows(const Table& a, int rank);

}  // namespace kernreg
