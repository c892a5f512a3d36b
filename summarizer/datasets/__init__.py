"""Examples with known answers, and the forms in which they are kept: JSON Lines and DUC."""
