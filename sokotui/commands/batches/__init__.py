"""What the commands that run batches share: options, live progress, results and their file."""
