# Gates each pull request against its base. Copy it to .github/workflows/.
name: Regression gate

on: pull_request

permissions:
  contents: read

jobs:
  gate:
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    steps:
      # A pull request is checked out as its merge commit, whose first parent is the base.
      - uses: actions/checkout@v4
        with:
          fetch-depth: 2

      - name: Build
        run: ci/setup -DBUILD_TESTING=OFF

      - name: Compare with the base
        run: |
          status=0
          ci/gate HEAD^1 || status=$?
          if [ -e out/gate/gate.md ]; then
            cat out/gate/gate.md >>"$GITHUB_STEP_SUMMARY"
          fi
          if [ "$status" -eq 3 ]; then
            echo "::warning::The regression gate was inconclusive."
            exit 0
          fi
          exit "$status"

      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: gate
          path: out/gate/
