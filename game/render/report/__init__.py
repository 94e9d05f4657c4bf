"""The battle report: one web page that needs no other file."""

from game.render.report.page import report_html, write_report

__all__ = ["report_html", "write_report"]
