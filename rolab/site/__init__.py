"""A course as a static site. docs/architecture.md has a map of it."""
