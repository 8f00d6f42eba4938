#include "frontend/results/method_results.hpp"

#include <algorithm>
#include <format>

#include "frontend/results/results.hpp"
#include "frontend/words.hpp"

namespace spinodal {

Json ladder_summary(const std::optional<LadderReport>& ladder) {
  if (!ladder) return {};
  Json rungs = Json::array();
  for (const RungStatistics& rung : ladder->rungs) {
    const bool hottest = &rung == &ladder->rungs.back();
    rungs.push_back(Json()
                        .set("temperature", rung.temperature)
                        .set("mean_energy", rung.mean_energy)
                        .set("specific_heat", rung.specific_heat)
                        .set("swap_rate", hottest ? Json() : Json(rung.swap_rate)));
  }
  return Json()
      .set("mixed", ladder->mixed())
      .set("exact", ladder->exact)
      .set("round_trips", ladder->round_trips)
      .set("exchanges", ladder->exchanges)
      .set("blocks", ladder->blocks)
      .set("spins", ladder->spins)
      .set("rungs", rungs);
}

std::string ladder_text(const std::optional<LadderReport>& ladder) {
  if (!ladder) return "the budget ended before a ladder had finished\n";
  const char* remark = "";
  if (!ladder->exact) {
    remark =
        "on a dense graph the replicas only search; for statistics of equilibrium, give "
        "--max-temperature\n";
  } else if (!ladder->mixed()) {
    remark =
        "the ladder did not mix: the partition stands, but the rungs' statistics are not those of "
        "equilibrium\n";
  }
  return std::format("{} replicas from T = {:.3g} to {:.3g} made {} in {} exchanges\n{}",
                     ladder->rungs.size(), ladder->rungs.front().temperature,
                     ladder->rungs.back().temperature, counted(ladder->round_trips, "round trip"),
                     ladder->exchanges, remark);
}

Json learning_summary(std::span<const CrossEntropyRound> rounds) {
  return Json()
      .set("rounds", rounds.size())
      .set("restarts", rounds.empty() ? 0 : rounds.back().restarts);
}

Table learning_table(const Solution& solution) {
  std::vector<CrossEntropyRound> rows;
  rows.reserve(solution.trace.size() + solution.rounds.size());
  constexpr double undefined = Table::undefined_real;
  for (const TracePoint& point : solution.trace) {
    rows.push_back({point, 0, undefined, undefined, undefined});
  }
  rows.insert(rows.end(), solution.rounds.begin(), solution.rounds.end());
  std::ranges::stable_sort(rows, {}, [](const CrossEntropyRound& row) { return row.best.work; });
  std::vector<TracePoint> points(rows.size());
  std::ranges::transform(rows, points.begin(), &CrossEntropyRound::best);
  Table table = trace_table(points);
  table.add("elite_threshold", cells(rows, &CrossEntropyRound::elite_threshold))
      .add("entropy", cells(rows, &CrossEntropyRound::entropy))
      .add("divergence", cells(rows, &CrossEntropyRound::divergence));
  return table;
}

}  // namespace spinodal
