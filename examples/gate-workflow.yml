# Turns a pull request red if its Python agent plays worse than the one that it would replace.
# Copy this file to .github/workflows/, and gate.yaml to the root of your repository.
name: Agent gate

on:
  pull_request:
    # List every file that your agent reads.
    paths: [agent.py, prompt.txt, gate.yaml, requirements.txt]

permissions:
  contents: read

# A new push ends the gate of the one before, which would go on spending.
concurrency:
  group: gate-${{ github.ref }}
  cancel-in-progress: true

env:
  # Anything that `npm install` takes. `npm pack` in a clone of Tiltyard makes this file.
  TILTYARD_PACKAGE: ./vendor/tiltyard-0.2.0.tgz

jobs:
  gate:
    runs-on: ubuntu-latest
    timeout-minutes: 120
    steps:
      - uses: actions/checkout@v5
        with:
          # HEAD is the pull request merged into its base branch, so its first parent is the base.
          fetch-depth: 2
          persist-credentials: false
      - uses: actions/setup-node@v5
        with:
          node-version: 24
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      # For examples/agent.py, requirements.txt lists openai and the Python client (docs/python.md).
      - name: Install
        run: |
          npm install --global "$TILTYARD_PACKAGE"
          pip install --requirement requirements.txt
      - name: Play
        env:
          OPENAI_API_KEY: ${{ secrets.OPENAI_API_KEY }}
        # Running out of rounds is no evidence of harm, so it stays green.
        run: >-
          tiltyard gate gate.yaml --baseline-ref HEAD^1 --inconclusive pass --out gate-run
          --junit gate-run/junit.xml --summary "$GITHUB_STEP_SUMMARY"
      - name: Keep the matches
        if: ${{ !cancelled() }}
        uses: actions/upload-artifact@v4
        with:
          name: gate-run
          path: gate-run
