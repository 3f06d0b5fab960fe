"""Joins the edits that two people made to one map."""
