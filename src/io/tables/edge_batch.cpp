#include "io/tables/edge_batch.hpp"

#include <algorithm>
#include <exception>
#include <iterator>
#include <optional>

#include "tasks/parallel.hpp"

namespace spinodal::io {
namespace {

struct alignas(64) BlockJob {
  std::optional<RowScanner> rows;  ///< Kept, since it owns the names that were unescaped.
  EdgeBatch batch;
  RowFindings findings;
  std::exception_ptr fault;
  std::size_t place = 0;
};

/// Reuses the blocks' memory, and drops those that the stream cannot fill.
void fill_blocks(TextStream& stream, char delimiter, std::vector<TextBlock>& blocks) {
  std::size_t count = 0;
  while (count < blocks.size() && stream.next_rows(blocks[count], delimiter)) ++count;
  blocks.resize(count);
}

/// Grows fourfold. Room that is never written costs no memory, and copying is a serial step.
template <class T>
void extend(Buffer<T>& values, std::size_t size) {
  if (size > values.capacity()) values.reserve(std::max(size, 4 * values.capacity()));
  values.resize(size);
}

void append_round(std::span<BlockJob> jobs, ListedGraph& listed, RowFindings& findings) {
  EdgeList& edges = listed.edges;
  std::size_t size = edges.from.size();
  bool weighted = !edges.weights.empty();
  for (BlockJob& job : jobs) {
    if (job.fault) std::rethrow_exception(job.fault);
    job.batch.add_new_names(listed.names.texts);
    findings.merge(std::exchange(job.findings, {}));
    job.place = std::exchange(size, size + job.batch.size());
    weighted |= job.batch.weighted();
    listed.is_arc.append_range(std::exchange(job.batch.is_arc, {}));
    listed.edge_attributes.append(std::exchange(job.batch.attributes, {}), job.place);
  }
  if (weighted) {
    edges.weights.resize(edges.from.size(), 1.0);
    extend(edges.weights, size);
  }
  extend(edges.from, size);
  extend(edges.to, size);
  parallel_for(jobs.size(),
               [&](std::size_t job) { jobs[job].batch.move_to(edges, jobs[job].place); });
}

}  // namespace

void RowFindings::merge(RowFindings&& later) {
  skipped += later.skipped;
  weights += later.weights;
  last_line = std::max(last_line, later.last_line);
  last_weight_line = std::max(last_weight_line, later.last_weight_line);
  marks.merge(later.marks);
  std::ranges::move(later.undecided, std::back_inserter(undecided));
}

void EdgeBatch::add_new_names(TextTable& texts) {
  constexpr std::size_t lead = 32;
  for (std::size_t at = 0; at < queries_.size(); ++at) {
    if (at + lead < queries_.size() && queries_[at + lead].index == no_node) {
      texts.prefetch(queries_[at + lead]);
    }
    if (queries_[at].index == no_node) queries_[at].index = texts.add(queries_[at]);
  }
}

void EdgeBatch::move_to(EdgeList& edges, std::size_t place) {
  auto query = queries_.begin();
  const auto resolved = [&](NameCode code) {
    return code == NameTable::first_text ? code + (query++)->index : code;
  };
  for (std::size_t edge = 0; edge < size(); ++edge) {
    edges.from[place + edge] = resolved(ends_[2 * edge]);
    edges.to[place + edge] = resolved(ends_[2 * edge + 1]);
  }
  if (!edges.weights.empty()) {
    weights_.resize(size(), 1.0);
    std::ranges::copy(weights_, edges.weights.data() + place);
  }
  ends_.clear();
  queries_.clear();
  weights_.clear();
}

void append_batch(EdgeBatch& batch, ListedGraph& listed) {
  BlockJob job;
  job.batch = std::move(batch);
  RowFindings none;
  append_round({&job, 1}, listed, none);
}

RowFindings read_edge_rows(TextStream& stream, char delimiter, ListedGraph& listed,
                           const RowParser& parse) {
  const std::size_t round = std::min(64U, 4 * thread_count());
  std::vector<TextBlock> blocks(round);
  std::vector<TextBlock> upcoming(round);
  std::vector<BlockJob> jobs(round);
  RowFindings findings;
  const auto parse_block = [&](const TextBlock& block, BlockJob& job) {
    try {
      RowScanner& rows = job.rows.emplace(block.text(), delimiter, block.first_line);
      parse(rows, job.batch, job.findings);
      job.findings.skipped += rows.skipped();
      job.batch.find_names(listed.names.texts);
    } catch (...) {
      job.fault = std::current_exception();
    }
  };
  for (fill_blocks(stream, delimiter, blocks); !blocks.empty(); std::swap(blocks, upcoming)) {
    // One task reads and decompresses the next round meanwhile.
    const std::size_t readers = blocks.size() == round ? 1 : 0;
    if (readers == 0) upcoming.clear();
    parallel_for(readers + blocks.size(), [&](std::size_t task) {
      if (task < readers) return fill_blocks(stream, delimiter, upcoming);
      parse_block(blocks[task - readers], jobs[task - readers]);
    });
    append_round(std::span(jobs).first(blocks.size()), listed, findings);
  }
  return findings;
}

}  // namespace spinodal::io
