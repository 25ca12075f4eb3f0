"""Lab 5: each student referees one made-up study from a pool."""

PRACTICE = "practice-studies.zip"  # `rolab course release` puts the course's own pool in its place
POOL_SIZE = 210
FLAWS = ["leak", "tuning", "seed", "peeking", "dropping", "many tests"]
