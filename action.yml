name: puzzlebench
description: Gate your solver against an earlier commit, or extend its history.

inputs:
  manifest:
    description: The manifest that declares your solver.
    required: true
  mode:
    description: gate or history.
    default: gate
  against:
    description: The commit that the gate compares with. The default is the first parent, which for a pull request is its base.
    default: ""
  threshold:
    description: The slowdown that fails the gate.
    default: 5%
  commits:
    description: How many of the latest commits the history measures, if it lacks them.
    default: "30"

runs:
  using: composite
  steps:
    - id: source
      shell: bash
      run: echo "key=$("$GITHUB_ACTION_PATH/ci/install" --key)" >>"$GITHUB_OUTPUT"

    - id: cached
      uses: actions/cache/restore@v4
      with:
        path: ${{ runner.temp }}/puzzlebench
        key: puzzlebench-${{ steps.source.outputs.key }}

    - name: Install puzzlebench
      shell: bash
      run: |
        "$GITHUB_ACTION_PATH/ci/install" "$RUNNER_TEMP/puzzlebench"
        echo "$RUNNER_TEMP/puzzlebench/bin" >>"$GITHUB_PATH"
        mkdir -p "$RUNNER_TEMP/puzzlebench-report"

    # Saved at once, as a job that the gate fails saves nothing at its end.
    - if: steps.cached.outputs.cache-hit != 'true'
      uses: actions/cache/save@v4
      with:
        path: ${{ runner.temp }}/puzzlebench
        key: puzzlebench-${{ steps.source.outputs.key }}

    - name: Gate
      if: inputs.mode != 'history'
      shell: bash
      env:
        MANIFEST: ${{ inputs.manifest }}
        AGAINST: ${{ inputs.against }}
        THRESHOLD: ${{ inputs.threshold }}
      run: |
        # A shallow clone hides its commit's parents from everything but the commit's own text.
        base=${AGAINST:-$(git cat-file commit HEAD | sed -n '1,/^$/s/^parent //p' | sed -n 1p)}
        if [[ -z $base ]]; then
          echo "::warning::The first commit has nothing to be compared with."
          exit 0
        fi
        if ! git rev-parse --verify --quiet --end-of-options "$base^{commit}" >/dev/null; then
          git fetch --quiet --no-tags --depth=1 origin -- "$base"
          base=$(git rev-parse FETCH_HEAD)
        fi
        report=$RUNNER_TEMP/puzzlebench-report
        status=0
        puzzlebench compare "$MANIFEST" --against "$base" --threshold "$THRESHOLD" \
          --markdown "$report/gate.md" --junit "$report/gate.xml" || status=$?
        [[ $status == 2 ]] || cat "$report/gate.md" >>"$GITHUB_STEP_SUMMARY"
        [[ $status == 3 ]] || exit "$status"
        echo "::warning::The gate was inconclusive."

    - if: inputs.mode == 'history'
      uses: actions/cache/restore@v4
      with:
        path: ${{ runner.temp }}/puzzlebench-report/history
        key: puzzlebench-history-${{ inputs.manifest }}-${{ github.run_id }}-${{ github.run_attempt }}
        restore-keys: puzzlebench-history-${{ inputs.manifest }}-

    - name: History
      if: inputs.mode == 'history'
      shell: bash
      env:
        MANIFEST: ${{ inputs.manifest }}
        COMMITS: ${{ inputs.commits }}
      run: |
        [[ $(git rev-parse --is-shallow-repository) == false ]] || git fetch --quiet --unshallow
        report=$RUNNER_TEMP/puzzlebench-report
        puzzlebench history "$MANIFEST" HEAD --max-count "$COMMITS" --out "$report/history"
        puzzlebench report "$report/history" --format html --output "$report/trend.html"
        puzzlebench report "$report/history" --format markdown >>"$GITHUB_STEP_SUMMARY"

    - if: inputs.mode == 'history'
      uses: actions/cache/save@v4
      with:
        path: ${{ runner.temp }}/puzzlebench-report/history
        key: puzzlebench-history-${{ inputs.manifest }}-${{ github.run_id }}-${{ github.run_attempt }}

    - if: ${{ !cancelled() }}
      uses: actions/upload-artifact@v4
      with:
        name: puzzlebench-${{ inputs.mode }}-${{ github.job }}
        path: ${{ runner.temp }}/puzzlebench-report
        if-no-files-found: ignore
        overwrite: true
