"""What `hulldown new` writes."""
