# Gates each pull request, and extends the history each night. Copy it to .github/workflows/, and
# replace OWNER/puzzlebench by a GitHub repository that holds puzzlebench. Your own copy will do.
name: Guard the solver
on:
  pull_request:
  schedule: [{cron: "17 3 * * *"}]
permissions: {contents: read}
jobs:
  guard:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
      # Install what your solver needs here, if the machine lacks it.
      - uses: OWNER/puzzlebench@main
        with:
          manifest: bench.yaml
          mode: ${{ github.event_name == 'schedule' && 'history' || 'gate' }}
