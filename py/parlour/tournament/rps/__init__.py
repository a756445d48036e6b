"""Fast paths for rock-paper-scissors in letters. Each is tested against `chain`."""
