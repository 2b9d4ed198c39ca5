// Times the core's hot paths natively, and the paper's matrix form of the chain, for engine.mjs.
// Usage: native_bench TREE K JOB...   Prints each job's median milliseconds.
#include <algorithm>
#include <chrono>
#include <fstream>
#include <iostream>
#include <map>
#include <sstream>

#include "core/formats/tree_file.hpp"
#include "core/kernels/tip_kernel.hpp"
#include "core/runs/chances.hpp"
#include "core/runs/sample.hpp"

using namespace phylodpp;

namespace {

double medianMilliseconds(const std::function<void()>& work) {
  std::array<double, 9> times{};
  for (double& time : times) {
    const auto start = std::chrono::steady_clock::now();
    work();
    time =
        std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count();
  }
  std::ranges::sort(times);
  return times[times.size() / 2];
}

void run(const std::vector<std::string>& arguments) {
  std::ostringstream content;
  content << std::ifstream(arguments.at(0)).rdbuf();
  const std::string text = content.str();
  const Tree tree = readTreeFile(text).tree;
  Request request;
  request.k = std::stod(arguments.at(1));
  request.method = "exact";
  const Plan plan(tree, request);

  const auto sampleWith = [&](const std::string& method, std::optional<double> steps) {
    Request own = request;
    own.method = method;
    own.steps = steps;
    sample(Plan(tree, own), false);
  };
  Random random(1);
  std::optional<PaperChain> onMatrix;
  if (std::ranges::count(arguments, "matrix") > 0) {
    WeightedDeterminant weights(tipKernel(tree, plan.kernel), plan.candidates, plan.k);
    onMatrix.emplace(
        std::make_unique<SwapState>(std::move(weights), plan.candidates, plan.quotas, plan.k), 1,
        0);
    onMatrix->restart(random);
  }
  const std::map<std::string, std::function<void()>> jobs{
      {"read", [&] { readTreeFile(text); }},
      {"spread", [&] { sampleWith("spread", {}); }},
      {"exact", [&] { sampleWith("exact", {}); }},
      {"max-pd", [&] { sampleWith("max-pd", {}); }},
      {"probabilities", [&] { tipChances(plan); }},
      // A million proposals, and a thousand.
      {"chain", [&] { sampleWith("chain", 2e6); }},
      {"matrix", [&] { onMatrix->advance(2000, random); }}};
  for (const std::string& job : std::span(arguments).subspan(2)) {
    std::cout << medianMilliseconds(jobs.at(job)) << '\n';
  }
}

}  // namespace

int main(int count, char** arguments) {
  try {
    run({arguments + 1, arguments + count});
  } catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
  }
}
