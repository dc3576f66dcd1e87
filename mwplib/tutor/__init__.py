"""Hints, choices and quizzes. None of it loads a framework."""
