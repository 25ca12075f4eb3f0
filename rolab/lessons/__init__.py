"""One folder to a lesson: its panels, figures, questions and exercises."""
