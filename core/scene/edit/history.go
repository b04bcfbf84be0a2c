// Package edit holds what goes on around a scene that is being changed: the one history that Undo and a
// browser's Back both walk, the gestures that are undone as one, and changes of rate in the middle of a run.
package edit

import (
	"maps"

	"mlsgd/core/scene"
)

// maxUndo bounds the scenes that are kept to go back to.
const maxUndo = 100

// History is a row of numbered entries, of which one is the present. It need not know them all: a
// browser remembers those from before a reload. The zero History is at entry 0.
type History struct {
	position int
	entries  map[int]scene.Scene // each as it was left

	gesture string      // the drag or the typing that is still changing the present entry
	origin  *scene.Plan // what that began on
}

// Position returns the number of the present entry.
func (h *History) Position() int { return h.position }

// Entry returns the scene of another entry, if it is known.
func (h *History) Entry(position int) (s scene.Scene, known bool) {
	s, known = h.entries[position]
	return s, known
}

// Origin returns what a gesture began on, or nil if it is not under way. Each of a gesture's
// changes is made to its origin, so that the values it has passed through leave no trace.
func (h *History) Origin(gesture string) *scene.Plan {
	if gesture != h.gesture {
		return nil
	}
	return h.origin
}

// Record makes an entry for an edit of a plan, unless the edit continues a gesture. One that is whole by
// itself has the gesture "". The scene that is left is the plan's, with the moment at which it stands.
func (h *History) Record(gesture string, plan *scene.Plan, left scene.Scene) {
	if h.Origin(gesture) != nil {
		return
	}
	h.Go(h.position+1, left)
	h.forgetFuture()
	if gesture != "" {
		h.gesture, h.origin = gesture, plan
	}
}

// End ends the gesture, if there is one. If the scene is back where that began, it was no edit.
func (h *History) End(now scene.Scene) {
	if h.origin != nil && h.origin.Scene.Equal(now) {
		h.position--
		h.forgetFuture()
	}
	h.gesture, h.origin = "", nil
}

// Go leaves the present entry at a scene, and makes another the present.
func (h *History) Go(position int, left scene.Scene) {
	if h.entries == nil {
		h.entries = map[int]scene.Scene{}
	}
	h.entries[h.position] = left
	h.position, h.gesture, h.origin = position, "", nil
	maps.DeleteFunc(h.entries, func(i int, _ scene.Scene) bool { return i == position || i < position-maxUndo })
}

func (h *History) forgetFuture() {
	maps.DeleteFunc(h.entries, func(i int, _ scene.Scene) bool { return i >= h.position })
}
