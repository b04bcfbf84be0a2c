package scene

// The limits of a scene. Input past one is refused before any work is done.
const (
	MaxRuns      = 6
	MaxParticles = 100_000_000
	// MaxCoordinates bounds particles × dimensions.
	MaxCoordinates = 1_000_000_000
	// MaxLiveCoordinates bounds runs × particles × (dimensions + 2) in a picture.
	MaxLiveCoordinates = 25_000_000
	// MaxLiveState bounds the numbers that the methods of a picture remember, for all its particles.
	MaxLiveState = 150_000_000
	MaxSamples   = 100_000
	MaxLayers    = 100
	// MaxSteps bounds the steps of all the layers of a run together.
	MaxSteps   = 1_000_000_000
	MaxDropped = 100
	MaxLessons = 200
	// MaxLink is the longest query that Scene.Link gives; common servers refuse
	// an address past 8 KB.
	MaxLink = 7500
	// MaxInflated bounds the bytes that a compressed value in a link unpacks to.
	MaxInflated = 1 << 20
	// MaxFile bounds the bytes of a scene file or a link, data included.
	MaxFile = 256 << 20

	maxRetunes   = 1000
	maxLabel     = 200     // bytes of a title, label or name
	maxList      = 100_000 // bytes of a list of numbers
	maxLessons   = 1 << 20 // bytes of a sequence of lessons
	maxMagnitude = 1e100   // of any number, so that squares stay finite
)
