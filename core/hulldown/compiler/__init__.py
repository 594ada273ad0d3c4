"""A checked ruleset to a kernel program, and the two engines that run one."""
