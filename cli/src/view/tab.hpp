#pragma once

#include <map>
#include <string>

#include "view/dot_mirror.hpp"
#include "view/source.hpp"

namespace isotick::cli::view {

/// What one tab looks at, and what it has been sent.
class Tab {
 public:
  explicit Tab(const Source& source) : earlier_alerts_{source.news.alert_count()} {}

  void watch(const Watch& wish);
  void confirm_drawn() { awaits_drawing_ = false; }

  /// When `update` should next be called. Nothing until the tab has drawn the last one.
  [[nodiscard]] std::optional<Time> due_at(const Source& source) const;

  /// A JSON object of all that differs from what the tab has, or nothing if nothing does.
  [[nodiscard]] std::optional<std::string> update(const Source& source, Time now);

  /// Has the next update bring the panels and the inspector up to date.
  void hurry() { details_at_ = {}; }

 private:
  void add_picture(const Source& source, bool with_details);
  void add_map(const Picture& picture);
  void add_things(std::vector<Picture::Thing>& things);
  void add_inspector(const Simulation& simulation, Picture& picture);
  void add(const std::string& name, const std::string& json);
  void add_if_changed(const std::string& name, const Value& value);

  std::uint64_t earlier_alerts_;
  Look look_{.most = {0, 0, INT16_MAX}};
  bool awaits_drawing_ = false;
  Time picture_at_{};
  Time details_at_{};
  std::optional<Source::Version> pictured_;  // Nothing once the look has changed.
  std::optional<Source::Version> detailed_;
  std::uint64_t jumps_ = 0;

  MapMirror map_;
  bool was_tinted_ = false;
  DotMirror dots_;
  std::vector<Picture::Thing> things_;        // By entity.
  std::vector<Picture::Thing> spare_things_;  // For its memory, which can be megabytes.
  std::map<std::string, std::string> sent_;
  std::string message_;
};

}  // namespace isotick::cli::view
