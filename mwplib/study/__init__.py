"""Profiles, the runs that they plan, the records that runs leave, and the runner."""
