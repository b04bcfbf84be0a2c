package scene

var swarmSettings = []Setting{
	{Key: "particles", Label: "Particles", Help: "The size of the swarm. Every run has the same starts.",
		Default:  "1000",
		Restarts: true, show: basic, handy: [2]float64{1, 1e6}, kind: integer(1, MaxParticles)},
	{Key: "seed", Label: "Seed", Help: "Picks the starts and all the noise.", Default: "1", Restarts: true, show: basic,
		kind: seed},
	{Key: "start", Label: "Start", Help: "One point that every particle starts from.", Otherwise: "uniform in the box",
		Restarts: true,
		resetBy:  otherProblem, fit: keptIf(startFits),
		kind: list("a number for each coordinate, such as -1.2,1", anyNumbers)},
	{Key: "fair", Label: "Equal budgets",
		Help: "Scales each run's steps so that all spend the same evaluations: budget if it is given, or else those " +
			"of the dearest run.",
		Default: "false", Restarts: true, show: basic, kind: onOff()},
	{Key: "threads", Label: "Threads", Help: "The most cores to use; 0 is all. It never changes a result.",
		Default: "0", show: hidden, kind: integer(0, 1024)},
}
