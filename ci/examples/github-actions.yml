# Gates each pull request, and extends the history each night. Copy it to .github/workflows/, and
# put the repository that you have puzzlebench from in place of OWNER/puzzlebench.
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
      - uses: OWNER/puzzlebench@main
        with:
          manifest: bench.yaml
          mode: ${{ github.event_name == 'schedule' && 'history' || 'gate' }}
