"""Relational tasks: examples of a predicate, their background program, and a bias."""

from pylearn.data.tasks.reading import read_task
from pylearn.data.tasks.task import Background, Task

__all__ = ["Background", "Task", "read_task"]
