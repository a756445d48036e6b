"""Where orders come from: a built-in shuffle, somebody's code, or a log."""
