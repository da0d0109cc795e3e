"""Submit predictions to a Holdout leaderboard, and read its boards."""
