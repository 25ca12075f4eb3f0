"""What scripts/build_site.py adds to Sphinx's pages: recorded panels, the front page and slides."""
