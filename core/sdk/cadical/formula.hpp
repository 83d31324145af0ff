// What every strategy that hands its puzzle to the SAT solver CaDiCaL needs. Link pb_cadical.
#pragma once

#include <cadical.hpp>
#include <initializer_list>
#include <span>
#include <vector>

#include "core/sdk/strategy.hpp"

namespace puzzlebench::sdk {

// The clauses of one job. A variable is a positive number, and its negation is the negative one.
class Formula final : private CaDiCaL::Terminator {
 public:
  explicit Formula(Job& job) : job_(job) {
    solver_.set("quiet", 1);
    solver_.connect_terminator(this);
  }
  Formula(const Formula&) = delete;
  Formula& operator=(const Formula&) = delete;
  ~Formula() override { solver_.disconnect_terminator(); }

  // One of CaDiCaL's options. Set them before the first clause.
  void set_option(const char* name, int value) { solver_.set(name, value); }

  int new_variable() { return ++variables_; }

  void add_clause(std::span<const int> literals) {
    for (const int literal : literals) solver_.add(literal);
    solver_.add(0);
  }
  void add_clause(std::initializer_list<int> literals) {
    add_clause(std::span(literals.begin(), literals.size()));
  }

  // Holds for the next solve() only.
  void assume(int literal) { solver_.assume(literal); }

  // Whether there is a model. False, too, once the job's time is up.
  bool solve() {
    constexpr int satisfiable = 10;
    // A variable that is in no clause still needs a value.
#if CADICAL_MAJOR >= 3
    solver_.resize(variables_);
#else
    solver_.reserve(variables_);
#endif
    return solver_.solve() == satisfiable;
  }

  // Whether the solver has found that the variable has one value in all models.
  bool is_fixed(int variable) const { return solver_.fixed(variable) != 0; }

  // Makes the solver try this literal, not its negation, whenever it guesses the variable.
  void prefer(int literal) { solver_.phase(literal); }

  // The variable's value in the model at hand.
  bool is_true(int variable) { return solver_.val(variable) > 0; }

  // Adds a solution to the job for each model until it is done. Models count as one if they agree
  // on `variables`. write_witness(std::span<char>) fills a witness slot from is_true().
  template <class WriteWitness>
  void enumerate(std::span<const int> variables, WriteWitness write_witness) {
    std::vector<int> another_model;
    while (!job_.done() && solve()) {
      if (const std::span<char> witness = job_.add_solution(); !witness.empty()) {
        write_witness(witness);
      }
      if (job_.done()) return;
      another_model.clear();
      for (const int variable : variables) {
        another_model.push_back(is_true(variable) ? -variable : variable);
      }
      add_clause(another_model);
    }
  }

 private:
  bool terminate() override { return job_.stop_requested(); }

  Job& job_;
  CaDiCaL::Solver solver_;
  int variables_ = 0;
};

}  // namespace puzzlebench::sdk
