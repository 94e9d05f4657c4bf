"""The screen's modes: each gives the pointer and the bottom bar a job."""
