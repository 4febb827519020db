"""What the suites share: running commands, comparing them and reporting."""
