// The text format of the multinet library: sections of rows with commas, each under a line such as
// #EDGES. A file without sections is a list of edges.
#include <algorithm>
#include <format>
#include <map>
#include <ranges>
#include <set>

#include "io/readers.hpp"
#include "io/stream/bad_line.hpp"
#include "io/stream/text.hpp"
#include "io/tables/column_words.hpp"

namespace spinodal::io {
namespace {

class MpxReader {
 public:
  explicit MpxReader(const InputOptions& options) : graph_(options) {
    graph_.leave_direction_open();
    graph_.use_own_layers();
  }

  DeclaredGraph read(TextStream& stream) && {
    for (LineReader lines(stream); lines.next();) {
      const std::string_view text = trimmed(lines.line());
      line_ = lines.number();
      if (text.empty() || text.starts_with("--")) continue;
      if (text.starts_with('#')) {
        open_section(text);
        continue;
      }
      const std::string row = std::string(text) + '\n';
      RowScanner scanner(row, ',', line_);
      if (scanner.next()) read_row(scanner.fields());
    }
    if (repeats_ > 0) {
      graph_.report().notes.push_back(
          std::format("rows that repeat an edge and its weight, read once: {}", repeats_));
    }
    return std::move(graph_);
  }

 private:
  using Values = std::span<const std::string_view>;
  struct Key {
    std::string name;
    std::string layer{};  ///< Empty for all.
    bool is_text = false;
  };

  /// The type and the version may stand on the line of their heading.
  void open_section(std::string_view heading) {
    section_ = bare_word(heading);
    for (const std::string_view word : {"type", "version"}) {
      if (!section_.starts_with(word)) continue;
      is_multilayer_ |= section_ == "typemultilayer";
      section_ = word;
    }
    if (!is_among(section_,
                  "type version layers actorattributes nodeattributes vertexattributes "
                  "edgeattributes actors nodes vertices edges")) {
      fail(line_, "there is no section {} in this format", shown(heading));
    }
  }

  void read_row(Values row) {
    if (section_ == "edges") return add_edge(row);
    if (section_ == "layers") return add_layer(row);
    if (section_ == "actors") return add_actor(row);
    if (section_ == "type") is_multilayer_ = lower_case(row[0]) == "multilayer";
    if (section_ == "actorattributes") actor_keys_.push_back(key_in(row));
    if (section_ == "edgeattributes") edge_keys_.push_back(key_in(row));
    if (is_among(section_, "nodes vertices")) {
      require(row, 2, "an actor and a layer");
      graph_.add_copy(graph_.declare_if_new(row[0], line_), row[1], line_);
    }
  }

  void require(Values row, std::size_t count, std::string_view what) const {
    if (row.size() < count)
      fail(line_, "expected {}, found {}", what, shown(Cells(row.begin(), row.end())));
  }

  [[nodiscard]] Key key_in(Values row) const {
    require(row, 2, "the name and the type of an attribute");
    return {std::string(row[row.size() - 2]), std::string(row.size() > 2 ? row[0] : ""),
            lower_case(row.back()) == "string"};
  }

  /// A multilayer file names a pair of layers, of which only a layer with itself matters.
  void add_layer(Values row) {
    for (const std::string_view value : row.subspan(1)) {
      const std::string word = lower_case(value);
      if (!is_among(word, "directed undirected")) continue;
      if (!is_multilayer_ || row[1] == row[0] || row[1] == value)
        is_directed_[std::string(row[0])] = word == "directed";
    }
  }

  void add_actor(Values row) {
    const DeclaredGraph::Index actor = graph_.declare_if_new(row[0], line_);
    for (const auto& [key, value] : std::views::zip(actor_keys_, row.subspan(1))) {
      if (value != "NA") graph_.carry_node_attribute(actor, key.name, {value, key.is_text});
    }
  }

  void add_edge(Values row) {
    const std::size_t width = is_multilayer_ ? 4 : 3;
    require(row, width,
            is_multilayer_ ? "an actor and a layer for each end" : "two actors and a layer");
    const std::string layer(row[width - 1]);
    if (is_multilayer_ && row[1] != layer)
      fail(line_, "edges between layers are not read; --coupling ties a node's copies together");
    const auto declared = is_directed_.find(layer);
    const auto is_arc =
        declared == is_directed_.end() ? std::nullopt : std::optional(declared->second);
    const DeclaredGraph::Index from = graph_.declare_if_new(row[0], line_);
    const DeclaredGraph::Index to = graph_.declare_if_new(row[width - 2], line_);
    const std::vector<Key> keys = keys_of_layer(layer);
    const Cells values(row.begin() + static_cast<std::ptrdiff_t>(width), row.end());
    if (!std::ranges::all_of(values | std::views::drop(keys.size()), &std::string::empty)) {
      fail(line_, "the row {} has more values than #EDGE ATTRIBUTES declares for its layer",
           shown(Cells(row.begin(), row.end())));
    }
    std::vector<std::optional<double>> weights;
    for (const auto& [key, value] : std::views::zip(keys, values)) {
      if (graph_.rank_as_weight(key.name) > 0) weights.push_back(to_real(value));
    }
    // The format has no repeated edges, and files often list an edge from both its ends.
    const bool turn = from > to && !is_arc.value_or(graph_.options().directed == true);
    if (!seen_.emplace(layer, turn ? to : from, turn ? from : to, weights).second) {
      ++repeats_;
      return;
    }
    graph_.add_edge(from, to, is_arc);
    graph_.set_layer(layer, line_);
    for (const auto& [key, value] : std::views::zip(keys, values)) {
      graph_.set_edge_attribute(key.name, {value, key.is_text}, line_);
    }
  }

  /// A row gives the layer's own attributes first, and then those of all layers.
  [[nodiscard]] std::vector<Key> keys_of_layer(const std::string& layer) const {
    std::vector<Key> keys = edge_keys_;
    std::erase_if(keys, [&](const Key& key) { return !key.layer.empty() && key.layer != layer; });
    std::ranges::stable_partition(keys, [](const Key& key) { return !key.layer.empty(); });
    return keys;
  }

  DeclaredGraph graph_;
  std::string section_ = "edges";
  std::size_t line_ = 0;
  bool is_multilayer_ = false;
  std::map<std::string, bool> is_directed_;
  std::vector<Key> actor_keys_;
  std::vector<Key> edge_keys_;
  std::set<std::tuple<std::string, DeclaredGraph::Index, DeclaredGraph::Index,
                      std::vector<std::optional<double>>>>
      seen_;
  std::size_t repeats_ = 0;
};

}  // namespace

DeclaredGraph read_mpx(TextStream& stream, const InputOptions& options) {
  return MpxReader(options).read(stream);
}

}  // namespace spinodal::io
