"""What every stage shares: errors, notices, requests, arrays and typography."""
