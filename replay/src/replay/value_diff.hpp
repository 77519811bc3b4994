#pragma once

#include <string>

#include "replay/state_walk.hpp"

namespace isotick::replay {

/// Finds the innermost fields in which the values of one component differ.
class ValueDiff {
 public:
  ValueDiff(Entity entity, const std::string& component, Compare compare, DifferenceSink& sink)
      : entity_{entity}, component_{component}, compare_{compare}, sink_{sink} {}

  /// `shape` is that of `a`. Under other rules, `b` may have any.
  void walk(const Shape& shape, const Value& a, const Value& b, const std::string& path = {}) const;

 private:
  void walk_fields(const Shape& shape, const Value& a, const Value& b,
                   const std::string& path) const;
  void walk_list(const Shape& element, const Value::List& a, const Value::List& b,
                 const std::string& path) const;
  void walk_map(const Shape& held, const Value::List& a, const Value::List& b,
                const std::string& path) const;
  void report(const std::string& path, const Value& a, const Value& b) const;

  Entity entity_;
  const std::string& component_;
  Compare compare_;
  DifferenceSink& sink_;
};

}  // namespace isotick::replay
