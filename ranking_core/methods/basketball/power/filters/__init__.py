"""The two Kalman filters, `margins` and `totals`, and the loop that they share."""
