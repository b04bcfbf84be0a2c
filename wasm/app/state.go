package app

import (
	"mlsgd/core/fit"
	"mlsgd/core/scene"
)

// Command is one thing that a user does. Do is one of:
//
//	play pause toggle step back restart   playback
//	seek          Value: a moment
//	set           Key: a scene key; Value: its text, or "" for its default
//	adjust        as set, while a slider is dragged or text is typed: a row of
//	              them, with the set that ends it, is undone as one
//	setAll        Value: a JSON object of keys and their texts, set all or none
//	preset        Value: its name
//	revert        Key: takes back the adjusting of this key, and gives up its Draft
//	open          Value: a link, a query or a scene file's text
//	openFile      Value: a scene file's text
//	data          Key: a CSV file's name; Value: its text
//	addRun copyRun removeRun              Value: a run from 0, or "" for the focused one
//	addLayer removeLayer                  Value: a layer from 0, or "" for the last. Key: that of the widths,
//	              such as "run2.sigma", "sigma" for every run, or "" for the focused one
//	setLayer      Key: a layer from 0, with the key of the widths before it as in "run2.sigma:0"; Value: its sigma
//	adjustLayer   is to setLayer as adjust is to set
//	compare       tunes every run on the same budget, and plays the result
//	nextLesson previousLesson
//	lesson        Value: a lesson from 0, or "" to leave the lessons
//	resetLesson   takes back all changes to the open lesson's scene
//	addLesson     adds the scene on screen to the scene's own course
//	updateLesson removeLesson             of the open lesson, in such a course
//	moveLesson    Value: its new place, from 0
//	writeLesson   Key: one of CourseState.Fields; Value: its text
//	adjustLesson  is to writeLesson as adjust is to set
//	preview       shows the course that is being written as a student sees it
//	resetView clearDrops
//	drop          Value: "x,y", or "" for the centre of the view
//	pan           Value: "dx,dy" in widths and heights of the view
//	zoom          Value: a factor, above 1 to come closer
//	orbit         Value: "yaw,pitch" in degrees to turn by
//	pick          Value: a particle from 0, or "+1" or "-1"
//	undo redo
//	visit         Key: the Entry that Back or Forward has come to; Value: its scene, as for open
//	cancel        stops the work that Progress tells of
//	dismiss       clears the problem
//	key           Value: a key as KeyboardEvent.key names it, with "Ctrl+" before it if held
type Command struct {
	Do    string `json:"do"`
	Key   string `json:"key,omitempty"`
	Value string `json:"value,omitempty"`
}

// State is all that a page or a panel shows beside the picture.
type State struct {
	Title string `json:"title"`

	Playing  bool        `json:"playing"`
	Finished bool        `json:"finished"` // the picture shows the last moment
	Busy     bool        `json:"busy"`     // the picture has been waiting for work for a noticeable time
	Waiting  bool        `json:"waiting"`  // some command has yet to take effect
	Moment   int         `json:"moment"`   // from 0 to Length
	Length   int         `json:"length"`
	Speed    float64     `json:"speed"`
	Layers   []LayerBand `json:"layers"`  // of the focused run
	Retunes  []Retune    `json:"retunes"` // of the focused run
	Rates    RateCurve   `json:"rates"`

	Sigma     float64 `json:"sigma"`     // where the slider for the key `smooth` stands
	SigmaMax  float64 `json:"sigmaMax"`  // where it ends; 0 hides it
	Following bool    `json:"following"` // it follows the layers: `smooth` is unset

	Runs     []RunState      `json:"runs"`
	Controls []scene.Control `json:"controls"`
	Problem  *scene.Error    `json:"problem"` // why the last change was refused or the run stopped
	Draft    *Draft          `json:"draft"`
	Notes    []string        `json:"notes"`

	Comparison scene.Comparison `json:"comparison"`
	Fit        *fit.Table       `json:"fit"` // of the focused run's best particle; nil without data, and while it plays

	Lesson     *LessonState `json:"lesson"`    // nil outside the lessons
	Lessons    []string     `json:"lessons"`   // their titles
	Chapters   []string     `json:"chapters"`  // that each is in
	Verdict    *Verdict     `json:"verdict"`   // nil unless the lesson shows a goal
	Revealed   bool         `json:"revealed"`  // the run has been seen, so a prediction's answer may be told
	OwnCourse  bool         `json:"ownCourse"` // the lessons are not the built-in ones
	CourseName string       `json:"courseName"`
	Course     *CourseState `json:"course"` // nil unless one is being written
	Preset     string       `json:"preset"`
	Presets    []Preset     `json:"presets"`
	Shortcuts  []Shortcut   `json:"shortcuts"`

	Query       string `json:"query"`       // the whole scene, with the moment when paused; no "?"
	LinkTooLong bool   `json:"linkTooLong"` // Query is empty, and the scene needs a file
	CommandLine string `json:"commandLine"`
	Edits       int    `json:"edits"` // counts the edits and the moves through the history
	Entry       int    `json:"entry"` // the place in the history, which an edit moves on and Undo moves back
	CanUndo     bool   `json:"canUndo"`

	View         string     `json:"view"`    // the value of the key `view`
	Moved        bool       `json:"moved"`   // resetView has something to reset
	Dropped      bool       `json:"dropped"` // clearDrops has something to clear
	Theme        string     `json:"theme"`
	Height       float64    `json:"height"`      // that suits the picture at its present width
	LessonPanel  [2]float64 `json:"lessonPanel"` // the top and bottom, in the picture, of the run that a lesson changes
	Progress     *Progress  `json:"progress"`    // of a slow command, tuning, an export, a measured run or a long seek
	Announcement string     `json:"announcement"`
}

// LayerBand is one stretch of the timeline, in moments.
type LayerBand struct {
	From  int     `json:"from"`
	To    int     `json:"to"`
	Sigma float64 `json:"sigma"`
	Nu    float64 `json:"nu"` // 0 where Sigma is 0
	Label string  `json:"label"`
	Auto  bool    `json:"auto"` // chosen by the run, so it cannot be edited
}

// Retune is a change of rate on the way, as a mark on the timeline.
type Retune struct {
	Moment int     `json:"moment"`
	Rate   float64 `json:"rate"`
}

// RunState is one run at the moment shown.
type RunState struct {
	Label   string  `json:"label"`
	Summary string  `json:"summary"` // such as "48% arrived · 1,000 gradients each"
	Share   float64 `json:"share"`   // that has arrived, from 0 to 1
	Low     float64 `json:"low"`     // Low to High is its 95% interval
	High    float64 `json:"high"`
	Focused bool    `json:"focused"`
}

// Preset is an entry of the menu of scenes.
type Preset struct {
	Name  string `json:"name"`
	Title string `json:"title"`
}

// Shortcut is a row of the list of keyboard shortcuts.
type Shortcut struct {
	Keys  []string `json:"keys"`  // as the command `key` takes them
	Label string   `json:"label"` // the keys as a reader knows them
	Help  string   `json:"help"`
}

// Progress is how far some long work has come. The command `cancel` stops it.
type Progress struct {
	Label string  `json:"label"`
	Share float64 `json:"share"` // from 0 to 1, or UnknownShare
}

// UnknownShare is the Share of work whose length is not known.
const UnknownShare = -1
