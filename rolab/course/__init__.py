"""What a lesson's notebook calls: its questions, its checks, the source and the course's map."""

from rolab.course.hand_in import check_lab
from rolab.course.lesson import Lesson, course_map, recall
from rolab.course.markup import source

__all__ = ["Lesson", "check_lab", "course_map", "recall", "source"]
