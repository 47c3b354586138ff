"""What a terminal shows, drawn by rich. Only a command that draws imports from here; `--json` never does."""
