"""The verbs. A module offers its own by listing them in `COMMANDS`; one named after its verb starts soonest."""
