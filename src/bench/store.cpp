#include "bench/store.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <cerrno>
#include <cstring>
#include <format>
#include <fstream>
#include <nlohmann/json.hpp>

#include "spinodal/errors.hpp"
#include "spinodal/output.hpp"

namespace spinodal::bench {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Platform, version, igraph_version, compiler, system, cpu, cores,
                                   memory_gb)

namespace {

using Stored = nlohmann::json;

void write_stored(const Stored& value, const std::filesystem::path& path) {
  OutputFile file(path);
  file.write(value.dump(1, ' ', false, Stored::error_handler_t::replace) + "\n");
  file.commit();
}

/// A discarded value if the file is missing or damaged.
Stored read_stored(const std::filesystem::path& path) {
  return Stored::parse(std::ifstream(path), nullptr, false);
}

double stored_number(const Stored& value) {
  return value.is_null() ? undefined : value.get<double>();
}

/// What decides the runs. Files count by their checksums, which are in the records, so that they
/// may move; the baseline and best known values only shape the summary, and may change. So may
/// the programs, since each record names the versions that made it.
Stored identity_of(const Plan& plan) {
  Stored graphs;
  for (const PlanGraph& graph : plan.graphs) {
    Stored& entry = graphs.emplace_back(Stored{{"name", graph.name}});
    if (graph.path.empty()) entry["generate"] = graph.generator.text;
    for (const auto& [key, setting] : graph.settings) {
      entry[key] = names_a_file(graph, key) ? "file" : setting.text;
    }
  }
  Stored methods;
  for (const PlanMethod& method : plan.methods) {
    Stored& entry =
        methods.emplace_back(Stored{{"name", method.name}, {"method", method.method.text}});
    for (const auto& [key, setting] : method.settings) entry[key] = setting.text;
  }
  const Stored identity = {{"format_version", RunStore::format_version},
                           {"graphs", graphs},
                           {"methods", methods},
                           {"seeds", plan.seeds},
                           {"timeout", plan.timeout}};
  // As it will read back, should a file name not be UTF-8.
  return Stored::parse(identity.dump(-1, ' ', false, Stored::error_handler_t::replace));
}

}  // namespace

RunStore::Lock::Lock(const std::filesystem::path& folder) {
  std::error_code failure;
  std::filesystem::create_directories(folder / "runs", failure);
  file_ = open((folder / "runs" / "lock").c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0666);
  if (file_ < 0) {
    throw OutputError(std::format("cannot write in {}: {}", folder.string(),
                                  failure ? failure.message() : std::strerror(errno)));
  }
  if (lockf(file_, F_TLOCK, 0) != 0 && (errno == EAGAIN || errno == EACCES)) {
    close(file_);
    throw UsageError(std::format("another bench is running in {}", folder.string()));
  }
}

RunStore::Lock::~Lock() {
  close(file_);
}

RunStore::RunStore(std::filesystem::path folder, const Plan& plan)
    : folder_(std::move(folder)), lock_(std::in_place, folder_) {
  const Stored identity = identity_of(plan);
  const Stored stored = read_stored(folder_ / "plan.json");
  if (stored.is_object()) {
    for (const auto& item : identity.items()) {
      if (stored.value(item.key(), Stored()) == item.value()) continue;
      refuse(std::format("holds the results of a different plan (it differs in {})", item.key()));
    }
    return;
  }
  for (const auto& entry : std::filesystem::directory_iterator(folder_ / "runs")) {
    if (entry.path().extension() == ".json") refuse("holds runs, but no readable plan.json");
  }
  for (const char* name : file_names) {
    if (exists(folder_ / name)) refuse(std::format("has a {} that bench did not write", name));
  }
  write_stored(identity, folder_ / "plan.json");
}

void RunStore::refuse(const std::string& cause) const {
  throw UsageError(std::format("{} {}; choose another folder with -o", folder_.string(), cause));
}

std::filesystem::path RunStore::path_of(std::size_t run) const {
  return folder_ / "runs" / std::format("{:06}.json", run);
}

void RunStore::save(const RunRecord& record) const {
  Stored stored = {{"format_version", format_version},
                   {"status", record.status},
                   {"note", record.note},
                   {"input_checksum", record.input_checksum},
                   {"nodes", record.nodes},
                   {"edges", record.edges},
                   {"trace", record.trace},
                   {"platform", record.platform}};
  for (const MeasureField& field : measure_fields) {
    stored[field.name] = record.measures.*field.member;
  }
  write_stored(stored, path_of(record.run));
}

std::optional<RunRecord> RunStore::load(std::size_t run, const Measures& planned) const {
  const Stored stored = read_stored(path_of(run));
  if (stored.is_discarded()) return std::nullopt;
  try {
    RunRecord record{.run = run,
                     .status = stored.at("status"),
                     .note = stored.at("note"),
                     .input_checksum = stored.at("input_checksum"),
                     .nodes = stored_number(stored.at("nodes")),
                     .edges = stored_number(stored.at("edges")),
                     .platform = stored.at("platform")};
    stored.at("trace").get_to(record.trace);
    for (const MeasureField& field : measure_fields) {
      record.measures.*field.member =
          stored_number(stored.value(field.name, Stored(planned.*field.member)));
    }
    return record;
  } catch (const Stored::exception&) {
    return std::nullopt;
  }
}

}  // namespace spinodal::bench
