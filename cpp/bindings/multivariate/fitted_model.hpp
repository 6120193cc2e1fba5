#pragma once

#include <emscripten/bind.h>

#include "bindings/common/guarded.hpp"
#include "bindings/multivariate/conversions.hpp"
#include "models/validation/cross_validation.hpp"

namespace kernreg::bindings {

// How a model is made from the `Settings` that JavaScript gives, which `ToOptions` reads.
template <class Model, class Settings, auto ToOptions>
struct ModelBinding {
  static std::unique_ptr<Model> fit(const Data& data, const Settings& settings) {
    return std::make_unique<Model>(toDataset(data), ToOptions(settings));
  }

  static models::CrossValidation crossValidate(const Data& data, const Settings& settings, int folds) {
    return models::crossValidate(toDataset(data), folds, [&](Dataset training) {
      return std::make_unique<Model>(std::move(training), ToOptions(settings));
    });
  }

  // Returns the class, to which the model adds methods of its own.
  static auto bind(const char* name) {
    emscripten::class_<Model, emscripten::base<FittedModel>> binding(name);
    binding.class_function("fit", guarded<fit>).class_function("crossValidate", guarded<crossValidate>);
    return binding;
  }
};

// Bind these in place of a method that gives a value, or a row of them, at each location.
template <class Model, Column (Model::*Method)(const Table&) const>
Float64Array columnAt(const Model& model, const Columns& locations) {
  return toFloat64Array((model.*Method)(toTable(locations)));
}

template <class Model, Table (Model::*Method)(const Table&) const>
Columns tableAt(const Model& model, const Columns& locations) {
  return toColumns((model.*Method)(toTable(locations)));
}

}  // namespace kernreg::bindings
