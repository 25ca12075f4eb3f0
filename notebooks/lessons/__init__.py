"""A folder for each lesson, with all that it needs beside its notebook."""
