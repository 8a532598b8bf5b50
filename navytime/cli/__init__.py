"""What the commands are made of: argument parsing, exit codes, and running a batch."""
