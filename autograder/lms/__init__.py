"""Parses and writes LMS formats: rosters, submission downloads, grade sheets and feedback archives."""
