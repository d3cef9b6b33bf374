# The config of gate-workflow.yml. Copy it to the root of your repository, beside your agent.
games: [connect4, leduc]
agents:
  # `env` names the variables that the program may see, and `files` what makes it this agent.
  mine: { spec: "exec:python agent.py", files: [agent.py, prompt.txt], env: [OPENAI_API_KEY] }
gate:
  # The baseline is the same agent, as --baseline-ref finds it in git.
  candidate: mine
  # This also limits spending that Tiltyard cannot see. A pass in Leduc takes about 200 rounds.
  max_rounds: 300
  max_illegal: 0.05
