// Labels for the nodes of a network, from a table or from attributes.
#include <algorithm>
#include <format>
#include <numeric>
#include <ranges>

#include "io/readers.hpp"
#include "io/stream/bad_line.hpp"
#include "io/stream/text.hpp"
#include "io/tables/column_words.hpp"
#include "io/tables/evidence.hpp"
#include "io/tables/label_columns.hpp"
#include "io/tables/node_tables.hpp"
#include "io/tables/weights.hpp"
#include "spinodal/layers.hpp"

namespace spinodal {
namespace io {
namespace {

/// Gathers labels for a network's nodes.
class LabelCollector {
 public:
  explicit LabelCollector(const Network& network) : network_(network) {
    result_.labels.assign(network.names.size(), no_label);
    for (std::size_t layer = 0; layer < network.layer_names.size(); ++layer) {
      layer_names_.add(network.layer_names[layer]);
    }
  }

  /// Without a layer, the label is for all copies of the node.
  void add(std::string_view name, std::optional<int> side, std::string_view label, std::size_t line,
           std::string_view layer = {}) {
    const NodeId node = find(name, side, line);
    const Layers* layers = network_.graph.layers();
    if (node == no_node) {
      if (network_.dropped_names.find(name) == no_node) result_.unknown.emplace_back(name);
      keep_other(label);
    } else if (layers == nullptr) {
      set(node, label, line);
    } else if (layer.empty()) {
      for (const NodeId copy : layers->copies_of(layers->node_of(node))) set(copy, label, line);
    } else if (const NodeId copy = copy_in(*layers, layer, node); copy != no_node) {
      set(copy, label, line);
    } else {
      result_.unknown.push_back(std::format("{} in layer {}", name, layer));
      keep_other(label);
    }
  }

