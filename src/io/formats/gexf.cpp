// Gephi's GEXF. A dynamic graph is read as slices if the options ask for them, and otherwise as the
// union of its states.
#include <algorithm>
#include <map>
#include <ranges>
#include <unordered_map>

#include "io/formats/xml.hpp"
#include "io/readers.hpp"
#include "io/stream/bad_line.hpp"
#include "io/stream/text.hpp"
#include "io/tables/column_words.hpp"
#include "io/tables/weights.hpp"

namespace spinodal::io {
namespace {

class GexfReader {
 public:
  explicit GexfReader(const InputOptions& options) : graph_(options) {}

  DeclaredGraph read(TextStream& stream) && {
    read_xml(stream, "gexf",
             {[&](const XmlElement& element) { open(element); },
              [&](std::string_view name, std::string_view text, std::size_t) {
                if (name == "default") add_default(text);
              }});
    if (has_times_ && !graph_.options().wants_layers()) {
      graph_.report().notes.emplace_back(
          "the graph changes with time, and was read as the union of its states; --slices time "
          "keeps them apart");
    }
    const std::string& wanted = graph_.options().layer_column();
    if (spells_ != nullptr && !has_times_) {
      fail(0, "the graph is not dynamic, and its edges have no attribute {}",
           shown(wanted.empty() ? "time" : wanted));
    }
    if (spells_ != nullptr && !wanted.empty() && !names_a_time(wanted))
      fail(0, "the edges have no attribute {}; --slices time takes the graph's times",
           shown(wanted));
    return std::move(graph_);
  }

 private:
  void open(const XmlElement& element) {
    if (element.name == "node") {
      add_node(element);
    } else if (element.name == "edge") {
      add_edge(element);
    } else if (element.name == "attvalue") {
      set_value(element);
    } else if (element.name == "nodes" || element.name == "edges") {
      choose_layers();
    } else if (is_among(element.name, "spell slice")) {
      add_spells(element);
    } else if (element.name == "graph") {
      if (element["defaultedgetype"] == "directed") graph_.direct_edges_by_default();
    } else if (element.name == "attributes") {
      in_edge_ = element["class"] == "edge";
    } else if (element.name == "attribute") {
      key_ = {std::string(element["title"]), element["type"] == "string"};
      // Gephi gives a weight that changes with time as an attribute called Weight.
      if (in_edge_ && is_plainly_weight(key_.name)) key_.name = "weight";
      keys_[in_edge_ ? 1 : 0][std::string(element["id"])] = key_;
    } else if (!in_edge_ && node_ != no_node) {
      carry_drawing(element);
    }
  }

  /// The attributes are declared by now. Unless one has the layers, times give them.
  void choose_layers() {
    if (spells_ != nullptr || !graph_.options().wants_layers()) return;
    const auto has_layers = [&](std::string_view key) { return graph_.names_layers(key); };
    if (has_layers("kind") || has_layers("label") ||
        std::ranges::any_of(keys_[1] | std::views::values, has_layers, &XmlKey::name))
      return;
    spells_ = &graph_.use_own_layers();
    spells_->has_spells = true;
  }

  static bool has_times(const XmlElement& element) {
    constexpr std::array names{"start",     "end",        "startopen", "endopen",
                               "timestamp", "timestamps", "intervals"};
    return std::ranges::any_of(names,
                               [&](std::string_view name) { return !element[name].empty(); });
  }

  /// Of the last node or edge, in any of the spellings of GEXF 1.1 to 1.3.
  void add_spells(const XmlElement& element, std::optional<double> weight = {}) {
    if (!has_times(element) || (in_edge_ ? graph_.edge_count() == 0 : node_ == no_node)) return;
    has_times_ = true;
    if (spells_ == nullptr) return;
    const auto cell = [&](std::string_view text) {
      text = trimmed(text);
      return text.empty() || lower_case(text).contains("inf") ? no_cell
                                                              : spells_->cell(text, element.line);
    };
    const auto add = [&](std::string_view start, std::string_view end, bool open_start,
                         bool open_end) {
      (in_edge_ ? spells_->edge_spells : spells_->node_spells)
          .push_back({in_edge_ ? graph_.edge_count() - 1 : node_, cell(start), cell(end),
                      open_start, open_end, weight});
    };
    const auto items = [&](std::string_view name, char separator) {
      return element[name] | std::views::split(separator) | std::views::transform([](auto item) {
               const std::string_view text(item);
               const std::size_t first = std::min(text.find_first_not_of("<[( "), text.size());
               return text.substr(first,
                                  std::max(first, text.find_last_not_of(">]) ") + 1) - first);
             }) |
             std::views::filter([](std::string_view text) { return !text.empty(); });
    };
    for (const std::string_view name : {"timestamp", "timestamps"}) {
      for (const std::string_view time : items(name, ',')) add(time, time, false, false);
    }
    for (const std::string_view interval : items("intervals", ';')) {
      const std::size_t comma = interval.find(',');
      if (comma == std::string_view::npos)
        fail(element.line, "an interval needs two times, not {}", shown(interval));
      add(interval.substr(0, comma), interval.substr(comma + 1), false, false);
    }
    const bool open_start = !element["startopen"].empty();
    const bool open_end = !element["endopen"].empty();
    const std::string_view start = element[open_start ? "startopen" : "start"];
    const std::string_view end = element[open_end ? "endopen" : "end"];
    if (!start.empty() || !end.empty()) add(start, end, open_start, open_end);
  }

