#include "bindings/multivariate/conversions.hpp"

#include <emscripten/bind.h>

#include "bindings/common/enum_names.hpp"

namespace kernreg::bindings {
namespace {

using emscripten::val;
using emscripten::vecFromJSArray;
using namespace multivariate;

constexpr EnumName<ColumnType> columnTypes[] = {{ColumnType::continuous, "continuous"},
                                                {ColumnType::unordered, "unordered"},
                                                {ColumnType::ordered, "ordered"}};
constexpr EnumName<BandwidthRule> rules[] = {{BandwidthRule::automatic, "auto"},
                                             {BandwidthRule::ruleOfThumb, "rule-of-thumb"},
                                             {BandwidthRule::crossValidation, "cv"},
                                             {BandwidthRule::aicc, "aicc"}};
constexpr EnumName<Family> families[] = {
    {Family::gaussian, "gaussian"}, {Family::binomial, "binomial"}, {Family::poisson, "poisson"}};
constexpr EnumName<Algorithm> algorithms[] = {
    {Algorithm::exact, "exact"}, {Algorithm::binned, "binned"}, {Algorithm::direct, "direct"}};

}  // namespace

Table toTable(const val& columns) {
  const int count = columns["length"].as<int>();
  const std::size_t rows = count == 0 ? 0 : columns[0]["length"].as<std::size_t>();
  checkCells(rows, count);
  Table table(rows, count);
  for (int j = 0; j < count; ++j) {
    val(emscripten::typed_memory_view(table.rows(), table.column(j).data())).call<void>("set", columns[j]);
  }
  return table;
}

Columns toColumns(const Table& table) {
  Columns columns(val::array());
  for (int j = 0; j < table.columns(); ++j) columns.set(j, toTypedArray(table.column(j)));
  return columns;
}

Dataset toDataset(const Data& data) {
  return usableRows({
      .names = vecFromJSArray<std::string>(data["names"]),
      .x = toTable(data["x"]),
      .y = toColumn(data["y"]),
      .weights = toColumn(data["weights"]),
      .clusters = toColumn(data["cluster"]),
  });
}

std::vector<ColumnType> toColumnTypes(const val& list) {
  std::vector<ColumnType> types;
  for (const val& name : vecFromJSArray<val>(list)) types.push_back(toEnum(name, columnTypes));
  return types;
}

Family toFamily(const val& name) {
  return toEnum(name, families);
}

IntervalOptions toIntervalOptions(double level, bool prediction, bool correctBias) {
  using Kind = IntervalOptions::Kind;
  return {
      .level = level, .kind = prediction ? Kind::prediction : Kind::pointwise, .correctBias = correctBias};
}

RegressionOptions toRegressionOptions(const val& settings) {
  const Column matrix = toColumn(settings["matrix"]);
  return {
      .degree = settings["degree"].as<int>(),
      .kernel = &kernelNamed(settings["kernel"].as<std::string>()),
      .spherical = settings["spherical"].as<bool>(),
      .types = toColumnTypes(settings["types"]),
      .bandwidths = toOptionals<double>(settings["bandwidths"]),
      .matrix = {matrix.begin(), matrix.end()},
      .rule = toEnum(settings["rule"], rules),
      .span = toOptional<double>(settings["span"]),
      .adjust = settings["adjust"].as<double>(),
      .frequencyWeights = settings["frequency"].as<bool>(),
      .family = toFamily(settings["family"]),
      .algorithm = toEnum(settings["algorithm"], algorithms),
      .bins = toOptionals<int>(settings["bins"]),
      .fallback = settings["fallback"].as<bool>(),
      .mayPool = settings["mayPool"].as<bool>(),
  };
}

EMSCRIPTEN_BINDINGS(conversions) {
  emscripten::register_type<Columns>("Float64Array[]");
  emscripten::register_type<Data>(
      "{ names: string[]; x: Float64Array[]; y: Float64Array; weights?: Float64Array; cluster?: Float64Array "
      "}");
  emscripten::register_type<RegressionSettings>(
      "{ degree: number; kernel: string; spherical: boolean; types: string[]; "
      "bandwidths: (number | undefined)[]; matrix?: number[]; rule: string; span?: number; adjust: number; "
      "frequency: boolean; family: string; algorithm: string; bins: (number | undefined)[]; "
      "fallback: boolean; mayPool: boolean }");
}

}  // namespace kernreg::bindings
