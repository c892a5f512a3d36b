"""The shipped models. This file lets the folder travel in the wheel."""