  void add_default(std::string_view text) {
    if (in_edge_ ? graph_.uses_edge_key(key_.name) : graph_.uses_node_key(key_.name))
      defaults_[in_edge_ ? 1 : 0].emplace_back(key_, text);
  }

  void add_node(const XmlElement& element) {
    in_edge_ = false;
    node_ = graph_.declare(element["id"], element.line);
    for (const auto& [key, value] : defaults_[0]) set(key, value, element.line);
    if (!element["label"].empty())
      graph_.set_node_attribute(node_, "label", {element["label"], true});
    add_spells(element);
  }

  /// networkx writes any attribute called `type` where GEXF has the direction.
  void add_edge(const XmlElement& element) {
    in_edge_ = true;
    timed_weight_.reset();
    timed_values_.clear();
    const std::string_view type = element["type"];
    const bool declares = is_among(type, "directed undirected mutual");
    const DeclaredGraph::Index from = graph_.mention(element["source"], element.line);
    graph_.add_edge(from, graph_.mention(element["target"], element.line),
                    declares ? std::optional(type == "directed") : std::nullopt);
    for (const auto& [key, value] : defaults_[1]) set(key, value, element.line);
    if (!element["weight"].empty())
      graph_.set_edge_attribute("weight", {element["weight"]}, element.line);
    add_spells(element);
    for (const std::string_view key : {"kind", "label"}) {
      if (graph_.names_layers(key)) graph_.set_edge_attribute(key, {element[key]}, element.line);
    }
    if (graph_.options().attributes != KeptAttributes::all) return;
    for (const std::string_view key : {"label", "kind", "start", "end", "type"}) {
      if (!element[key].empty() && !(declares && key == "type"))
        graph_.carry_edge_attribute(graph_.edge_count() - 1, key, {element[key]});
    }
  }

  /// Under the names that Gephi gives these in GraphML.
  void carry_drawing(const XmlElement& element) {
    if (element.name == "size") graph_.carry_node_attribute(node_, "size", {element["value"]});
    if (element.name != "position" && element.name != "color") return;
    for (const std::string_view key : {"x", "y", "z", "r", "g", "b"}) {
      if (!element[key].empty()) graph_.carry_node_attribute(node_, key, {element[key]});
    }
  }

  void set_value(const XmlElement& element) {
    const std::string id(element["for"].empty() ? element["id"] : element["for"]);
    const auto& keys = keys_[in_edge_ ? 1 : 0];
    const auto known = keys.find(id);
    const XmlKey key = known == keys.end() ? XmlKey{id} : known->second;
    if (in_edge_ && graph_.rank_as_weight(key.name) >= weight_rank("weight") &&
        has_times(element)) {
      add_spells(element, weight_on_line(trimmed(element["value"]), element.line));
      if (spells_ != nullptr) graph_.report().weight = key.name;
      if (spells_ != nullptr || !replaces_timed_weight(element)) return;
    } else if (in_edge_ && has_times(element)) {
      watch_timed_value(key.name, element);
    }
    set(key, element["value"], element.line);
  }

  /// Only an edge's last value of an attribute is kept, which will not do for a layer or a weight.
  void watch_timed_value(const std::string& key, const XmlElement& element) {
    const std::string_view value = element["value"];
    const bool changes = timed_values_.try_emplace(key, value).first->second != value;
    if (changes && graph_.names_layers(key))
      fail(element.line, "an edge can lie in one layer only, but its {} changes with time",
           shown(key));
    if (changes || spells_ != nullptr) graph_.mark_as_timed(key);
  }

  /// No period has a better claim than another, so their order must not matter.
  bool replaces_timed_weight(const XmlElement& element) {
    const InputOptions& options = graph_.options();
    const double weight = weight_on_line(trimmed(element["value"]), element.line);
    if (timed_weight_ && weight != *timed_weight_ && !options.unweighted &&
        options.duplicates != Duplicates::max) {
      fail(element.line,
           "the weight of this edge changes with time; pass --slices time to keep the times apart, "
           "--duplicates max to take the greatest, or --unweighted");
    }
    if (timed_weight_ >= weight) return false;
    timed_weight_ = weight;
    return true;
  }

  /// Nodes have their labels in the tag, so an attribute called `name` is just an attribute.
  void set(const XmlKey& key, std::string_view value, std::size_t line) {
    if (in_edge_) {
      if (graph_.edge_count() > 0) graph_.set_edge_attribute(key.name, {value, key.is_text}, line);
    } else if (node_ != no_node && lower_case(key.name) == "name") {
      graph_.carry_node_attribute(node_, key.name, {value, key.is_text});
    } else if (node_ != no_node) {
      graph_.set_node_attribute(node_, key.name, {value, key.is_text});
    }
  }

  DeclaredGraph graph_;
  /// For nodes, and for edges.
  std::array<std::unordered_map<std::string, XmlKey>, 2> keys_;
  std::array<std::vector<std::pair<XmlKey, std::string>>, 2> defaults_;
  XmlKey key_;  ///< Of the last <attribute>.
  DeclaredGraph::Index node_ = no_node;
  std::optional<double> timed_weight_;               ///< The greatest so far, of the last edge.
  std::map<std::string, std::string> timed_values_;  ///< The first ones, of the last edge.
  bool in_edge_ = false;
  bool has_times_ = false;
  ListedLayers* spells_ = nullptr;  ///< Null unless times give the slices.
};

}  // namespace

DeclaredGraph read_gexf(TextStream& stream, const InputOptions& options) {
  return GexfReader(options).read(stream);
}

}  // namespace spinodal::io
