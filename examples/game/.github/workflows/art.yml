# Fails a commit whose art is over budget, or costlier than n64opt-baseline.json.
name: Art
on: [push, pull_request]

permissions:
  contents: read

jobs:
  budgets:
    runs-on: ubuntu-latest
    # The system that tools/n64opt.deb was made on.
    container: debian:12
    env:
      N64OPT_CACHE_DIR: .n64opt-cache
    steps:
      - run: apt-get update && apt-get install -y --no-install-recommends ca-certificates git git-lfs
      - uses: actions/checkout@v4
        with:
          lfs: true
      - run: apt-get install -y --no-install-recommends ./tools/n64opt.deb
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
