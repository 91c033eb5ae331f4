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
  browser:
    description: >-
      For run, true adds the browser area. For check, false leaves a plugin's browser half out.
  plugin:
    description: For check, the plugin.
    default: .
  list:
    description: For check, a file of plugins to check in its place.
  shard:
    description: For check, which part of that list, such as 2/20.
  subject:
    description: For run, a memory plugin to judge, as a directory, tarball, npm spec or git URL.
  manifest:
    description: For run, the subject's manifest, if it is not in the plugin.
  deviations:
    description: For run, the file with a fork's base version and own deviations.
  baseline:
    description: For run and check, a stored report from which nothing may regress.
  reports:
    description: For report, a directory whose subdirectories are the reports to merge.
  out:
    description: Where the report goes.
    default: reports/latest
  artifact:
    description: >-
      The name under which the report is uploaded; empty for no upload. A * becomes the command, the
      specs and a random suffix, since no two uploads of a workflow run may share a name.
    default: dsh-conformance-*

outputs:
  exit-code:
    description: 0 as expected, 1 something is broken, 2 bad usage, 3 could not judge.
    value: ${{ steps.judge.outputs.exit-code }}
  artifact:
    description: The name under which the report was uploaded.
    value: ${{ steps.names.outputs.artifact }}

runs:
  using: composite
  steps:
    - id: python
      uses: actions/setup-python@v7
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
        # With the month, so that hosts which were once the latest do not pile up.
        echo "key=$({ cat "$pins"; echo "$HOSTS"; date -u +%Y-%m; } | cksum | tr ' ' -)" >> "$GITHUB_OUTPUT"

    # Restored and saved in separate steps, so that a red run fills the cache too.
    # What `latest` means is not known yet, so this takes the newest cache whose key starts so.
    - id: restore
      if: inputs.command != 'report'
      uses: actions/cache/restore@v6
      with:
        path: ${{ runner.temp }}/dsh-conformance-cache
        key: dsh-conformance-${{ runner.os }}-${{ runner.arch }}-${{ steps.install.outputs.key }}-
        restore-keys: dsh-conformance-${{ runner.os }}-${{ runner.arch }}-${{ steps.install.outputs.key }}-

    # Inputs reach the shell as variables, and the command as --option=value: never as code.
    # Installers inherit the variables, and npm's scripts would take a plain NODE for Node's path.
    - id: judge
      shell: bash
      env:
        INPUT_COMMAND: ${{ inputs.command }}
        INPUT_DSH: ${{ inputs.dsh }}
        INPUT_NODE: ${{ inputs.node }}
        INPUT_ONLY: ${{ inputs.only }}
        INPUT_BROWSER: ${{ inputs.browser }}
        INPUT_PLUGIN: ${{ inputs.plugin }}
        INPUT_LIST: ${{ inputs.list }}
        INPUT_SHARD: ${{ inputs.shard }}
        INPUT_SUBJECT: ${{ inputs.subject }}
        INPUT_MANIFEST: ${{ inputs.manifest }}
        INPUT_DEVIATIONS: ${{ inputs.deviations }}
        INPUT_BASELINE: ${{ inputs.baseline }}
        INPUT_REPORTS: ${{ inputs.reports }}
        INPUT_OUT: ${{ inputs.out }}
        DSH_CONFORMANCE_CACHE: ${{ runner.temp }}/dsh-conformance-cache
      run: |
        arguments=("--out=$INPUT_OUT")
        add_each() {
          local value separators=$' \t'
          if [[ $2 == *$'\n'* ]]; then separators=$'\n'; fi
          IFS=$separators$'\n' read -r -d '' -a values <<< "$2" || true
          for value in "${values[@]}"; do arguments+=("$1=$value"); done
        }
        add_each --dsh "$INPUT_DSH"
        add_each --node "$INPUT_NODE"
        add_each --only "$INPUT_ONLY"
        if [[ $INPUT_SUBJECT ]]; then arguments+=("--subject=$INPUT_SUBJECT"); fi
        if [[ $INPUT_MANIFEST ]]; then arguments+=("--manifest=$INPUT_MANIFEST"); fi
        if [[ $INPUT_DEVIATIONS ]]; then arguments+=("--deviations=$INPUT_DEVIATIONS"); fi
        if [[ $INPUT_BASELINE ]]; then arguments+=("--baseline=$INPUT_BASELINE"); fi
        if [[ $INPUT_COMMAND/$INPUT_BROWSER == run/true ]]; then arguments+=(--browser); fi
        if [[ $INPUT_COMMAND/$INPUT_BROWSER == check/false ]]; then arguments+=(--no-browser); fi
        case $INPUT_COMMAND in
          run) ;;
          check)
            if [[ $INPUT_SHARD ]]; then arguments+=("--shard=$INPUT_SHARD"); fi
            if [[ $INPUT_LIST ]]; then arguments+=("--list=$INPUT_LIST"); else arguments+=(-- "$INPUT_PLUGIN"); fi ;;
          report)
            shards=("${INPUT_REPORTS:?report needs the input reports}"/*/)
            # download-artifact makes no subdirectory when only one artifact matches.
            inner=("$INPUT_REPORTS"/*/report.json)
            if [[ ! -f ${inner[0]} && -f $INPUT_REPORTS/report.json ]]; then shards=("$INPUT_REPORTS"); fi
            arguments+=(-- "${shards[@]}") ;;
          *) echo "::error::The input command must be run, check or report."; exit 2 ;;
        esac
        # While it runs, what a plugin prints cannot pass for a workflow command.
        token=$("$RUNNER_TEMP/dsh-conformance/bin/python" -I -c 'import secrets; print(secrets.token_hex())')
        echo "::stop-commands::$token"
        code=0
        GITHUB_ACTIONS='' "$RUNNER_TEMP/dsh-conformance/bin/dsh-conformance" "$INPUT_COMMAND" "${arguments[@]}" 2>&1 || code=$?
        echo "::$token::"
        echo "exit-code=$code" >> "$GITHUB_OUTPUT"
        if [[ $code != 2 && -f $INPUT_OUT/report.md ]]; then cat -- "$INPUT_OUT/report.md" >> "$GITHUB_STEP_SUMMARY"; fi
        if [[ $INPUT_COMMAND == check && $code -lt 2 ]]; then
          "$RUNNER_TEMP/dsh-conformance/bin/python" -I -m dsh_conformance.report.annotations "$INPUT_OUT"
        fi

    # A saved cache cannot be changed, so its key ends in a checksum of the versions that it holds.
    - id: names
      shell: bash
      env:
        ARTIFACT: ${{ inputs.artifact }}
        HOSTS: ${{ inputs.command }} ${{ inputs.dsh }} ${{ inputs.node }}
        PREFIX: ${{ steps.restore.outputs.cache-primary-key }}
      run: |
        held=$(cd "$RUNNER_TEMP" && printf '%s\n' dsh-conformance-cache/*/{dsh,node,pnpm,tools}/* | cksum)
        echo "cache=$PREFIX${held// /-}" >> "$GITHUB_OUTPUT"
        specs=$(echo "$HOSTS" | LC_ALL=C tr -cs 'A-Za-z0-9.' - | cut -c -80)
        suffix=$(od -An -N4 -tx1 /dev/urandom | tr -d ' \n')
        name=${ARTIFACT//[$'\r\n']/}
        echo "artifact=${name/\*/${specs%-}-$suffix}" >> "$GITHUB_OUTPUT"

    - if: inputs.command != 'report' && steps.restore.outputs.cache-matched-key != steps.names.outputs.cache && steps.judge.outputs.exit-code < 2
      uses: actions/cache/save@v6
      with:
        path: ${{ runner.temp }}/dsh-conformance-cache
        key: ${{ steps.names.outputs.cache }}

    - if: inputs.artifact != '' && steps.judge.outputs.exit-code != 2
      uses: actions/upload-artifact@v7
      with:
        name: ${{ steps.names.outputs.artifact }}
        path: ${{ inputs.out }}

    - id: verdict
      shell: bash
      env:
        CODE: ${{ steps.judge.outputs.exit-code }}
      run: exit "$CODE"
