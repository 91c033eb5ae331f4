name: dsh-conformance
description: Boot real DSH hosts against a scripted model, and say which promises hold.

inputs:
  command:
    description: run, check or report.
    default: run
  dsh:
    description: DSH specs, separated by spaces; or one to a line, if they contain spaces.
  node:
    description: Node specs, likewise.
  only:
    description: Areas or contract ids, likewise.
  plugin:
    description: For check, the plugin.
    default: .
  subject:
    description: For run, the directory of a memory plugin to judge.
  baseline:
    description: For run, a stored report from which nothing may regress.
  reports:
    description: For report, a directory whose subdirectories are the reports to merge.
  out:
    description: Where the report goes.
    default: reports/latest
  artifact:
    description: The name under which the report is uploaded; empty for no upload.
    default: dsh-conformance

outputs:
  exit-code:
    description: 0 as expected, 1 something is broken, 2 bad usage, 3 could not judge.
    value: ${{ steps.judge.outputs.exit-code }}

runs:
  using: composite
  steps:
    - id: python
      uses: actions/setup-python@v5
      with:
        python-version: "3.13"
        update-environment: false

    - id: install
      shell: bash
      env:
        PYTHON: ${{ steps.python.outputs.python-path }}
        HOSTS: ${{ inputs.command }} ${{ inputs.dsh }} ${{ inputs.node }}
      run: |
        "$PYTHON" -m venv "$RUNNER_TEMP/dsh-conformance"
        "$RUNNER_TEMP/dsh-conformance/bin/pip" install --quiet "$GITHUB_ACTION_PATH"
        pins="$GITHUB_ACTION_PATH/conformance/dsh_conformance/known.toml"
        echo "key=$({ cat "$pins"; echo "$HOSTS"; } | cksum | tr ' ' -)" >> "$GITHUB_OUTPUT"

    # Restored and saved in separate steps, so that a red run fills the cache too.
    - id: restore
      if: inputs.command != 'report'
      uses: actions/cache/restore@v4
      with:
        path: ${{ runner.temp }}/dsh-conformance-cache
        key: dsh-conformance-${{ runner.os }}-${{ runner.arch }}-${{ steps.install.outputs.key }}

    # Inputs reach the shell as variables, and the command as --option=value: never as code.
    - id: judge
      shell: bash
      env:
        COMMAND: ${{ inputs.command }}
        DSH: ${{ inputs.dsh }}
        NODE: ${{ inputs.node }}
        ONLY: ${{ inputs.only }}
        PLUGIN: ${{ inputs.plugin }}
        SUBJECT: ${{ inputs.subject }}
        BASELINE: ${{ inputs.baseline }}
        REPORTS: ${{ inputs.reports }}
        OUT: ${{ inputs.out }}
        DSH_CONFORMANCE_CACHE: ${{ runner.temp }}/dsh-conformance-cache
      run: |
        arguments=("--out=$OUT")
        add_each() {
          local value separators=$' \t'
          if [[ $2 == *$'\n'* ]]; then separators=$'\n'; fi
          IFS=$separators$'\n' read -r -d '' -a values <<< "$2" || true
          for value in "${values[@]}"; do arguments+=("$1=$value"); done
        }
        add_each --dsh "$DSH"
        add_each --node "$NODE"
        add_each --only "$ONLY"
        if [[ $SUBJECT ]]; then arguments+=("--subject=$SUBJECT"); fi
        if [[ $BASELINE ]]; then arguments+=("--baseline=$BASELINE"); fi
        case $COMMAND in
          run) ;;
          check) arguments+=(-- "$PLUGIN") ;;
          report) arguments+=(-- "${REPORTS:?report needs the input reports}"/*/) ;;
          *) echo "::error::The input command must be run, check or report."; exit 2 ;;
        esac
        # While it runs, what a plugin prints cannot pass for a workflow command.
        token=$("$RUNNER_TEMP/dsh-conformance/bin/python" -I -c 'import secrets; print(secrets.token_hex())')
        echo "::stop-commands::$token"
        code=0
        "$RUNNER_TEMP/dsh-conformance/bin/dsh-conformance" "$COMMAND" "${arguments[@]}" 2>&1 || code=$?
        echo "::$token::"
        echo "exit-code=$code" >> "$GITHUB_OUTPUT"
        if [[ $code != 2 && -f $OUT/report.md ]]; then cat -- "$OUT/report.md" >> "$GITHUB_STEP_SUMMARY"; fi

    - if: inputs.command != 'report' && steps.restore.outputs.cache-hit != 'true' && steps.judge.outputs.exit-code < 2
      uses: actions/cache/save@v4
      with:
        path: ${{ runner.temp }}/dsh-conformance-cache
        key: ${{ steps.restore.outputs.cache-primary-key }}

    - if: inputs.artifact != '' && steps.judge.outputs.exit-code != 2
      uses: actions/upload-artifact@v4
      with:
        name: ${{ inputs.artifact }}
        path: ${{ inputs.out }}

    - id: verdict
      shell: bash
      env:
        CODE: ${{ steps.judge.outputs.exit-code }}
      run: exit "$CODE"
