# Fails a commit whose art is over budget, or costlier than n64opt-baseline.json.
name: Art
on: [push, pull_request]

permissions:
  contents: read

jobs:
  budgets:
    runs-on: ubuntu-latest
    env:
      N64OPT_CACHE_DIR: .n64opt-cache
    steps:
      - uses: actions/checkout@v4
        with:
          lfs: true
      # The archive that cpack makes, committed with the game. It needs nothing installed.
      - name: Unpack n64opt
        run: |
          mkdir "$RUNNER_TEMP/n64opt"
          tar -xzf tools/n64opt.tar.gz -C "$RUNNER_TEMP/n64opt" --strip-components=1
          echo "$RUNNER_TEMP/n64opt/bin" >> "$GITHUB_PATH"
      - uses: actions/cache@v4
        with:
          path: .n64opt-cache
          key: n64opt-${{ github.sha }}
          restore-keys: n64opt-
      - name: Check
        run: n64opt check --baseline n64opt-baseline.json --format github
      - name: Summarise
        if: ${{ !cancelled() }}
        run: n64opt check --baseline n64opt-baseline.json --format markdown >> "$GITHUB_STEP_SUMMARY"
