"""The shipped recipes. This file lets the folder travel in the wheel."""
