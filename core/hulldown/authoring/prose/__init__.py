"""The chapters that a rule file holds for players: reading them, working out their figures, and checking them."""
