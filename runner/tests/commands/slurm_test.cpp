// puzzlebench-slurm against stand-ins for Slurm's commands. ci/test-slurm tries a real cluster.
#include <fmt/format.h>

#include "runner/tests/workbench.hpp"

namespace puzzlebench {
namespace {

class Slurm : public Workbench {
 protected:
  // sbatch takes the array as job 7 of the cluster "east", and runs `on_report` for the report job.
  static Finished submit(const std::string& on_report) {
    write("sbatch", fmt::format(R"(#!/bin/bash
cat >/dev/null
if [[ $* == *--array* ]]; then echo "${{SLURM_CPUS_PER_TASK-unset}}" >cpus; echo '7;east'; exit; fi
{}
)",
                                on_report));
    write("scancel", "#!/bin/sh\necho \"$@\" >cancelled\n");
    return shell(
        fmt::format("chmod +x sbatch scancel; PATH=$PWD:${{P%/*}}:$PATH SLURM_CPUS_PER_TASK=64 "
                    "'{}/ci/puzzlebench-slurm' 2 run --wait -- m.yaml",
                    source_dir));
  }
};

TEST_F(Slurm, ARefusedReportJobCancelsTheArray) {
  const Finished finished = submit("exit 1");
  EXPECT_EQ(finished.status, 2) << finished;
  EXPECT_EQ(read("cancelled"), "--clusters=east 7\n");
}

TEST_F(Slurm, ExitsAsTheReportJobDid) {
  for (const int status : {0, 1, 3}) {
    const Finished finished = submit(fmt::format("echo '8;east'; exit {}", status));
    EXPECT_EQ(finished.status, status) << finished;
    EXPECT_EQ(finished.out, "7\n8\n");
    EXPECT_FALSE(std::filesystem::exists("cancelled"));
  }
}

TEST_F(Slurm, TasksDoNotInheritTheCoresOfTheSubmittingJob) {
  submit("echo 8");
  EXPECT_EQ(read("cpus"), "unset\n");
}

}  // namespace
}  // namespace puzzlebench
