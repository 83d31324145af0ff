# Gates each merge request, and extends the history in each scheduled pipeline. Copy it into your
# repository, include it from .gitlab-ci.yml, and set these variables there:
#
#   PUZZLEBENCH_SOURCE     the git address that you have puzzlebench from
#   PUZZLEBENCH_MANIFEST   your manifest, if it is not bench.yaml
#   PUZZLEBENCH_PACKAGES   Debian packages that your solver needs, such as default-jdk-headless
.puzzlebench:
  image: debian:12
  variables:
    GIT_DEPTH: 0
  cache:
    - {key: puzzlebench, paths: [.puzzlebench/installed], when: always}
    - {key: "puzzlebench-$CI_JOB_NAME", paths: [.puzzlebench/history]}
  before_script:
    - command -v git >/dev/null || { apt-get update -qq && apt-get install -qq --yes git; }
    - source=$(mktemp --directory)
    - git clone --quiet --depth=1 "$PUZZLEBENCH_SOURCE" "$source"
    - '"$source/ci/install" .puzzlebench/installed'
    - read -ra packages <<<"${PUZZLEBENCH_PACKAGES:-}"
    - '"$source/ci/install-packages" "${packages[@]}"'
    - export PATH="$PWD/.puzzlebench/installed/bin:$PATH"

puzzlebench-gate:
  extends: .puzzlebench
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
  script:
    # Without the `exit`, the runner's shell turns every other status into 1.
    - puzzlebench compare "${PUZZLEBENCH_MANIFEST:-bench.yaml}"
      --against "${CI_MERGE_REQUEST_TARGET_BRANCH_SHA:-$CI_MERGE_REQUEST_DIFF_BASE_SHA}"
      --markdown gate.md --junit gate.xml || exit $?
  allow_failure:
    exit_codes: 3  # An inconclusive comparison shows as a warning.
  artifacts:
    when: always
    expose_as: puzzlebench gate
    paths: [gate.md]
    reports: {junit: gate.xml}

puzzlebench-history:
  extends: .puzzlebench
  rules:
    - if: $CI_PIPELINE_SOURCE == "schedule"
  script:
    - puzzlebench history "${PUZZLEBENCH_MANIFEST:-bench.yaml}" HEAD --max-count 30
      --out .puzzlebench/history
    - puzzlebench report .puzzlebench/history --format html --output trend.html
  artifacts:
    paths: [trend.html, .puzzlebench/history]
