# A GitHub Actions workflow that splits one run among four machines. Copy it to .github/workflows/.
name: Sharded benchmark
on: workflow_dispatch
permissions:
  contents: read

jobs:
  # Shards merge only if they ran the same binaries, so build once.
  build:
    runs-on: ubuntu-latest
    container: debian:12
    steps:
      - uses: actions/checkout@v4
      - run: ci/package -DBUILD_TESTING=OFF
      - uses: actions/upload-artifact@v4
        with:
          name: package
          path: build/packages/puzzlebench_*.deb

  shard:
    needs: build
    runs-on: ubuntu-latest
    container: debian:12
    strategy:
      fail-fast: false
      matrix:
        shard: [1, 2, 3, 4]
    steps:
      - uses: actions/download-artifact@v4
        with:
          name: package
      - run: apt-get update && apt-get install --yes ./puzzlebench_*.deb
      - run: >-
          puzzlebench run /usr/share/puzzlebench/corpora/full.yaml
          --shard ${{ matrix.shard }}/${{ strategy.job-total }} --out run
      - if: ${{ !cancelled() }}
        uses: actions/upload-artifact@v4
        with:
          name: shard-${{ matrix.shard }}
          path: run
          overwrite: true

  report:
    needs: [build, shard]
    if: ${{ !cancelled() && needs.build.result == 'success' }}
    runs-on: ubuntu-latest
    container: debian:12
    steps:
      - uses: actions/download-artifact@v4
      - run: apt-get update && apt-get install --yes ./package/puzzlebench_*.deb
      - run: puzzlebench report shard-* --format markdown >>"$GITHUB_STEP_SUMMARY"
      - if: ${{ !cancelled() }}
        run: puzzlebench report shard-* --format html --output report.html
      - if: ${{ !cancelled() }}
        uses: actions/upload-artifact@v4
        with:
          name: report
          path: report.html
          overwrite: true
