package scene

import (
	"cmp"
	"math"
	"slices"
)

// The groups of settings, in the order of the table.
const (
	GroupScene     = "Scene"
	GroupLandscape = "Landscape"
	GroupSmoothing = "Smoothing"
	GroupDescent   = "Descent"
	GroupSwarm     = "Swarm"
	GroupView      = "View"
)

// table is every setting. A new one is a row here, and a line where
// configure or compileView reads it.
var table = slices.Concat(
	group(Setting{Group: GroupScene}, sceneSettings),
	group(Setting{Group: GroupLandscape, Restarts: true, resetBy: otherLandscape}, landscapeSettings),
	group(Setting{Group: GroupSmoothing, Restarts: true, PerRun: true}, smoothingSettings),
	group(Setting{Group: GroupDescent, Restarts: true, PerRun: true}, descentSettings),
	group(Setting{Group: GroupSwarm}, swarmSettings),
	group(Setting{Group: GroupView}, viewSettings),
	group(Setting{Group: GroupView}, sweepSettings),
)

func group(like Setting, settings []Setting) []Setting {
	for i := range settings {
		s := &settings[i]
		s.Group, s.Restarts, s.PerRun = like.Group, s.Restarts || like.Restarts, s.PerRun || like.PerRun
		s.resetBy = cmp.Or(s.resetBy, like.resetBy)
	}
	return settings
}

const suggested = "the landscape's suggestion"

var sceneSettings = []Setting{
	{Key: "preset", Label: "Preset", Help: "A named scene of one to six runs. Other keys override it in every run.",
		Otherwise: "SGD beside ML-SGD, unless landscape, formula or data is given", Restarts: true, show: hidden,
		kind: anyText("text", "a name from mlsgd presets, or none", maxLabel)},
	{Key: "lesson", Label: "Lesson", Help: "Shows a lesson's text, and starts from its scene.", Restarts: true,
		show: hidden,
		kind: anyText("text", "a lesson's number or name", maxLabel)},
	{Key: "lessons", Label: "Lessons", Help: "Your own sequence of lessons, in place of the built-in one.",
		show: hidden,
		kind: anyText("text", "a JSON list of lessons", maxLessons)},
	{Key: "coursename", Label: "Name of the course", Help: "What your own sequence of lessons is called.", show: hidden,
		kind: anyText("text", "text", maxLabel)},
	{Key: "course", Label: "Course file", Help: "In a link, a file beside the page that has the lessons.", show: hidden,
		kind: anyText("text", "a file's address, such as week1.json", 5*maxLabel)},
	{Key: "guess", Label: "Prediction", Help: "The choice made where a lesson asks for a prediction.", show: hidden,
		kind: integer(1, MaxChoices)},
	{Key: "author", Label: "Writing a course", Help: "Shows the page's course editor, or its preview.", show: hidden,
		kind: choice(Choice{"edit", "Edit"}, Choice{"preview", "Preview"})},
	{Key: "runs", Label: "Runs", Help: "How many runs are compared.", Otherwise: "as many as the keys mention",
		Restarts: true, show: hidden, kind: integer(1, MaxRuns)},
	{Key: "title", Label: "Title", Help: "The heading of the picture.", Otherwise: "the preset's or the landscape's",
		show: basic, resetBy: otherLandscape,
		kind: anyText("text", "text", maxLabel)},
	{Key: "label", Label: "Label", Help: "A run's name in pictures and tables.",
		Otherwise: "its method, and what sets it apart",
		PerRun:    true, show: basic, kind: anyText("text", "text", maxLabel)},
}

var seed = integer(0, math.MaxUint32)

func anyNumbers([]float64) bool { return true }