  NodeLabels finish() && {
    const TextList& texts = texts_.texts();
    std::vector<Label> order(texts.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::sort(order, [&](Label left, Label right) {
      return std::is_lt(natural_order(texts[left], texts[right]));
    });
    std::vector<Label> rank(order.size());
    for (const Label label : order) {
      rank[label] = static_cast<Label>(result_.texts.size());
      result_.texts.emplace_back(texts[label]);
    }
    for (Label& label : result_.labels) label = label == no_label ? no_label : rank[label];
    return std::move(result_);
  }

 private:
  void set(NodeId node, std::string_view label, std::size_t line) {
    if (label.empty()) return;
    const Label index = texts_.add(label);
    if (result_.labels[node] != no_label && result_.labels[node] != index) {
      fail(line, "the node {} has two labels, {} and {}", shown(network_.names[node]),
           shown(texts_.texts()[result_.labels[node]]), shown(label));
    }
    result_.labels[node] = index;
  }

  void keep_other(std::string_view label) {
    if (!label.empty() && other_texts_.add(label) == result_.other_texts.size())
      result_.other_texts.emplace_back(label);
  }

  [[nodiscard]] NodeId copy_in(const Layers& layers, std::string_view layer, NodeId copy) const {
    const LayerId number = layer_names_.find(layer);
    return number < layers.count() ? layers.copy_in(number, layers.node_of(copy)) : no_node;
  }

  NodeId find(std::string_view name, std::optional<int> side, std::size_t line) {
    // Our own tables list the nodes in order, which saves the search.
    const NodeId next = last_ + 1;
    const bool one_mode = network_.graph.kind() != GraphKind::bipartite;
    if (next < network_.names.size() && network_.names[next] == name &&
        (one_mode || side == network_.graph.side(next))) {
      return last_ = next;
    }
    try {
      return last_ = network_.find(name, side);
    } catch (const InputError& error) {
      fail(line, "{}; add a column 'side'", error.what());
    }
  }

  const Network& network_;
  NodeLabels result_;
  TextTable texts_;
  TextTable other_texts_;
  TextTable layer_names_;
  NodeId last_ = no_node;
};

void read_label_table(TextStream& stream, const TableHead& head, const LabelColumns& columns,
                      const Network& network, LabelCollector& labels) {
  for_each_row(stream, head.delimiter, [&](const RowScanner& row) {
    const auto fields = row.fields();
    const auto cell = [&](std::size_t column) {
      if (column >= fields.size()) return std::string_view();
      const bool guarded = head.delimiter != '\t' && head.delimiter != ' ';
      return guarded ? without_formula_guard(fields[column]) : fields[column];
    };
    std::string_view name = cell(columns.node);
    if (name.starts_with('\'') || (columns.node < fields.size() && name != fields[columns.node])) {
      if (network.distinct_names().find(name) == no_node) name = fields[columns.node];
    }
    if (row.line() < columns.first_line ||
        (row.may_be_comment() && network.distinct_names().find(name) == no_node))
      return;
    if (fields.size() > columns.width || name.empty() ||
        (head.delimiter == ' ' && cell(columns.label).empty())) {
      fail(row.line(), "expected {} fields with a node and its label, found {}", columns.width,
           shown(Cells(fields.begin(), fields.end())));
    }
    labels.add(
        name,
        columns.side ? std::optional(side_on_line(cell(*columns.side), row.line())) : std::nullopt,
        cell(columns.label), row.line(), columns.layer ? cell(*columns.layer) : "");
  });
}

/// A bare column of labels, as METIS and igraph write it, is in the order of numbered nodes.
void read_label_column(TextStream& stream, const Network& network, LabelCollector& labels) {
  const NodeNames& names = network.distinct_names();
  const auto first = to_count(names[0]);
  const bool numbered =
      first <= 1U && first && to_count(names[names.size() - 1]) == *first + names.size() - 1;
  NodeId node = 0;
  for_each_row(stream, ' ', [&](const RowScanner& row) {
    if (!numbered || node == names.size() || row.fields().size() > 1 ||
        !looks_numeric(row.fields()[0])) {
      fail(row.line(), "expected two columns, a node and its label");
    }
    labels.add(names[node++], std::nullopt, row.fields()[0], row.line());
  });
  if (node < names.size())
    fail(0, "there are {} labels for {} nodes, and no column of names", node, names.size());
}

/// The attributes of the first nodes, as the rows of a table with a column a key.
std::vector<Row> attribute_rows(const Attributes& attributes) {
  constexpr std::size_t most_rows = 500;
  std::vector<Row> rows;
  for (std::size_t entry = 0; entry < attributes.entries.size(); ++entry) {
    const auto [node, key] = attributes.entries[entry];
    if (entry == 0 || node != attributes.entries[entry - 1].item) {
      if (rows.size() == most_rows) break;
      rows.emplace_back();
    }
    rows.back().cells.resize(key);
    rows.back().cells.emplace_back(attributes.values[entry]);
  }
  return rows;
}

/// Takes the labels from the attributes of `source`, which may be another network than the one
/// that is labelled. Returns the name of the attribute if that is a guess.
std::string read_label_attribute(const Network& source, const LabelOptions& options,
                                 LabelCollector& labels) {
  const Attributes& attributes = source.node_attributes;
  if (attributes.keys.empty()) fail(0, "the nodes have no attributes to take labels from");
  const auto names =
      std::ranges::to<Cells>(attributes.keys | std::views::transform(&Attributes::Key::name));
  auto candidates = std::ranges::to<std::vector>(std::views::iota(std::size_t{0}, names.size()));
  const std::vector<Row> rows =
      options.column.empty() ? attribute_rows(attributes) : std::vector<Row>();
  if (options.column.empty()) {
    std::erase_if(candidates, [&](std::size_t key) {
      const bool repeats = std::cmp_less(distinct_count(rows, key), rows.size());
      return is_among(lower_case(names[key]),
                      repeats ? "bipartite" : "bipartite label name input_id");
    });
  }
  LabelColumns chosen;
  choose_labels(names, rows, std::move(candidates), options, chosen);
  const bool is_text = attributes.keys[chosen.label].type == Attributes::Type::text;
  for (std::size_t entry = 0; entry < attributes.entries.size(); ++entry) {
    const auto node = static_cast<NodeId>(attributes.entries[entry].item);
    const std::string_view label = attributes.values[entry];
    if (attributes.entries[entry].key != chosen.label || (!is_text && is_missing_number(label)))
      continue;
    const bool has_sides = source.graph.kind() == GraphKind::bipartite;
    labels.add(source.names[node],
               has_sides ? std::optional(source.graph.side(node)) : std::nullopt, label, 0);
  }
  return chosen.guessed;
}

std::string read_label_file(const std::string& path, TextStream& stream, const Network& network,
                            const LabelOptions& options, LabelCollector& labels) {
  const InputOptions only_nodes{.unweighted = true, .attributes = KeptAttributes::nodes};
  if (auto graph = read_declared(stream, guess_format(path, stream), only_nodes))
    return read_label_attribute(finish(std::move(*graph).into_listed(), only_nodes), options,
                                labels);
  const TableHead head = split_head(stream);
  if (usual_width(head.rows) <= 1) {
    if (!options.column.empty()) fail(0, "there is no column {}", shown(options.column));
    read_label_column(stream, network, labels);
    return {};
  }
  const LabelColumns columns = label_columns(head, network, options);
  read_label_table(stream, head, columns, network, labels);
  return columns.guessed;
}

}  // namespace

int side_on_line(std::string_view cell, std::size_t line) {
  if (cell != "0" && cell != "1") fail(line, "a side is 0 or 1, not {}", shown(cell));
  return cell == "1" ? 1 : 0;
}

NodeLabels collect_labels(const std::string& source, std::span<const LabelledNode> rows,
                          const Network& network) {
  return blaming_file(source, [&] {
    LabelCollector labels(network);
    for (const LabelledNode& row : rows) labels.add(row.name, row.side, row.label, 0, row.layer);
    return std::move(labels).finish();
  });
}

}  // namespace io

NodeLabels read_labels(const std::string& path, const Network& network) {
  return read_labels_with(path, network, {});
}

NodeLabels read_labels_with(const std::string& path, const Network& network,
                            const LabelOptions& options) {
  return io::blaming_file(path, [&] {
    io::TextStream stream(path, options.checksum);
    io::LabelCollector labels(network);
    std::string guessed_column = io::read_label_file(path, stream, network, options, labels);
    NodeLabels result = std::move(labels).finish();
    if (result.texts.empty() && result.unknown.empty()) io::fail(0, "no node has a label");
    result.guessed_column = std::move(guessed_column);
    result.checksum = stream.finish_checksum();
    return result;
  });
}

NodeLabels attribute_labels(const Network& network, std::string_view name) {
  return io::blaming_no_file([&] {
    io::LabelCollector labels(network);
    io::read_label_attribute(network, {.column = std::string(name)}, labels);
    return std::move(labels).finish();
  });
}

}  // namespace spinodal
